import { listOf } from '../documents/document';
import type { SceneNode } from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';
import { sameValue } from './values';

/** Whether two nodes are roots of instances that hold the same objects under the same keys. Unfolds neither. */
export function sameShape(a: SceneNode, b: SceneNode | undefined): boolean {
  return a.instance?.plain !== undefined && a.instance.plain === b?.instance?.plain && a.key === b.key;
}

/** Whether they also have the same values, as they override the same. Where this is false, the values may yet be equal. */
export function sameInstance(
  before: SceneTree,
  a: SceneNode | undefined,
  after: SceneTree,
  b: SceneNode,
): boolean {
  if (!a?.instance || !b.instance || !sameShape(a, b)) return false;
  const [left, right] = [before.document, after.document];
  const links = listOf(left.elements[a.instance.element]?.propertyOverrides);
  const others = listOf(right.elements[b.instance.element]?.propertyOverrides);
  return (
    links.length === others.length &&
    links.every((link, index) => {
      const [one, other] = [left.follow(link), right.follow(others[index])];
      return (
        sameValue(one?.propertyPath, other?.propertyPath) &&
        sameValue(left.follow(one?.targetInfo), right.follow(other?.targetInfo)) &&
        sameValue(before.builder.scope.resolve(one?.value), after.builder.scope.resolve(other?.value))
      );
    })
  );
}
