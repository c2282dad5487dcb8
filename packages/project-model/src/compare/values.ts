import type { Json } from '../json';
import { type Fields, isFields, SceneObject, type Value } from '../tree/objects';

/** Whether two references, perhaps from two versions of a document, mean the same object. */
export type SameObject = (a: SceneObject, b: SceneObject) => boolean;

export interface Leeway {
  /** By default, references are the same when their keys are. */
  same?: SameObject;
  /** How far numbers may differ, in proportion. */
  tolerance?: number;
}

/** The editor keeps some numbers in single precision, so loading and saving moves their last digits. */
export const EDITOR_TOLERANCE = 1e-6;

function present(value: Value): Value {
  return value === undefined || (value instanceof SceneObject && value.removed) ? null : value;
}

/** Equal in meaning: absent is null, and an asset is its uuid. */
export function sameValue(left: Value, right: Value, leeway?: Leeway): boolean {
  if (left === right) return true;
  const a = present(left);
  const b = present(right);
  if (typeof a === 'number' && typeof b === 'number') {
    // Two masks that differ in a low bit are close, and not the same.
    const tolerance = Number.isInteger(a) && Number.isInteger(b) ? 0 : (leeway?.tolerance ?? 0);
    return Math.abs(a - b) <= tolerance * Math.max(1, Math.abs(a));
  }
  if (a instanceof SceneObject) return b instanceof SceneObject && (leeway?.same?.(a, b) ?? a.key === b.key);
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, i) => sameValue(item, b[i], leeway));
  if (!isFields(a) || !isFields(b)) return a === b;
  if (a.__uuid__ !== undefined) return a.__uuid__ === b.__uuid__;
  for (const key in a) if (!sameValue(a[key], b[key], leeway)) return false;
  for (const key in b) if (!Object.hasOwn(a, key) && present(b[key]) !== null) return false;
  return true;
}

export function differingKeys(before: Fields, after: Fields, leeway?: Leeway): string[] {
  const keys: string[] = [];
  for (const key in after) if (!sameValue(before[key], after[key], leeway)) keys.push(key);
  for (const key in before) if (!Object.hasOwn(after, key) && present(before[key]) !== null) keys.push(key);
  return keys;
}

export interface Coverage {
  /** The objects that may have more members than are wanted. Other values go to `same`. */
  isOpen(value: Value): value is Fields;
  same(found: Value, wanted: Value): boolean;
  ignoredKey?: string;
}

/** Whether `found` has all that `wanted` has. */
export function covers(found: Value, wanted: Value, rule: Coverage): boolean {
  if (wanted === undefined) return true;
  if (Array.isArray(found) && Array.isArray(wanted))
    return found.length === wanted.length && wanted.every((item, i) => covers(found[i], item, rule));
  if (!rule.isOpen(found) || !rule.isOpen(wanted)) return rule.same(found, wanted);
  return Object.keys(wanted).every((key) => key === rule.ignoredKey || covers(found[key], wanted[key], rule));
}

/** Creator's importer may add to a saved object, and names it after its file. */
export function isImportOf(found: Json, written: Json): boolean {
  return covers(found, written, { isOpen: isFields, same: (a, b) => a === b, ignoredKey: '_name' });
}
