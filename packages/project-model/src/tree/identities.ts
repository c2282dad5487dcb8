import { createHash } from 'node:crypto';
import { nonEmptyText } from '../json';
import { type SceneComponent, type SceneNode, type SceneObject, targetKey } from './objects';

/** In the form of a saved id, so that it can become one. */
function derivedId(text: string): string {
  const digest = createHash('sha256').update(text).digest();
  return digest.toString('hex', 0, 1) + digest.toString('base64', 1, 16);
}

/** The id that a document saves for one of its own nodes, instances or components. It may not be unique. */
export function savedIdOf(object: SceneObject, kind: 'scene' | 'prefab'): string | undefined {
  const { saved, fileId, owner } = object;
  if (owner) return (owner.root === object && owner.fileId) || undefined;
  if (kind === 'prefab' && fileId !== undefined) return fileId;
  return nonEmptyText(saved._id);
}

/** Hands out keys. Real files repeat ids and leave them out, and such an object's key comes from its place. */
export class Identities {
  private readonly objects = new Map<string, SceneObject>();
  /** By key that is not simply a saved id: the id that it repeats, or the place that it stands for. */
  private readonly origins = new Map<string, string>();
  private readonly repeats = new Map<string, number>();

  constructor(private readonly kind: 'scene' | 'prefab') {}

  find(key: string): SceneObject | undefined {
    const found = this.objects.get(key);
    if (found || !key.includes('|')) return found;
    (this.objects.get(key.slice(0, key.indexOf('|'))) as Partial<SceneNode> | undefined)?.unfold?.();
    return this.objects.get(key);
  }

  /** How many objects share the saved identity behind a key. */
  holdersOf(key: string): number {
    const identity = this.origins.get(key) ?? key;
    return Number(this.find(identity) !== undefined) + (this.repeats.get(identity) ?? 0);
  }

  claimNode(node: SceneNode, place: number): void {
    const identity = this.identityOf(node, place);
    node.key = this.claim(node, identity, this.keyFor(node, identity));
  }

  claimComponent(component: SceneComponent): void {
    // Copied nodes often share their components' ids.
    const identity =
      this.supplied(component) ??
      `${component.node.key}:${savedIdOf(component, this.kind) ?? component.type}`;
    component.key = this.claim(component, identity, this.keyFor(component, identity));
  }

  /** The nodes that would come back under another key if the tree were saved as it is now. */
  drifted(root: SceneNode): SceneNode[] {
    if (this.origins.size === 0) return [];
    const reloaded = new Identities(this.kind);
    const found: SceneNode[] = [];
    visitLastFirst(root, 0, (node, place) => {
      if (node.element === undefined) return;
      const identity = reloaded.identityOf(node, place);
      const stays = reloaded.keyFor(node, identity) === node.key;
      if (!stays) found.push(node);
      reloaded.claim(node, stays ? identity : node.key, node.key);
    });
    return found;
  }

  private identityOf(node: SceneNode, place: number): string {
    if (!node.parent) return 'root';
    const saved = (node.element === undefined && this.supplied(node)) || savedIdOf(node, this.kind);
    return saved || `>${node.parent.key}>${place}`;
  }

  private keyFor(object: SceneObject, identity: string): string {
    if (!this.objects.has(identity) && identity[0] !== '>') return identity;
    for (let count = (this.repeats.get(identity) ?? 0) + 1; ; count++) {
      const key = object.element === undefined ? `${identity}~${count}` : derivedId(`${identity}~${count}`);
      if (!this.objects.has(key)) return key;
    }
  }

  private claim(object: SceneObject, identity: string, key: string): string {
    this.objects.set(key, object);
    if (key === identity) return key;
    this.origins.set(key, identity);
    this.repeats.set(identity, (this.repeats.get(identity) ?? 0) + 1);
    return key;
  }

  private supplied({ owner, localID }: SceneObject): string | undefined {
    return owner && localID && suppliedKeyStart(owner.root) + targetKey(localID);
  }
}

/** The key of what an instance supplies is this and its address. */
export function suppliedKeyStart(root: SceneNode): string {
  return `${root.key}|`;
}

/** An override reaches the last holder of a repeated id, so that one is met first and keeps the id. Nothing is unfolded. */
export function visitLastFirst(
  node: SceneNode,
  place: number,
  visit: (node: SceneNode, place: number) => void,
): void {
  visit(node, place);
  if (node.fold) return;
  for (let index = node.children.length - 1; index >= 0; index--)
    visitLastFirst(node.children[index] as SceneNode, index, visit);
}
