import type { ClassRegistry } from '../classes/types';
import { ElementList, indexOf, listOf } from '../documents/document';
import { isJsonObject, type Json, type JsonObject } from '../json';
import type { Asset } from '../kinds/kind';
import { fieldOf, recordsOf } from '../prefabs/records';
import { CLICK_EVENT } from '../tree/events';
import { type Fields, isFields, SceneNode, type SceneObject, type Value } from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';
import { valueAt } from '../tree/values';
import { mapObjects, withKeyRenamed } from './saved-data';

/** One correction of saved data. It keeps each element's position, and returns as they are those that it leaves alone. */
export interface Correction {
  /** Text that every file in need of it holds. */
  marks: string[];
  /** `tree` is absent for a file that is no scene or prefab, and `asset` is that file. */
  apply(elements: readonly JsonObject[], tree?: SceneTree, asset?: Asset): JsonObject[];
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

/** The name by which a data class is saved, and by which handlers and clips ask for a component. */
export function renameClass(from: string, to: string): Correction {
  const byType = rebindClass(from, to);
  const rename = (object: JsonObject): JsonObject =>
    object.component === from && object.__type__ === 'cc.animation.ComponentPath'
      ? { ...object, component: to }
      : object;
  const inEvents = inHandlers('component', from, to, () => true);
  return {
    marks: [JSON.stringify(from)],
    apply: (elements, tree) => inEvents.apply(everywhere(byType.apply(elements), rename), tree),
  };
}

/** Says which classes a correction is for, by id. */
export type ClassTest = (id: string) => boolean;

/** Renames a field wherever it is saved: in objects of those classes, overrides and clip tracks. */
export function renameField(classes: ClassRegistry, has: ClassTest, from: string, to: string): Correction {
  const isOfClass = (type: Value): boolean =>
    typeof type === 'string' && !type.startsWith('cc.') && has(type);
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

/** The ids of the classes that an event handler may call. */
export function receiversOf(classes: ClassRegistry, event: Fields): string[] {
  return event._componentId
    ? [String(event._componentId)]
    : classes.find(String(event.component)).map(({ id }) => id);
}

/** Replaces one text of the event handlers that pass a test, also where an instance overrides it. */
export function inHandlers(
  key: string,
  from: string,
  to: string,
  test: (event: Fields) => boolean,
): Correction {
  const applies = (event: Value): boolean => isFields(event) && event.__type__ === CLICK_EVENT && test(event);
  const rename = (object: JsonObject): JsonObject =>
    object[key] === from && applies(object) ? { ...object, [key]: to } : object;
  return {
    marks: [JSON.stringify(from)],
    apply: (elements, tree) =>
      inOverrides(everywhere(elements, rename), tree, (saved, subject, path) => {
        const named = path.at(-1) === key && saved.value === from;
        return named && applies(valueAt(subject.fields, path.slice(0, -1))) ? { ...saved, value: to } : saved;
      }),
  };
}

/** Renames the method that event handlers call on those classes. */
export function renameHandler(classes: ClassRegistry, has: ClassTest, from: string, to: string): Correction {
  return inHandlers('handler', from, to, (event) => receiversOf(classes, event).some(has));
}

/** By reference to an asset: the class that its field is declared to take. */
function declaredTypes(
  classes: ClassRegistry,
  elements: readonly JsonObject[],
  tree?: SceneTree,
): Map<Json, string> {
  const types = new Map<Json, string>();
  const note = (value: Json | undefined, holder: Json | undefined, field: string): void => {
    if (Array.isArray(value)) for (const item of value) note(item, holder, field);
    else if (isJsonObject(value) && '__uuid__' in value) {
      const type = classes.byId(String(holder))?.fields[field]?.type;
      if (type) types.set(value, type);
    }
  };
  everywhere(elements, (object) => {
    for (const field in object) note(object[field], object.__type__, field);
    return object;
  });
  for (const record of tree ? recordsOf(tree) : [])
    note(elements[record.element]?.value, record.subject?.type, fieldOf(record));
  return types;
}

/**
 * Points references at other assets. `replacement` answers with the new asset, and may refuse by the class that
 * the reference expects and that its field takes. An instance keeps the overrides of its root, whose fileId is now `rootFileId`.
 */
export function replaceAssets(
  classes: ClassRegistry,
  marks: string[],
  replacement: (uuid: string, expectedType: Json | undefined, declaredType?: string) => Asset | undefined,
  rootFileId?: string,
): Correction {
  return {
    marks,
    apply(elements, tree) {
      const declared = declaredTypes(classes, elements, tree);
      const replaced = everywhere(elements, (object) => {
        const { __uuid__: uuid, __expectedType__: expected } = object;
        const asset = typeof uuid === 'string' && replacement(uuid, expected, declared.get(object));
        if (!asset) return object;
        const isOtherKind = typeof expected === 'string' && !classes.isA(asset.type, expected);
        return { ...object, __uuid__: asset.uuid, ...(isOtherKind && { __expectedType__: asset.type }) };
      });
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
