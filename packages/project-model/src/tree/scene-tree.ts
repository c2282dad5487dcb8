import type { CocosDocument, ElementList } from '../documents/document';
import { type PrefabSource, TreeBuilder } from './expand';
import { hashText, mixHashes } from './hash';
import { type SceneComponent, SceneNode, type SceneObject, targetKey } from './objects';

/** Nine digits cost three tokens, and rarely collide even among 20,000 nodes. */
function shortId(key: string): string {
  return `n${String((mixHashes(hashText(key), 0) >>> 0) % 1e9).padStart(9, '0')}`;
}

/** A scene or prefab as the engine would load it, with every instance expanded. */
export class SceneTree {
  readonly root: SceneNode;
  readonly builder: TreeBuilder;
  private readonly keys = new Map<string, SceneObject>();
  private readonly ids = new Map<string, SceneNode>();
  private readonly repeats = new Map<string, number>();

  /** An `anonymous` tree has no keys and ids until its root is given to `identify`. */
  constructor(
    readonly document: CocosDocument,
    prefabs: PrefabSource,
    list: ElementList = document,
    { anonymous = false } = {},
  ) {
    this.builder = TreeBuilder.of(document, list, prefabs);
    this.root = this.builder.buildRoot();
    if (!anonymous) this.identify(this.root);
  }

  /** Depth-first; a scene's root is left out and a prefab's is included. */
  nodes(): SceneNode[] {
    return this.root.subtree().slice(this.root.isScene ? 1 : 0);
  }

  byKey(key: string): SceneObject | undefined {
    return this.keys.get(key);
  }

  byId(id: string): SceneNode | undefined {
    const node = this.ids.get(id);
    return node?.removed ? undefined : node;
  }

  /** How many objects share the saved identity behind a key. */
  holdersOf(key: string): number {
    const identity = key.replace(/~\d+$/, '');
    return this.keys.has(identity) ? 1 + (this.repeats.get(identity) ?? 0) : 0;
  }

  /** Gives keys and ids to a subtree that has joined the tree. */
  identify(node: SceneNode): void {
    this.claim(
      node,
      node === this.root ? 'root' : (this.savedIdentity(node) ?? `${node.parent?.key}>${node.name}`),
    );
    node.id = shortId(node.key);
    while (this.ids.has(node.id)) node.id = shortId(node.id + node.key);
    this.ids.set(node.id, node);
    for (const component of node.components) this.identifyComponent(component);
    for (const child of node.children) this.identify(child);
  }

  identifyComponent(component: SceneComponent): void {
    this.claim(component, this.savedIdentity(component) ?? `${component.node.key}:${component.type}`);
  }

  private savedIdentity(object: SceneObject): string | undefined {
    const { owner, localID, saved } = object;
    if (owner?.root === object) return owner.fileId || undefined;
    if (owner) return localID && `${owner.root.key}|${targetKey(localID)}`;
    const id = typeof saved._id === 'string' && saved._id !== '' ? saved._id : undefined;
    if (this.document.kind === 'scene') return id;
    // Copied nodes often share their components' fileIds.
    return object instanceof SceneNode
      ? object.fileId
      : object.fileId && `${(object as SceneComponent).node.key}:${object.fileId}`;
  }

  /** Real files repeat ids, so later holders of one are numbered. */
  private claim(object: SceneObject, identity: string): void {
    object.key = identity;
    if (this.keys.has(identity)) {
      const count = (this.repeats.get(identity) ?? 0) + 1;
      this.repeats.set(identity, count);
      object.key = `${identity}~${count}`;
    }
    this.keys.set(object.key, object);
  }
}
