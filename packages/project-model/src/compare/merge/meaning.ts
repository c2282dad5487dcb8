// Tells a person's change from what saving does by itself, in the same Creator version or in another.
import { engineClass } from '../../classes/engine';
import type { Recomputed } from '../../components/behaviour';
import { withoutRecomputed } from '../../components/lookup';
import { withoutExposure } from '../../components/scene-globals';
import { type Fields, isFields, type Value } from '../../tree/objects';
import { EDITOR_TOLERANCE, sameValue } from '../values';
import type { Entry } from './entries';

/** By class: the members that only mirror the tree or identify an object. */
const BOOKKEEPING = new Map<Value, string[]>([
  ['cc.PrefabInfo', ['root', 'fileId', 'targetOverrides', 'nestedPrefabInstanceRoots']],
  ['cc.PrefabInstance', ['fileId', 'prefabRootNode']],
]);

export function wholly(fields: Iterable<string>): Recomputed {
  return Object.fromEntries([...fields].map((field) => [field, true]));
}

/** What some entries of an object say, as the engine reads them and without what it works out again. */
export function meaningOf(type: Value, entries: readonly Entry[], recomputed: Recomputed): Fields {
  const meaning: Fields = Object.assign(Object.create(null), { __type__: type });
  for (const { kind, id, field, path, value } of entries) {
    const members = Object.hasOwn(recomputed, field) ? recomputed[field] : undefined;
    if (members === true) continue;
    const kept = path.length === 0 ? withoutRecomputed(value, members) : value;
    if (kind !== 'member') meaning[`${kind} ${id}`] = [kept];
    // The engine prefers a field's former key.
    else if (id !== field || !(field in meaning) || field === '__type__') meaning[field] = kept;
  }
  return meaning;
}

/** Whether saving `before` again may give `after`. */
export function isSavedAgain(before: Value, after: Value): boolean {
  if (Array.isArray(before) && Array.isArray(after))
    return before.length === after.length && before.every((item, index) => isSavedAgain(item, after[index]));
  if (!isFields(before) || !isFields(after) || before.__uuid__ || before.__type__ !== after.__type__)
    return sameValue(before, after, { tolerance: EDITOR_TOLERANCE });
  const [was, is] = [withoutExposure(before), withoutExposure(after)] as [Fields, Fields];
  const declared = engineClass(String(was.__type__))?.fields;
  return Object.keys({ ...was, ...is }).every((key) => {
    if (BOOKKEEPING.get(was.__type__)?.includes(key)) return true;
    // A newer engine drops the fields that it no longer has, and writes out those that are new.
    if (declared && !declared[key] && is[key] === undefined && !key.includes(' ')) return true;
    const [old, now] = [was[key], is[key]].map((value) =>
      value === undefined ? declared?.[key]?.default : value,
    );
    return isSavedAgain(old, now);
  });
}
