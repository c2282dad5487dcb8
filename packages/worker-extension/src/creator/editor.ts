import { Refusal } from '@cocos-mcp/contract';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import type { SceneNode } from '@cocos-mcp/project-model/tree';
import type {
  DirtyPolicy,
  EditorOverview,
  EditorPort,
  LogEntry,
  PreviewPort,
  Screenshot,
} from '@cocos-mcp/worker-core';
import type { CreatorAssets } from './assets';
import { CreatorBuilder } from './builder';
import { inTime } from './channel';
import { type Held, isEditing } from './editor-view';
import { CreatorPreview } from './preview';
import { LiveTree } from './replay/live-tree';
import type { Session } from './session';

/** What only an editor can do. */
export class CreatorEditor implements EditorPort {
  readonly builder: CreatorBuilder;
  readonly preview: PreviewPort;

  constructor(
    private readonly session: Session,
    private readonly assets: CreatorAssets,
  ) {
    this.builder = new CreatorBuilder(session.channel, async () => {
      session.view.forget();
      return (await this.overview()).documents.some(({ unsaved }) => unsaved);
    });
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
    const byUuid = nodes.length > 0 ? await this.nodesByUuid() : undefined;
    return {
      nodes: nodes.flatMap((uuid) => byUuid?.get(uuid) ?? []),
      assets: assets.flatMap(
        (id) => (id.includes('/') ? project.assets.byUrl(id) : project.assets.byUuid(id)) ?? [],
      ),
    };
  }

  async select(nodes: SceneNode[]): Promise<void> {
    await this.session.guard.requireEditing();
    const uuids = new Map([...(await this.nodesByUuid())].map(([uuid, { key }]) => [key, uuid]));
    await this.session.channel.editor.selectNodes(nodes.flatMap(({ key }) => uuids.get(key) ?? []));
  }

  async keepingPlace(work: () => Promise<void>): Promise<string[]> {
    const { place } = this.session;
    await place.remember();
    let warnings: string[];
    try {
      await work();
    } finally {
      // The outcome of the work stands, whatever happens on the way back.
      warnings = await this.comeBack().then(
        () => [],
        (error: Error) => [`Creator could not go back to where the person was. ${error.message}`],
      );
      place.forget();
    }
    return warnings;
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
    await guard.check(held, 'leave', policy);
    const front = await documents.front();
    await documents.close(asset, policy);
    if (front && held.place === 'tab') await documents.activate(front, policy);
  }

  async preflightSave(asset: Asset, policy: DirtyPolicy): Promise<void> {
    const { guard, view, documents } = this.session;
    await guard.requireEditing();
    const held = await view.find(asset.uuid);
    if (held) await guard.check(held, 'edit', 'save');
    await guard.checkSwitch(asset.uuid, policy);
    await documents.checkAll(await guard.usersOf(asset), policy);
  }

  async save(asset: Asset, policy: DirtyPolicy): Promise<boolean> {
    const { guard, view, documents } = this.session;
    await documents.saveAll(await guard.usersOf(asset), policy);
    await documents.activate(asset, policy);
    return documents.save(asset, await view.live(asset));
  }

  async saveAll(policy: DirtyPolicy): Promise<void> {
    await this.session.documents.clean(await this.session.view.held(), policy);
  }

  async outdated(url: string): Promise<Asset[]> {
    const outdated: Asset[] = [];
    for (const held of await this.assets.heldUnder(url)) {
      const { asset, diskChanged } = await this.session.guard.conditionOf(held, 'leave');
      if (asset && diskChanged) outdated.push(asset);
    }
    return outdated;
  }

  async preflightReload(assets: Asset[], policy: DirtyPolicy): Promise<string[]> {
    const { guard, documents, project } = this.session;
    if (assets.length > 0) await guard.requireEditing();
    const warnings = await documents.checkClose(await this.heldOf(assets), policy);
    // Creator would answer a broken file with a dialog.
    for (const asset of assets) project.documents.saved(asset);
    return warnings;
  }

  async reload(url: string, assets: Asset[], policy: DirtyPolicy): Promise<void> {
    await this.assets.refresh(url, await this.heldOf(assets), policy);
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

  private async comeBack(): Promise<void> {
    const { channel, place, project, documents } = this.session;
    if (channel.unsettled()) return;
    for (const uuid of await place.wayBack()) {
      const asset = project.assets.byUuid(uuid);
      if (asset) await documents.activate(asset, 'reject');
    }
    await place.restoreSelection();
  }

  private async heldOf(assets: Asset[]): Promise<Held[]> {
    return (await this.session.view.held()).filter((held) => assets.some(({ uuid }) => uuid === held.uuid));
  }

  private async nodesByUuid(): Promise<Map<string | undefined, SceneNode>> {
    const { documents, view, channel, project } = this.session;
    const asset = await documents.front();
    if (!asset || !isEditing(await view.state())) return new Map();
    const { root } = project.documents.tree(await view.live(asset));
    const live = new LiveTree(channel, project.classes, asset);
    await live.readUntil(() => true);
    if (live.root) live.pair(root, live.root);
    return new Map(root.subtree().map((node) => [live.uuidOf(node), node]));
  }
}
