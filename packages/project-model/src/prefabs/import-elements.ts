import { type ElementList, indexOf, isComponentElement, isNodeElement, linkTo } from '../documents/document';
import { mapLinks } from '../documents/element-order';
import { CopyQueue } from '../edit/copy-queue';
import type { Draft } from '../edit/draft';
import { newPrefabInfo } from '../edit/top-info';
import { type JsonObject, nonEmptyText } from '../json';
import { SceneNode, type SceneObject } from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';
import { newObjectId } from '../uuid';

/** Gives the id for the copy of an object that had `saved` as its `_id` or fileId. */
export type IdPolicy = (saved: string | undefined) => string;

export const NEW_IDS: IdPolicy = () => newObjectId();

/**
 * Copies the elements of a written subtree or component into a draft, in the form that the draft's kind of
 * document has. Whatever else they hold is kept as saved. Links that leave the subtree become null.
 */
export class ElementImporter {
  private readonly list: ElementList;
  private readonly inside: Set<number | undefined>;
  private readonly copies: CopyQueue;

  constructor(
    private readonly draft: Draft,
    private readonly from: SceneTree,
    private readonly top: SceneObject,
    private readonly idFor: IdPolicy,
  ) {
    this.copies = new CopyQueue(draft);
    this.list = from.builder.scope.list;
    this.inside = new Set((top instanceof SceneNode ? top.objects() : [top]).map(({ element }) => element));
  }

  /** The position of the copy. */
  run(topId?: string): number {
    const copy = this.copies.reserve(this.top.element as number);
    this.copies.fill((next) => this.converted(next, next === this.top.element ? topId : undefined));
    return copy;
  }

  private converted(index: number, id: string | undefined): JsonObject {
    const element = this.list.elements[index] as JsonObject;
    const { kind, rootIndex } = this.draft.original;
    const inPrefab = kind === 'prefab';
    if (element.__type__ === 'cc.PrefabInstance') {
      return {
        ...this.relinked(element, { prefabRootNode: null }),
        fileId: this.idFor(nonEmptyText(element.fileId)),
        prefabRootNode: inPrefab ? linkTo(rootIndex) : null,
      };
    }
    if (element.__type__ === 'cc.PrefabInfo')
      return this.relinked(element, { targetOverrides: null, nestedPrefabInstanceRoots: null });
    const isNode = isNodeElement(element);
    if (!isNode && !isComponentElement(element)) return this.relinked(element);
    const key = isNode ? '_prefab' : '__prefab';
    const info = this.list.follow(element[key]);
    if (info?.instance) return this.relinked(element, '_id' in element ? { _id: '' } : {});

    const savedId = nonEmptyText(this.from.document.kind === 'prefab' ? info?.fileId : element._id);
    const fileId = id ?? this.idFor(savedId);
    const copy = this.relinked(element, { [key]: null, _id: inPrefab ? '' : fileId });
    if (inPrefab) {
      const newInfo = isNode ? newPrefabInfo(rootIndex) : { __type__: 'cc.CompPrefabInfo' };
      copy[key] = this.draft.addLinked({ ...newInfo, fileId });
    }
    return copy;
  }

  private relinked(element: JsonObject, replaced: JsonObject = {}): JsonObject {
    const relink = (index: number): number | null =>
      this.belongs(index) ? this.copies.reserve(index) : null;
    return mapLinks({ ...element, ...replaced }, relink) as JsonObject;
  }

  private belongs(index: number): boolean {
    const element = this.list.elements[index];
    if (!element || index === 0) return false;
    if (this.from.builder.scope.objects[index]) return this.inside.has(index);
    return (!isNodeElement(element) && !isComponentElement(element)) || this.isMountedInside(element);
  }

  /** What is mounted on a part that a prefab has lost is in no tree, but still belongs to its instance. */
  private isMountedInside(element: JsonObject): boolean {
    const seen = new Set<JsonObject>();
    for (let step: JsonObject | undefined = element; step && !seen.has(step); ) {
      const stub = indexOf(this.list.follow(step.__editorExtras__)?.mountedRoot);
      if (stub !== undefined && this.copies.has(stub)) return true;
      seen.add(step);
      step = this.list.follow(isNodeElement(step) ? step._parent : step.node);
    }
    return false;
  }
}
