import type { CocosDocument, ElementList } from '../documents/document';
import { type PrefabSource, TreeBuilder } from './expand';
import { shortId } from './hash';
import { Identities, visitLastFirst } from './identities';
import type { SceneNode, SceneObject } from './objects';

/** A scene or prefab as the engine would load it, with every instance expanded. */
export class SceneTree {
  readonly root: SceneNode;
  readonly builder: TreeBuilder;
  readonly identities: Identities;
  private readonly ids = new Map<string, SceneNode>();

  /** An `anonymous` tree has no keys and ids until its root is given to `identify`. */
  constructor(
    readonly document: CocosDocument,
    prefabs: PrefabSource,
    list: ElementList = document,
    { anonymous = false }: { anonymous?: boolean } = {},
  ) {
    this.identities = new Identities(document.kind);
    this.builder = new TreeBuilder(document, list, { prefabs, open: [document], nodes: 0 }, true);
    this.root = this.builder.buildRoot();
    if (!anonymous) this.identify(this.root);
  }

  /** Depth-first; a scene's root is left out and a prefab's is included. */
  nodes(): SceneNode[] {
    return this.root.subtree().slice(this.root.isScene ? 1 : 0);
  }

  byKey(key: string): SceneObject | undefined {
    return this.identities.objects.get(key);
  }

  byId(id: string): SceneNode | undefined {
    const node = this.ids.get(id);
    return node?.removed ? undefined : node;
  }

  /** Gives keys and ids to a subtree that has joined the tree. */
  identify(top: SceneNode): void {
    visitLastFirst(top, top.parent?.children.lastIndexOf(top) ?? 0, (node, place) => {
      this.identities.claimNode(node, place);
      node.id = shortId('n', node.key);
      while (this.ids.has(node.id)) node.id = shortId('n', node.id + node.key);
      this.ids.set(node.id, node);
      for (const component of node.components) this.identities.claimComponent(component);
    });
  }
}
