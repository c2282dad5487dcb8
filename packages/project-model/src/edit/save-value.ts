import { engineClass } from '../classes/engine';
import { indexOf, linkTo, listOf } from '../documents/document';
import { ModelError } from '../errors';
import { isJsonObject, type Json, type JsonObject } from '../json';
import { type Fields, isFields, SceneObject, type Value } from '../tree/objects';
import { outsiderOf } from '../tree/scope';
import type { Draft } from './draft';

/** Whether a value is an object that files keep as an element of its own. */
export function isNestedObject(value: Value): value is Fields {
  return isFields(value) && typeof value.__type__ === 'string' && !engineClass(value.__type__)?.inline;
}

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
  const existing = draft.follow(stored);
  const index = indexOf(stored);
  const reusable = existing?.__type__ === value.__type__ && (index === undefined || !draft.isShared(index));
  const [earlier, base] = reusable && isFields(previous) ? [previous, existing] : [undefined, undefined];
  const members: JsonObject = {};
  for (const key in value) {
    if (value[key] !== undefined) members[key] = saveValue(draft, value[key], earlier?.[key], base?.[key]);
  }
  if (base && index !== undefined) {
    for (const key in { ...base, ...members }) draft.put(index, key, members[key]);
    return stored as Json;
  }
  const inPlace = !isNestedObject(value) || (base !== undefined && isJsonObject(stored));
  return inPlace ? members : draft.addLinked(members);
}
