import { sameValue } from '../compare/values';
import { linkTo, listOf } from '../documents/document';
import { MOUNT_LIST, MOUNT_TYPE, type MountKind } from '../documents/mounts';
import { ModelError } from '../errors';
import type { Json, JsonObject } from '../json';
import { type Instance, nodeOf, SceneObject, targetKey, type Value } from '../tree/objects';
import { savedPath } from '../tree/overrides';
import { isNestedObject } from '../tree/values';
import type { Draft } from './draft';
import { saveValue } from './save-value';

/** Where an object of an instance is, for an override. */
export function addressOf(object: SceneObject): { instance: Instance; localID: string[] } {
  const { owner, localID } = object;
  if (owner && localID && owner.targets.get(targetKey(localID)) === object)
    return { instance: owner, localID };
  throw new ModelError(
    'PREFAB_RULE',
    `${nodeOf(object).path} has no fileId of its own in its prefab, so an instance cannot address it.`,
    'Edit the prefab itself.',
  );
}

export function addTargetInfo(draft: Draft, localID: string[]): JsonObject {
  return draft.addLinked({ __type__: 'cc.TargetInfo', localID });
}

function startsWith(path: readonly string[], prefix: readonly string[]): boolean {
  return prefix.every((step, index) => path[index] === step);
}

/** Keeps each `cc.PrefabInstance` of a draft: its property overrides, and what it mounts and removes. */
export class InstanceRecords {
  /** By instance and target: the positions of its property overrides, in order. */
  private readonly indexes = new Map<Instance, Map<string, number[]>>();

  constructor(private readonly draft: Draft) {}

  /** Records a changed value at the finest paths that Creator would use. */
  override(target: SceneObject, path: string[], value: Value, previous: Value): void {
    if (previous !== undefined && sameValue(value, previous)) return;
    if (this.rewrite(target, path, value, previous)) return;
    if (Array.isArray(value)) {
      // Overrides go by element, so a list that the prefab never saved has to be made first.
      if (!Array.isArray(previous)) this.append(target, path, []);
      const earlier = Array.isArray(previous) ? previous : [];
      if (value.length !== earlier.length) {
        const kept = Math.min(value.length, earlier.length);
        this.drop(target, (other) => startsWith(other, path) && Number(other[path.length]) >= kept);
        this.override(target, [...path, 'length'], value.length, earlier.length);
      }
      for (const [index, item] of value.entries())
        this.override(target, [...path, String(index)], item, earlier[index]);
    } else if (isNestedObject(value) && isNestedObject(previous) && value.__type__ === previous.__type__) {
      for (const key in value) {
        if (value[key] !== undefined) this.override(target, [...path, key], value[key], previous[key]);
      }
    } else {
      this.drop(target, (other) => startsWith(other, path));
      // A reference into an instance needs only its target override, once its slot exists.
      const intoInstance = value instanceof SceneObject && value.element === undefined;
      if (!intoInstance || previous === undefined) this.append(target, path, saveValue(this.draft, value));
    }
  }

  append(target: SceneObject, propertyPath: string[], value: Json): void {
    const { instance, localID } = addressOf(target);
    const known = this.overridesOf(target);
    const targetInfo = this.draft.elements[known[0] ?? -1]?.targetInfo ?? addTargetInfo(this.draft, localID);
    const index = this.draft.add({ __type__: 'CCPropertyOverrideInfo', targetInfo, propertyPath, value });
    this.draft.links(instance.element, 'propertyOverrides').push(linkTo(index));
    known.push(index);
  }

  removeComponent(component: SceneObject): void {
    const { instance, localID } = addressOf(component);
    this.drop(component, () => true);
    this.draft.links(instance.element, 'removedComponents').push(addTargetInfo(this.draft, localID));
  }

  /** The list that new things mounted on `host` join. */
  mountList(host: SceneObject, kind: MountKind): Json[] {
    const { instance, localID } = addressOf(host);
    let info = this.draft
      .linked(instance.element, kind)
      .findLast((index) => this.targetOf(index) === targetKey(localID));
    if (info === undefined) {
      info = this.draft.add({ __type__: MOUNT_TYPE[kind], targetInfo: addTargetInfo(this.draft, localID) });
      this.draft.links(instance.element, kind).push(linkTo(info));
    }
    return this.draft.links(info, MOUNT_LIST[kind]);
  }

  /** The record in which an element is mounted. */
  mountOf(instance: Instance, kind: MountKind, element: number): number | undefined {
    return this.draft
      .linked(instance.element, kind)
      .find((info) => this.draft.linked(info, MOUNT_LIST[kind]).includes(element));
  }

  unmount(instance: Instance, kind: MountKind, element: number): void {
    const info = this.mountOf(instance, kind, element);
    if (info === undefined) return;
    this.draft.unlink(info, MOUNT_LIST[kind], (index) => index === element);
    if (this.draft.linked(info, MOUNT_LIST[kind]).length > 0) return;
    this.draft.unlink(instance.element, kind, (index) => index === info);
  }

  /** Removes the target's overrides at the chosen paths. */
  drop(target: SceneObject, unwanted: (path: string[]) => boolean): void {
    const known = this.overridesOf(target);
    const dropped = new Set(known.filter((index) => unwanted(this.pathOf(target, index))));
    if (dropped.size === 0) return;
    known.splice(0, known.length, ...known.filter((index) => !dropped.has(index)));
    this.draft.unlink(addressOf(target).instance.element, 'propertyOverrides', (index) => dropped.has(index));
  }

  /** Changes the override that is already at this path, if there is one. */
  private rewrite(target: SceneObject, path: string[], value: Value, previous: Value): boolean {
    const below = this.overridesOf(target).filter((index) => startsWith(this.pathOf(target, index), path));
    const exact = below.findLast((index) => this.pathOf(target, index).length === path.length);
    if (exact === undefined) return false;
    const refined = below.at(-1) !== exact;
    if (refined) this.drop(target, (other) => other.length > path.length && startsWith(other, path));
    const stored = this.draft.elements[exact]?.value;
    this.draft.put(exact, 'value', saveValue(this.draft, value, refined ? undefined : previous, stored));
    return true;
  }

  private targetOf(record: number): string {
    return targetKey(this.draft.localID(this.draft.elements[record]?.targetInfo));
  }

  private pathOf(target: SceneObject, override: number): string[] {
    return savedPath(target, listOf(this.draft.elements[override]?.propertyPath).map(String));
  }

  private overridesOf(target: SceneObject): number[] {
    const { instance, localID } = addressOf(target);
    let byTarget = this.indexes.get(instance);
    if (!byTarget) {
      byTarget = new Map();
      this.indexes.set(instance, byTarget);
      for (const index of this.draft.linked(instance.element, 'propertyOverrides'))
        listAt(byTarget, this.targetOf(index)).push(index);
    }
    return listAt(byTarget, targetKey(localID));
  }
}

function listAt(lists: Map<string, number[]>, key: string): number[] {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  return list;
}
