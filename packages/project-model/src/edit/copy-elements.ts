import { indexOf, isNodeElement } from '../documents/document';
import { mapLinks } from '../documents/element-order';
import type { JsonObject } from '../json';
import type { Scope } from '../tree/scope';
import { newObjectId } from '../uuid';
import { CopyQueue } from './copy-queue';
import type { Draft } from './draft';

/**
 * Gives a function that copies an element, and all of the subtree `inside` that it leads to, under new ids.
 * Links within the subtree lead to the copies, and others stay.
 */
export function elementCopier(draft: Draft, scope: Scope, inside: Set<number>): (index: number) => number {
  const copies = new CopyQueue(draft);
  const belongs = (index: number): boolean => {
    const element = draft.elements[index];
    if (!element || index === 0) return false;
    if (scope.objects[index]) return inside.has(index);
    // A node mounted on a part that the prefab has lost is in no tree, but belongs to its instance.
    return (
      !isNodeElement(element) ||
      inside.has(indexOf(draft.follow(element.__editorExtras__)?.mountedRoot) ?? -1)
    );
  };
  const relink = (index: number): number => (belongs(index) ? copies.reserve(index) : index);
  return (index) => {
    const copy = copies.reserve(index);
    copies.fill((next) => {
      const element = draft.elements[next] as JsonObject;
      return { ...(mapLinks(element, relink) as JsonObject), ...renewedIds(element) };
    });
    return copy;
  };
}

function renewedIds(element: JsonObject): JsonObject {
  // A stub's info holds the fileId of the prefab's root, which is not ours to renew.
  const ownsFileId =
    element.__type__ === 'cc.PrefabInfo'
      ? !element.instance
      : /^cc\.(CompPrefabInfo|PrefabInstance)$/.test(String(element.__type__));
  if (ownsFileId) return { fileId: newObjectId() };
  return element._id && '_objFlags' in element ? { _id: newObjectId() } : {};
}
