import type { ClassInfo, ClassRegistry } from '../classes/types';
import { ElementList, indexOf, listOf } from '../documents/document';
import type { Json, JsonObject } from '../json';
import { recordsOf } from '../prefabs/records';
import { CLICK_EVENT } from '../tree/events';
import { isFields, SceneNode, type SceneObject, type Value } from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';
import { valueAt } from '../tree/values';
import { mapObjects, withKeyRenamed } from './saved-data';

/** One correction of saved data. It keeps each element's position, and returns as they are those that it leaves alone. */
export interface Correction {
  /** Text that every file in need of it holds. */
  marks: string[];
  /** `tree` is absent for a file that is no scene or prefab. */
  apply(elements: readonly JsonObject[], tree?: SceneTree): JsonObject[];
}

function everywhere(
  elements: readonly JsonObject[],
  replace: (object: JsonObject) => JsonObject,
): JsonObject[] {
  return elements.map((element) => mapObjects(element, replace) as JsonObject);
}

/** Calls `correct` for each override and reference of a live object, with its path. */
function inOverrides(
  elements: JsonObject[],
  tree: SceneTree | undefined,
  correct: (saved: JsonObject, subject: SceneObject, path: string[]) => JsonObject,
): JsonObject[] {
  for (const { subject, path, element } of tree ? recordsOf(tree) : []) {
    if (subject && path.length > 0)
      elements[element] = correct(elements[element] as JsonObject, subject, path);
  }
  return elements;
}

/** Gives the objects of one class id another, and keeps their values. Handlers and clips follow. */
export function rebindClass(from: string, to: string): Correction {
  const rebind = (object: JsonObject): JsonObject => {
    if (object.__type__ === from) return { ...object, __type__: to };
    if (object.__type__ === CLICK_EVENT && object._componentId === from)
      return { ...object, _componentId: to };
    const setsClass = object.value === from && listOf(object.propertyPath).at(-1) === '_componentId';
    return setsClass ? { ...object, value: to } : object;
  };
  return { marks: [from], apply: (elements) => everywhere(elements, rebind) };
}

/** Renames a field wherever it is saved: in objects of the class and its subclasses, overrides and clip tracks. */
export function renameField(classes: ClassRegistry, info: ClassInfo, from: string, to: string): Correction {
  const isOfClass = (type: Value): boolean =>
    typeof type === 'string' && !type.startsWith('cc.') && classes.isA(type, info.id);
  const inPath = (saved: JsonObject, subject: SceneObject, path: string[]): JsonObject => {
    const renamed = path.map((step, depth) => {
      if (step !== from) return step;
      const holder = valueAt(subject.fields, path.slice(0, depth));
      return isOfClass(depth === 0 ? subject.type : isFields(holder) && holder.__type__) ? to : step;
    });
    return renamed.some((step, depth) => step !== path[depth]) ? { ...saved, propertyPath: renamed } : saved;
  };
  const inTrack = (list: ElementList, track: JsonObject): JsonObject => {
    const steps = listOf(track._paths);
    const at = steps.findIndex((step, index) => step === from && list.follow(steps[index - 1])?.component);
    const component = String(list.follow(steps[at - 1])?.component);
    const matches = at > 0 && classes.find(component).some(({ id }) => isOfClass(id));
    return matches ? { ...track, _paths: steps.with(at, to) } : track;
  };
  return {
    marks: [JSON.stringify(from)],
    apply(elements, tree) {
      const list = new ElementList(elements);
      const renamed = everywhere(elements, (object) => {
        if (object.__type__ === 'cc.animation.TrackPath') return inTrack(list, object);
        return Object.hasOwn(object, from) && isOfClass(object.__type__)
          ? withKeyRenamed(object, from, to)
          : object;
      });
      return inOverrides(renamed, tree, inPath);
    },
  };
}

/** Renames the method that event handlers call on a class or its subclasses. */
export function renameHandler(classes: ClassRegistry, info: ClassInfo, from: string, to: string): Correction {
  const calls = (event: Value): boolean => {
    if (!isFields(event) || event.__type__ !== CLICK_EVENT) return false;
    const ids = event._componentId
      ? [String(event._componentId)]
      : classes.find(String(event.component)).map(({ id }) => id);
    return ids.some((id) => classes.isA(id, info.id));
  };
  const rename = (object: JsonObject): JsonObject =>
    object.handler === from && calls(object) ? { ...object, handler: to } : object;
  return {
    marks: [JSON.stringify(from)],
    apply: (elements, tree) =>
      inOverrides(everywhere(elements, rename), tree, (saved, subject, path) => {
        const named = path.at(-1) === 'handler' && saved.value === from;
        return named && calls(valueAt(subject.fields, path.slice(0, -1))) ? { ...saved, value: to } : saved;
      }),
  };
}

/**
 * Points references at other assets. `replacement` answers with the new uuid, and may refuse by the class that
 * the reference expects. An instance keeps the overrides of its root, whose fileId is now `rootFileId`.
 */
export function replaceAssets(
  marks: string[],
  replacement: (uuid: string, expectedType: Json | undefined) => string | undefined,
  rootFileId?: string,
): Correction {
  const replace = (object: JsonObject): JsonObject => {
    const uuid = typeof object.__uuid__ === 'string' && replacement(object.__uuid__, object.__expectedType__);
    return uuid ? { ...object, __uuid__: uuid } : object;
  };
  return {
    marks,
    apply(elements, tree) {
      const replaced = everywhere(elements, replace);
      if (tree && rootFileId)
        followRoots(tree, replaced, (uuid) => replacement(uuid, 'cc.Prefab') !== undefined, rootFileId);
      return replaced;
    },
  };
}

function followRoots(
  tree: SceneTree,
  elements: JsonObject[],
  isReplaced: (uuid: string) => boolean,
  fileId: string,
): void {
  const update = (index: number | undefined, values: JsonObject): void => {
    if (index !== undefined) elements[index] = { ...elements[index], ...values };
  };
  const follow = (object: SceneObject | undefined, info: number | undefined): void => {
    const instance = object instanceof SceneNode ? object.instance : undefined;
    if (!instance || !object?.localID || !isReplaced(instance.prefabUuid) || object.fileId === fileId) return;
    update(info, { localID: object.localID.with(-1, fileId) });
    if (instance === object.owner) update(indexOf(elements[object.element as number]?._prefab), { fileId });
  };
  for (const { kind, element, list, subject, target } of recordsOf(tree)) {
    const holder = kind === 'child' || kind === 'component' ? list[0] : element;
    follow(kind === 'reference' ? target : subject, indexOf(elements[holder]?.targetInfo));
  }
}
