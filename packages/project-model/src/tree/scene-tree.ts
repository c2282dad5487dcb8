import type { CocosDocument, ElementList } from '../documents/document';
import { type PrefabSource, TreeBuilder } from './expand';
import { hashText, idOfNumber, shortNumber } from './hash';
import { Identities, suppliedKeyStart, visitLastFirst } from './identities';
import type { Fold, SceneNode, SceneObject } from './objects';

/** A scene or prefab as the engine would load it, with every instance expanded. */
export class SceneTree {
  readonly root: SceneNode;
  readonly builder: TreeBuilder;
  readonly identities: Identities;
  /** By the number in a node's id: the node, or the root of the folded instance that will hold it. */
  private readonly ids = new Map<number, SceneNode>();

  /** An `anonymous` tree has no keys and ids until its root is given to `identify`. */
  constructor(
    readonly document: CocosDocument,
    prefabs: PrefabSource,
    list: ElementList = document,
    { anonymous = false }: { anonymous?: boolean } = {},
  ) {
    this.identities = new Identities(document.kind);
    this.builder = new TreeBuilder(document, list, { prefabs, open: [document], nodes: 0 }, true);
    this.root = this.builder.buildRoot(0, !anonymous);
    if (!anonymous) this.identify(this.root);
  }

  /** Depth-first; a scene's root is left out and a prefab's is included. */
  nodes(): SceneNode[] {
    return this.root.subtree().slice(this.root.isScene ? 1 : 0);
  }

  /** Those of `nodes` that have a component of exactly this type. */
  nodesWith(type: string): SceneNode[] {
    return this.root
      .subtreeUntil(({ fold }) => fold && !fold.outline.componentTypes.has(type))
      .filter((node) => node.component(type));
  }

  byKey(key: string): SceneObject | undefined {
    return this.identities.find(key);
  }

  byId(id: string): SceneNode | undefined {
    if (!/^n\d{9}$/.test(id)) return undefined;
    const number = Number(id.slice(1));
    const holder = this.ids.get(number);
    if (holder?.id !== id) holder?.unfold();
    const node = this.ids.get(number);
    return node?.removed ? undefined : node;
  }

  /** Gives keys and ids to a subtree that has joined the tree. */
  identify(top: SceneNode): void {
    visitLastFirst(top, top.parent?.children.lastIndexOf(top) ?? 0, (node, place) => {
      this.identities.claimNode(node, place);
      // Such a key would not lead `byKey` to the instance.
      if (node.fold && node.key.includes('|')) node.unfold();
      node.id = idOfNumber('n', this.takeNumber(node, '', hashText(''), node.key));
      if (node.fold) this.identifyLater(node, node.fold);
      else for (const component of node.components) this.identities.claimComponent(component);
    });
  }

  /** An id depends on all that came before it, so those inside are taken now. */
  private identifyLater(root: SceneNode, { outline, steps }: Fold): void {
    const start = suppliedKeyStart(root);
    const startHash = hashText(start);
    const numbers = outline.addresses.map((address) => this.takeNumber(root, start, startHash, address));
    steps.push(() => {
      let next = 0;
      visitLastFirst(root, 0, (node, place) => {
        if (node !== root) {
          const number = numbers[next++] as number;
          this.identities.claimNode(node, place);
          node.id = idOfNumber('n', number);
          this.ids.set(number, node);
        }
        for (const component of node.components) this.identities.claimComponent(component);
      });
    });
  }

  /** For the key `start + rest`, which is slow to join. */
  private takeNumber(holder: SceneNode, start: string, startHash: number, rest: string): number {
    let number = shortNumber(hashText(rest, startHash));
    while (this.ids.has(number)) number = shortNumber(hashText(idOfNumber('n', number) + start + rest));
    this.ids.set(number, holder);
    return number;
  }
}
