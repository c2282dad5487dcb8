import { Refusal } from '@cocos-mcp/contract';
import type { Asset, SceneNode } from '@cocos-mcp/project-model';
import type {
  BuildPort,
  DirtyPolicy,
  EditorOverview,
  EditorPort,
  LogEntry,
  PreviewPort,
  Screenshot,
} from '@cocos-mcp/worker-core';
import { CreatorBuilder } from './builder';
import { inTime } from './channel';
import { isEditing } from './editor-view';
import { CreatorPreview } from './preview';
import { LiveTree } from './replay/live-tree';
import type { Session } from './session';

/** What only an editor can do. */
export class CreatorEditor implements EditorPort {
  readonly builder: BuildPort;
  readonly preview: PreviewPort;

  constructor(private readonly session: Session) {
    this.builder = new CreatorBuilder(session.channel);
    this.preview = new CreatorPreview(session.channel);
  }

  async overview(): Promise<EditorOverview> {
    const { view, guard } = this.session;
    const { mode } = await view.state();
    const documents: EditorOverview['documents'] = [];
    for (const held of await view.held()) {
      const { asset, unsaved, diskChanged } = await guard.conditionOf(held, 'leave');
      documents.push({ asset, active: held.place === 'active', unsaved, diskChanged });
    }
    return { mode, documents };
  }

  async selection(): Promise<{ nodes: SceneNode[]; assets: Asset[] }> {
    const { channel, project } = this.session;
    const [nodes, assets] = await Promise.all([
      channel.editor.selected('node'),
      channel.editor.selected('asset'),
    ]);
    return {
      nodes: nodes.length > 0 ? await this.nodesOf(nodes) : [],
      assets: assets.flatMap(
        (id) => (id.includes('/') ? project.assets.byUrl(id) : project.assets.byUuid(id)) ?? [],
      ),
    };
  }

  async open(asset: Asset, policy: DirtyPolicy): Promise<void> {
    const { guard, view, documents } = this.session;
    await guard.requireEditing();
    const held = await view.find(asset.uuid);
    const condition = held && (await guard.conditionOf(held, 'leave'));
    // Loading the file again is the way out of DISK_CHANGED, as long as it loses nothing.
    if (condition?.diskChanged && !condition.marked && !condition.unsaved)
      await documents.close(asset, policy);
    await documents.activate(asset, policy);
  }

  async close(asset: Asset, policy: DirtyPolicy): Promise<void> {
    const { guard, view, documents } = this.session;
    await guard.requireEditing();
    const held = await view.find(asset.uuid);
    if (!held) return;
    await guard.admit(held, 'leave', policy);
    const front = await documents.front();
    await documents.close(asset, policy);
    if (front && held.place === 'tab') await documents.activate(front, policy);
  }

  async preflightSave(asset: Asset, policy: DirtyPolicy): Promise<void> {
    const { guard, view, documents } = this.session;
    await guard.requireEditing();
    const held = await view.find(asset.uuid);
    if (held) await guard.admit(held, 'edit', 'save');
    await guard.admitSwitch(asset.uuid, policy);
    await documents.admitAll(await guard.usersOf(asset), policy);
  }

  async save(asset: Asset, policy: DirtyPolicy): Promise<boolean> {
    const { guard, view, documents } = this.session;
    await documents.saveAll(await guard.usersOf(asset), policy);
    await documents.activate(asset, policy);
    return documents.save(asset, await view.live(asset));
  }

  logs(since: number): Promise<LogEntry[]> {
    return inTime(this.session.channel.editor.logsSince(since), 'handed over its log');
  }

  async screenshot(): Promise<Screenshot> {
    const picture = await inTime(this.session.channel.editor.captureSceneView(), 'captured its window');
    if (picture) return picture;
    throw new Refusal(
      'EDITOR_BUSY',
      "Creator's scene view is not visible: its window is hidden or minimised, or another panel covers it.",
      'Ask the person to show it, or use scene_query picture.',
    );
  }

  private async nodesOf(uuids: string[]): Promise<SceneNode[]> {
    const { documents, view, channel, project } = this.session;
    const asset = await documents.front();
    if (!asset || !isEditing(await view.state())) return [];
    const { root } = project.documents.tree(await view.live(asset));
    const live = new LiveTree(channel, project.classes, asset);
    await live.readUntil(() => true);
    if (live.root) live.pair(root, live.root);
    const byUuid = new Map(root.subtree().map((node) => [live.uuidOf(node), node]));
    return uuids.flatMap((uuid) => byUuid.get(uuid) ?? []);
  }
}
