import { indexOf, isNodeElement } from '../documents/document';
import type { JsonObject } from '../json';
import type { SceneNode } from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';
import { newObjectId } from '../uuid';
import { CopyQueue } from './copy-queue';
import type { Draft } from './draft';
import { mapLinks } from './element-order';

/** Copies a subtree's elements under new ids. Links within it lead to the copies, and others stay. */
export class ElementCopier {
  private readonly copies: CopyQueue;
  private readonly inside: Set<number | undefined>;

  constructor(
    private readonly draft: Draft,
    private readonly tree: SceneTree,
    subtree: SceneNode,
  ) {
    this.copies = new CopyQueue(draft);
    this.inside = new Set(subtree.objects().map((object) => object.element));
    this.inside.delete(undefined);
  }

  contains(index: number | undefined): boolean {
    return this.inside.has(index);
  }

  copy(index: number): number {
    const copy = this.copies.reserve(index);
    this.copies.fill((next) => {
      const element = this.draft.elements[next] as JsonObject;
      const relink = (linked: number): number =>
        this.belongs(linked) ? this.copies.reserve(linked) : linked;
      return { ...(mapLinks(element, relink) as JsonObject), ...renewedIds(element) };
    });
    return copy;
  }

  private belongs(index: number): boolean {
    const element = this.draft.elements[index];
    if (!element || index === 0) return false;
    if (this.inside.has(index)) return true;
    return (
      !this.tree.builder.scope.objects[index] && (!isNodeElement(element) || this.isMountedInside(element))
    );
  }

  /** A node mounted on a part that the prefab has lost is in no tree, but belongs to its instance. */
  private isMountedInside(element: JsonObject): boolean {
    return this.inside.has(indexOf(this.draft.follow(element.__editorExtras__)?.mountedRoot));
  }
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
