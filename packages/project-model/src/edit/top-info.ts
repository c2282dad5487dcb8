import { indexOf, linkTo, listOf } from '../documents/document';
import type { Json, JsonObject } from '../json';
import { append } from '../maps';
import type { SceneNode, SceneObject, Value } from '../tree/objects';
import { savedPath } from '../tree/overrides';
import type { SceneTree } from '../tree/scene-tree';
import { forEachReference, valueAt } from '../tree/values';
import { newObjectId } from '../uuid';
import type { Draft } from './draft';
import { addressOf, addTargetInfo } from './instance-records';

/** The `cc.PrefabInfo` of a node that is written in a prefab file. */
export function newPrefabInfo(rootIndex: number): JsonObject {
  return {
    __type__: 'cc.PrefabInfo',
    root: linkTo(rootIndex),
    asset: linkTo(0),
    fileId: newObjectId(),
    instance: null,
    targetOverrides: null,
    nestedPrefabInstanceRoots: null,
  };
}

/** Keeps the root's `cc.PrefabInfo`: the list of instances, and the references that lead into them. */
export class TopInfo {
  /** By source: places in the list of target overrides. A draft's list only grows, or is replaced. */
  private sources = { list: [] as Json[], read: 0, places: new Map<number | undefined, number[]>() };

  constructor(
    private readonly draft: Draft,
    private readonly tree: SceneTree,
  ) {}

  /** The engine expands only the instances that are listed here. */
  listInstance(stub: number): void {
    this.draft.links(this.ensure(), 'nestedPrefabInstanceRoots').push(linkTo(stub));
  }

  /** An instance that the engine expands before the one it is mounted in loses its overrides on nested content. */
  listAfterHosts(moved: SceneNode): void {
    let host = moved.parent;
    while (host && !host.owner) host = host.parent;
    const stubs = host ? moved.subtree().filter((node) => node.owner?.root === node) : [];
    if (stubs.length === 0) return;
    const elements = new Set(stubs.map(({ element }) => element as number));
    this.draft.unlink(this.ensure(), 'nestedPrefabInstanceRoots', (index) => elements.has(index));
    for (const stub of elements) this.listInstance(stub);
  }

  /** The target overrides whose source is one of these elements, in order. */
  targetOverridesFrom(elements: Iterable<number | undefined>): number[] {
    const list = listOf(this.draft.elements[this.index() ?? -1]?.targetOverrides);
    if (list !== this.sources.list) this.sources = { list, read: 0, places: new Map() };
    const { sources } = this;
    for (; sources.read < list.length; sources.read++)
      append(sources.places, indexOf(this.draft.follow(list[sources.read])?.source), sources.read);
    return [...elements]
      .flatMap((element) => sources.places.get(element) ?? [])
      .sort((a, b) => a - b)
      .flatMap((place) => indexOf(list[place]) ?? []);
  }

  addTargetOverride(override: number): void {
    this.draft.links(this.ensure(), 'targetOverrides').push(linkTo(override));
  }

  /** Makes the target overrides of one field say what its new value says. */
  syncReferences(holder: SceneObject, field: string, value: Value, previous: Value): void {
    const wanted = new Map<string, { path: string[]; target: SceneObject }>();
    forEachReference(value, (target, path) => {
      if (typeof target === 'string' || target.removed || target.element !== undefined) return;
      wanted.set(path.join('.'), { path: [field, ...path], target });
    });
    const dropped = new Set<number>();
    for (const { index, path, target } of this.overridesOn(holder, field)) {
      const now = valueAt(value, path);
      const replacement = wanted.get(path.join('.'));
      wanted.delete(path.join('.'));
      // A target that we cannot see, inside a model, stays unless its own slot was set.
      const unseen = !target && path.length > 0 && now === null && valueAt(previous, path) === null;
      if (unseen || (target && now === target && !target.removed)) continue;
      if (!replacement) dropped.add(index);
      else
        for (const [key, end] of Object.entries(this.targetEnd(replacement.target)))
          this.draft.put(index, key, end);
    }
    if (dropped.size > 0) this.draft.unlink(this.ensure(), 'targetOverrides', (index) => dropped.has(index));
    for (const { path, target } of wanted.values()) {
      const ends = { ...this.sourceEnd(holder), propertyPath: path, ...this.targetEnd(target) };
      this.addTargetOverride(this.draft.add({ __type__: 'cc.TargetOverrideInfo', ...ends }));
    }
  }

  /** Forgets what was removed from the tree. */
  prune(): void {
    const info = this.index();
    if (info === undefined) return;
    this.draft.unlink(info, 'targetOverrides', (index) => {
      const override = this.draft.elements[index] ?? {};
      const { source, target } = this.tree.builder.endsOf(override);
      const isDiscarded = [override.source, override.target].some((end) =>
        this.draft.isDiscarded(indexOf(end)),
      );
      return source?.removed || target?.removed || isDiscarded;
    });
    const listed = this.draft.linked(info, 'nestedPrefabInstanceRoots').length;
    this.draft.unlink(info, 'nestedPrefabInstanceRoots', (index) => this.draft.isDiscarded(index));
    if (listed > 0 && this.draft.linked(info, 'nestedPrefabInstanceRoots').length === 0) {
      this.draft.put(info, 'nestedPrefabInstanceRoots', undefined);
    }
  }

  private overridesOn(
    holder: SceneObject,
    field: string,
  ): { index: number; path: string[]; target?: SceneObject }[] {
    return this.targetOverridesFrom([(holder.owner?.root ?? holder).element]).flatMap((index) => {
      const override = this.draft.elements[index] ?? {};
      const { source, target } = this.tree.builder.endsOf(override);
      const [first, ...path] = savedPath(holder, listOf(override.propertyPath).map(String));
      return source === holder && first === field ? [{ index, path, target }] : [];
    });
  }

  private sourceEnd(holder: SceneObject): JsonObject {
    if (!holder.owner) return { source: linkTo(holder.element as number), sourceInfo: null };
    const { target: source, targetInfo: sourceInfo } = this.targetEnd(holder);
    return { source, sourceInfo };
  }

  private targetEnd(target: SceneObject): JsonObject {
    const { instance, localID } = addressOf(target);
    return {
      target: linkTo(instance.root.element as number),
      targetInfo: addTargetInfo(this.draft, localID),
    };
  }

  private index(): number | undefined {
    return indexOf(this.draft.elements[this.draft.original.rootIndex]?._prefab);
  }

  private ensure(): number {
    const existing = this.index();
    if (existing !== undefined) return existing;
    const { rootIndex, kind } = this.draft.original;
    const info = newPrefabInfo(rootIndex);
    if (kind === 'scene')
      Object.assign(info, { root: null, asset: null, fileId: this.tree.root.saved._id ?? info.fileId });
    const index = this.draft.add(info);
    this.draft.put(rootIndex, '_prefab', linkTo(index));
    return index;
  }
}
