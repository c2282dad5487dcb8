import { engineClass } from '../classes/engine';
import { sameValue } from '../compare/values';
import { indexOf, linkTo, listOf } from '../documents/document';
import { ModelError } from '../errors';
import { isJsonObject, type Json, type JsonObject } from '../json';
import { type Fields, isFields, SceneObject, type Value } from '../tree/objects';
import { inModeOnly, rangeShapeOf } from '../tree/ranges';
import { formerKeysOf, outsiderOf } from '../tree/scope';
import { isNestedObject } from '../tree/values';
import type { Draft } from './draft';

/**
 * A value in saved form. `stored` is what the file holds in its place and `previous` what that reads as:
 * parts that stay the same keep their elements. What an instance supplies is null here, and a target override.
 */
export function saveValue(draft: Draft, value: Value, previous?: Value, stored?: Json): Json {
  if (value === previous && stored !== undefined) return stored;
  // JSON would store it as null.
  if (typeof value === 'number' && !Number.isFinite(value))
    throw new ModelError('INVALID_VALUE', `A number is too large: it would be stored as ${value}.`);
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (value instanceof SceneObject)
    return value.removed || value.element === undefined ? null : linkTo(value.element);
  if (Array.isArray(value)) {
    const earlier = Array.isArray(previous) ? previous : [];
    return value.map((item, index) => saveValue(draft, item, earlier[index], listOf(stored)[index]));
  }
  const outsider = outsiderOf(value);
  if (outsider) return outsider.list === draft ? linkTo(outsider.index) : null;
  if (typeof value.__uuid__ === 'string' && !draft.namesAssetTypes) return { __uuid__: value.__uuid__ };
  return saveObject(draft, value, previous, stored);
}

/** Stores one field of a node or component that is written in the draft. */
export function saveField(draft: Draft, index: number, field: string, value: Value, previous: Value): void {
  const element = draft.elements[index] ?? {};
  const info = engineClass(String(element.__type__))?.fields[field];
  const formerKey = info?.formerlySerializedAs;
  // A key that an older file lacked goes before `_name`, where Creator puts none. Back at its default, it goes again.
  const keys = Object.keys(element);
  const isAdded = !formerKey && info?.default !== undefined && keys.indexOf(field) < keys.indexOf('_name');
  if (isAdded && sameValue(value, info.default)) {
    draft.put(index, field, undefined);
    return;
  }
  const saved = saveValue(draft, value, previous, element[formerKey ?? field]);
  if (isAdded && !(field in element))
    draft.rewrite(index, { __type__: element.__type__, [field]: saved, ...element });
  if (formerKey) draft.put(index, formerKey, saved);
  if (!formerKey || field in element) draft.put(index, field, saved);
}

function saveObject(draft: Draft, value: Fields, previous: Value, stored: Json | undefined): Json {
  const existing = draft.follow(stored);
  const index = indexOf(stored);
  const reusable = existing?.__type__ === value.__type__ && (index === undefined || !draft.isShared(index));
  const [earlier, base] = reusable && isFields(previous) ? [previous, existing] : [undefined, undefined];
  const formerKeys = new Map(formerKeysOf(value.__type__));
  const members: JsonObject = {};
  for (const [key, member] of Object.entries(inModeOnly(value))) {
    if (member === undefined) continue;
    // The editor saves a renamed field under both keys, and an older file has only the former one.
    const formerKey = formerKeys.get(key);
    const saved = saveValue(draft, member, earlier?.[key], base?.[formerKey ?? key]);
    const untouched = base && member === earlier?.[key];
    if (!formerKey || !base || key in base) members[key] = untouched ? (base[key] ?? saved) : saved;
    if (formerKey && (!untouched || formerKey in base)) members[formerKey] = saved;
  }
  if (base && index !== undefined) {
    // Another mode has other members, in an order of its own.
    if (rangeShapeOf(value)) draft.rewrite(index, members);
    else for (const key in { ...base, ...members }) draft.put(index, key, members[key]);
    return stored as Json;
  }
  const inPlace = !isNestedObject(value) || (base !== undefined && isJsonObject(stored));
  return inPlace ? members : draft.addLinked(members);
}
