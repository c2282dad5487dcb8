import { engineClass } from '../../classes/engine';
import type { Json, JsonObject } from '../../json';
import { CLICK_EVENT } from '../../tree/events';
import { type Fields, isFields, type Value } from '../../tree/objects';
import { rangeShapeOf } from '../../tree/ranges';
import { formerKeysOf, outsiderOf, type Scope } from '../../tree/scope';
import { sameValue } from '../values';
import { ofEach, type Three } from './sides';

/** One thing that an object or a list says: the unit that a merge takes from one side. */
export interface Entry {
  /** An `override` sets a value inside an instance, and a `reference` is a target override. */
  kind: 'member' | 'item' | 'override' | 'reference';
  /** Finds it in the other versions of its holder. */
  id: string;
  /** The saved field that it sets, by its current name. */
  field: string;
  /** Entries that store one property between them are compared and taken together. */
  property: string;
  /** Which part of the field. */
  path: string[];
  saved: Json | undefined;
  value: Value;
  /** To the record of an override or a reference. */
  link?: Json;
}

/** A node saves its rotation twice. */
export function propertyOf(type: Json | undefined, field: string): string {
  return type === 'cc.Node' && field === '_lrot' ? '_euler' : field;
}

export function membersOf(scope: Scope, object: JsonObject | undefined): Entry[] {
  const formerKeys = formerKeysOf(object?.__type__);
  return Object.entries(object ?? {}).map(([id, saved]) => {
    const field = formerKeys.find(([, former]) => former === id)?.[0] ?? id;
    const property = propertyOf(object?.__type__, field);
    return { kind: 'member', id, field, property, path: [], saved, value: scope.resolve(saved) };
  });
}

/** Tells repeats apart by their count. */
export function uniqueIds(): (id: string) => string {
  const counts = new Map<string, number>();
  return (id) => {
    const count = counts.get(id) ?? 0;
    counts.set(id, count + 1);
    return count === 0 ? id : `${id}\0${count}`;
  };
}

/** A member that is null says what an absent one does. An override or an item that is null says something. */
export function sameEntries(a: readonly Entry[], b: readonly Entry[]): boolean {
  if (a.length + b.length === 0) return true;
  const within = (entries: readonly Entry[], others: readonly Entry[]): boolean =>
    entries.every(({ kind, id, value }, index) => {
      const twin = others[index]?.id === id ? others[index] : others.find((other) => other.id === id);
      return (twin !== undefined || kind === 'member') && sameValue(value, twin?.value);
    });
  const isAligned = a.length === b.length && a.every(({ id }, index) => id === b[index]?.id);
  return within(a, b) && (isAligned || within(b, a));
}

/** Half of one side's vector, colour, handler or curve with half of the other's is a value that nobody chose. */
export function isDivisible(value: Value): value is Fields {
  if (!isFields(value) || value.__uuid__ || value._times || outsiderOf(value)) return false;
  return (
    value.__type__ !== CLICK_EVENT && !rangeShapeOf(value) && !engineClass(String(value.__type__))?.inline
  );
}

export function byProperty(lists: Three<readonly Entry[]>): Three<Entry[]>[] {
  const groups = new Map<string, Three<Entry[]>>();
  ofEach((side) => {
    for (const entry of lists[side]) {
      const group = groups.get(entry.property) ?? ofEach((): Entry[] => []);
      groups.set(entry.property, group);
      group[side].push(entry);
    }
  });
  return [...groups.values()];
}
