import { nodeOf, SceneNode, type SceneObject } from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';
import { sameShape } from './instances';
import type { SameObject } from './values';

/** Which object of one version of a document is which of another: the one with its key, unless it was paired. */
export class Matching {
  private readonly pairs = new Map<SceneObject, SceneObject>();

  constructor(
    readonly before: SceneTree,
    readonly after: SceneTree,
  ) {}

  readonly same: SameObject = (a, b) => a.key === b.key || this.pairs.get(a) === b;

  /** For two objects, one of each version, whose keys the other version lacks. */
  pair(a: SceneObject, b: SceneObject): void {
    this.pairs.set(a, b).set(b, a);
  }

  earlier<Kind extends SceneObject>(object: Kind): Kind | undefined {
    return (this.before.byKey(object.key) ?? this.pairs.get(object)) as Kind | undefined;
  }

  later<Kind extends SceneObject>(object: Kind): Kind | undefined {
    return (this.after.byKey(object.key) ?? this.pairs.get(object)) as Kind | undefined;
  }
}

/** For versions whose ids were made up anew. Nothing unless the two have the same shape. */
export function matchByPlace(before: SceneTree, after: SceneTree): Matching | undefined {
  const matching = new Matching(before, after);
  const [objects, twins] = [before.root.objects(), after.root.objects()];
  if (objects.length !== twins.length) return undefined;
  const holderOf = (object: SceneObject): SceneNode =>
    (object instanceof SceneNode && object.parent) || nodeOf(object);
  for (const [index, object] of objects.entries()) {
    const twin = twins[index] as SceneObject;
    if (object.type !== twin.type || !matching.same(holderOf(object), holderOf(twin))) return undefined;
    if (object.key === twin.key) continue;
    if (matching.later(object)) return undefined;
    matching.pair(object, twin);
  }
  return matching;
}

/** An editor picks its own ids, so what is new since `origin` is matched by its holder and its name or class. */
export function matchNewObjects(before: SceneTree, after: SceneTree, origin?: SceneTree): Matching {
  const matching = new Matching(before, after);
  const nameOf = (object: SceneObject): string => (object instanceof SceneNode ? object.name : object.type);
  const pairUp = (objects: SceneObject[], others: SceneObject[]): void => {
    const spare = others.filter(({ key }) => !before.byKey(key) && !origin?.byKey(key));
    if (spare.length === 0) return;
    const names = new Set(objects.map(nameOf));
    for (const object of objects.filter((each) => !matching.later(each))) {
      let index = spare.findIndex((other) => nameOf(other) === nameOf(object));
      // A node whose renaming was dropped is still the node.
      if (index < 0 && object instanceof SceneNode)
        index = spare.findIndex((other) => !names.has(nameOf(other)));
      if (index >= 0) matching.pair(object, spare.splice(index, 1)[0] as SceneObject);
    }
  };
  const visit = (node: SceneNode): void => {
    const twin = matching.later(node);
    if (sameShape(node, twin)) return;
    pairUp(node.components, twin?.components ?? []);
    pairUp(node.children, twin?.children ?? []);
    node.children.forEach(visit);
  };
  visit(before.root);
  return matching;
}
