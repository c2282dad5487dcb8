import { Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { CocosDocument } from '@cocos-mcp/project-model/documents';
import { oncePerEpoch } from '@cocos-mcp/project-model/files';
import { type Asset, extensionOf } from '@cocos-mcp/project-model/kinds';
import { type Channel, PATIENCE, poll } from './channel';
import type { LiveNode } from './messages';

export interface EditorState {
  /** `general`, `prefab`, `animation` or `preview`. */
  mode: string;
  /** The uuid of the document in front. An untitled scene has one too, which no asset has. */
  active?: string;
}

/** A document that the editor has in memory. A scene is parked while a prefab is being edited. */
export interface Held {
  uuid: string;
  place: 'active' | 'parked' | 'tab';
  /** Only a tab tells this from the background. */
  dirty?: boolean;
}

export function isEditing({ mode }: EditorState): boolean {
  return mode === 'general' || mode === 'prefab';
}

export function isPrefab(asset: Asset): boolean {
  return extensionOf(asset.url) === '.prefab';
}

/** In prefab mode the edited root can sit under hidden nodes. */
export function findPrefabRoot(node: LiveNode, prefabUuid: string): LiveNode | undefined {
  if (node.prefab?.assetUuid === prefabUuid) return node;
  for (const child of node.children ?? []) {
    const root = findPrefabRoot(child, prefabUuid);
    if (root) return root;
  }
  return undefined;
}

/** The shallowest node with a prefab is the root of the one that is being edited. */
function editedPrefabOf(tree: LiveNode): string | undefined {
  const nodes = [...(tree.children ?? [])];
  for (const node of nodes) {
    if (node.prefab?.assetUuid) return node.prefab.assetUuid;
    nodes.push(...(node.children ?? []));
  }
  return undefined;
}

function busy(doing: string): Refusal {
  return new Refusal('EDITOR_BUSY', `Creator is still ${doing}.`, 'Call again in a moment.');
}

/** What the editor has open. Answers are kept until `forget`, as serialising a large scene takes Creator a second. */
export class EditorView {
  readonly state: () => Promise<EditorState>;
  readonly hasTabs: () => Promise<boolean>;
  readonly background: () => Promise<Held[]>;
  /** We closed the last tab, and the scene panel may report itself as not ready until the next opens. */
  closedByUs = false;
  /** Goes up whenever another document may be in front. */
  epoch = 0;
  private readonly copies = new Map<string, CocosDocument>();
  private readonly latest: Partial<Record<CocosDocument['kind'], CocosDocument>> = {};

  constructor(
    private readonly project: Project,
    private readonly channel: Channel,
  ) {
    this.state = oncePerEpoch(this, async () => {
      const state = await poll(() => this.stateIfReady(), PATIENCE);
      if (!state) throw busy('loading a scene');
      return state;
    });
    this.hasTabs = oncePerEpoch(this, () => channel.ask('scene/multi-is-multi-edit-mode'));
    this.background = oncePerEpoch(project.files, () => this.readBackground());
  }

  forget(): void {
    this.epoch++;
    this.forgetContent();
    this.project.refresh();
  }

  forgetContent(): void {
    this.copies.clear();
  }

  async stateIfReady(): Promise<EditorState | undefined> {
    if (!(await this.channel.ask('scene/query-is-ready')))
      return this.closedByUs ? { mode: 'general' } : undefined;
    const [mode, active] = await Promise.all([
      this.channel.ask('scene/query-scene-mode'),
      this.channel.ask('scene/query-current-scene'),
    ]);
    if (active) this.closedByUs = false;
    const named = active ? this.project.assets.byUuid(active) : undefined;
    if (mode === 'prefab' && !(named && isPrefab(named))) {
      // Creator names nothing for a moment, and by one report the scene behind the prefab.
      const tree = await this.channel.ask('scene/query-node-tree');
      const prefab = tree && editedPrefabOf(tree);
      return prefab ? { mode, active: prefab } : undefined;
    }
    return { mode: mode || 'general', active: active || undefined };
  }

  /** The active document first. */
  async held(): Promise<Held[]> {
    const { active } = await this.state();
    return [...(active ? [{ uuid: active, place: 'active' } as const] : []), ...(await this.background())];
  }

  async find(uuid: string): Promise<Held | undefined> {
    if ((await this.state()).active === uuid) return { uuid, place: 'active' };
    return (await this.background()).find((held) => held.uuid === uuid);
  }

  /** What a save of the active document, or of the parked scene, would write. */
  async live(asset: Asset): Promise<CocosDocument> {
    return this.copies.get(asset.uuid) ?? this.readLive(asset);
  }

  async readLive(asset: Asset): Promise<CocosDocument> {
    const { epoch } = this;
    const copy = await poll(
      () => (isPrefab(asset) ? this.livePrefab(asset) : this.liveScene(asset)),
      PATIENCE,
    );
    if (!copy) throw busy(`loading ${asset.url}`);
    if (epoch === this.epoch) this.copies.set(asset.uuid, copy);
    return copy;
  }

  /** The editor names a scene as current before it has loaded it, so the copy must prove which it is. */
  private async liveScene(asset: Asset): Promise<CocosDocument | undefined> {
    const copy = this.parse('scene', asset.url, await this.channel.ask('scene/query-scene-json'));
    return copy && sceneUuidOf(copy) === asset.uuid ? copy : undefined;
  }

  private async livePrefab(asset: Asset): Promise<CocosDocument | undefined> {
    const tree = await this.channel.ask('scene/query-node-tree');
    const root = tree && findPrefabRoot(tree, asset.uuid);
    return root
      ? this.parse('prefab', asset.url, await this.channel.ask('scene/getdata-prefab', root.uuid))
      : undefined;
  }

  /** The same text gives the same object, whose tree and revision are then worked out once. */
  private parse(
    kind: CocosDocument['kind'],
    url: string,
    text: string | null | undefined,
  ): CocosDocument | undefined {
    if (!text) return undefined;
    const known = this.latest[kind];
    this.latest[kind] =
      known?.url === url && known.text === text ? known : CocosDocument.parse(url, text, known);
    return this.latest[kind];
  }

  private async readBackground(): Promise<Held[]> {
    const [{ mode, active }, hasTabs] = await Promise.all([this.state(), this.hasTabs()]);
    if (hasTabs) {
      const tabs = await this.channel.ask('scene/multi-scene-query');
      return tabs
        .filter(({ uuid }) => uuid !== active)
        .map(({ uuid, dirty }) => ({ uuid, dirty, place: 'tab' }));
    }
    if (mode !== 'prefab') return [];
    const text = await this.channel.ask('scene/query-scene-json');
    const parked = this.parse('scene', this.latest.scene?.url ?? 'The parked scene', text);
    return parked ? [{ uuid: sceneUuidOf(parked), place: 'parked' }] : [];
  }
}

/** Importing gives a scene's root the uuid of its asset. */
function sceneUuidOf({ elements, rootIndex }: CocosDocument): string {
  return String(elements[rootIndex]?._id);
}
