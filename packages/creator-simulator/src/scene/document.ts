import { newObjectId } from '@cocos-mcp/project-model';
import { type Bag, isBag, valueAt } from '../bag';
import { broadcast } from '../editor/bus';
import { DELAY, later } from '../editor/clock';
import { isOn } from '../editor/switches';
import { classes } from './classes';
import type { DumpContext } from './dump';
import { measureLabel, runFrame } from './frame';
import { createNode, type Library, loadTree } from './load';
import {
  attach,
  DONT_SAVE,
  HIDE_IN_HIERARCHY,
  isComponent,
  isNode,
  type LiveComponent,
  type LiveNode,
  nodesOf,
  origins,
  type Part,
  partsOf,
  type Tree,
} from './objects';
import { recordingOverrides } from './overrides';
import type { Resolver } from './patch';
import { serializeTree } from './serialize';
import { componentOn, needsCanvas } from './ui-geometry';

/** What the scene process gets from the asset database. */
interface AssetSource {
  text: Library;
  has(uuid: string): boolean;
}

/** The engine folds the default exposure into the sky colour when it activates a scene. */
const STANDARD_EXPOSURE = 0.00002604165625;

export function addComponent(node: LiveNode, id: string): LiveComponent {
  const component = Object.assign(classes.create(id), { node, _id: newObjectId() }) as Bag as LiveComponent;
  node._components.push(component);
  return component;
}

function hiddenNode(name: string, parent: LiveNode, components: string[] = []): LiveNode {
  const node = createNode(name);
  node._objFlags = HIDE_IN_HIERARCHY | DONT_SAVE;
  for (const id of components) addComponent(node, id);
  attach(node, parent);
  return node;
}

/** A scene or prefab that the editor holds. It differs from its file until it is saved. */
export class LiveDocument implements Resolver, DumpContext {
  tree: Tree;
  /** The scene that the engine runs: for a prefab, a temporary one around its root. */
  scene: LiveNode;
  /** Dirty means that the undo position is not the saved one. It says nothing of the content. */
  undoPosition = 0;
  savedPosition = 0;
  private index = new Map<string, Part>();
  private readonly editedLabels = new Set<LiveComponent>();
  private frameIsDue = false;

  constructor(
    readonly uuid: string,
    text: string,
    readonly assets: AssetSource,
  ) {
    this.tree = loadTree(text, assets.text, uuid);
    this.scene = this.mount();
  }

  get isPrefab(): boolean {
    return this.tree.asset.__type__ === 'cc.Prefab';
  }

  get prefabUuid(): string | undefined {
    return this.isPrefab ? this.uuid : undefined;
  }

  get dirty(): boolean {
    return this.undoPosition !== this.savedPosition;
  }

  hasAsset(uuid: string): boolean {
    return this.assets.has(uuid);
  }

  part(uuid: unknown): Part | undefined {
    if (!this.index.has(String(uuid)))
      this.index = new Map(partsOf(this.scene).map((part) => [part._id, part]));
    return this.index.get(String(uuid));
  }

  node(uuid: unknown): LiveNode | undefined {
    const part = this.part(uuid);
    return isNode(part) ? part : undefined;
  }

  component(uuid: unknown): LiveComponent | undefined {
    const part = this.part(uuid);
    return isComponent(part) ? part : undefined;
  }

  forgetParts(): void {
    this.index.clear();
  }

  /** In prefab mode Creator ignores writes inside a nested instance. */
  isWritable(node: LiveNode): boolean {
    const origin = origins.get(node);
    return !this.isPrefab || !origin || origin.root === node;
  }

  holdsInstanceOf(uuid: string): boolean {
    return nodesOf(this.tree.root).some(
      (node) => origins.has(node) && node._prefab?.asset?.__uuid__ === uuid,
    );
  }

  serialize(): string {
    return serializeTree(this.tree, !this.isPrefab);
  }

  /** Rebuilds everything from its serialised form: unsaved edits stay, and instances get new uuids. */
  reload(): void {
    this.tree = loadTree(serializeTree(this.tree, true), this.assets.text, this.uuid);
    this.editedLabels.clear();
    this.scene = this.mount();
  }

  /** Edits a node as the editor does: overrides are recorded, and the engine reacts a frame later. */
  change(node: LiveNode, edit: () => void): void {
    recordingOverrides(node, this.tree.root, edit);
    const label = componentOn(node, 'cc.Label');
    if (label) this.editedLabels.add(label);
    broadcast('scene:change-node', node._id);
    this.requestFrame();
  }

  /** After a node or a component has come, gone or moved. */
  noteStructure(): void {
    if (isOn('structureMarksDirty')) this.undoPosition++;
  }

  /** Puts a prefab's root under a Canvas that is never saved, unless it has one. */
  ensureCanvas(scene: LiveNode = this.scene): void {
    const { root } = this.tree;
    if ([root, root._parent].some((node) => node && componentOn(node, 'cc.Canvas'))) return;
    const canvas = hiddenNode('should_hide_in_hierarchy', scene, ['cc.UITransform', 'cc.Canvas']);
    // The flag that hides it is the editor's own, so it does show in the tree.
    canvas._objFlags = DONT_SAVE;
    attach(root, canvas);
  }

  requestFrame(): void {
    if (this.frameIsDue) return;
    this.frameIsDue = true;
    later(DELAY.frame, () => {
      this.frameIsDue = false;
      const { root } = this.tree;
      for (const label of this.editedLabels) recordingOverrides(label.node, root, () => measureLabel(label));
      this.editedLabels.clear();
      runFrame(this.scene, (node, change) => recordingOverrides(node, root, change));
    });
  }

  private mount(): LiveNode {
    const { asset, root } = this.tree;
    const scene = this.isPrefab
      ? Object.assign(createNode(`${root._name}-scene`), { __type__: 'cc.Scene' })
      : root;
    if (!this.isPrefab) {
      asset._name = '';
      root._id = this.uuid;
      const ambient = valueAt(root, ['_globals', 'ambient']);
      if (isBag(ambient) && isBag(ambient._skyColorHDR)) {
        ambient._skyColorHDR = {
          ...ambient._skyColorHDR,
          w: Number(ambient._skyIllumHDR) * STANDARD_EXPOSURE,
        };
      }
    } else {
      attach(root, scene);
      if (needsCanvas(root)) this.ensureCanvas(scene);
    }
    hiddenNode('Editor Scene Foreground', scene);
    const background = hiddenNode('Editor Scene Background', scene);
    hiddenNode('Reference-Image-Canvas', background, ['cc.UITransform', 'cc.Canvas']);
    scene._children.unshift(...scene._children.splice(-2));
    this.forgetParts();
    runFrame(scene, (_node, change) => change());
    return scene;
  }
}
