import type { Recomputed } from '../../components/behaviour';
import { indexOf, listOf } from '../../documents/document';
import type { Json, JsonObject } from '../../json';
import { isFields, type Value } from '../../tree/objects';
import type { Scope } from '../../tree/scope';
import { sameValue } from '../values';
import type { Conflicts } from './conflicts';
import {
  byProperty,
  type Entry,
  isDivisible,
  membersOf,
  propertyOf,
  sameEntries,
  uniqueIds,
} from './entries';
import { mergeOrder } from './order';
import type { Result } from './result';
import { CHOICES, type Choice, ofEach, type Side, type Three } from './sides';
import { type Holder, isChanged, winnerOf } from './weigh';

/** An entry of the result: one side's, perhaps with a value that was merged from both. */
export interface Taken {
  side: Side;
  entry: Entry;
  merged?: Json;
}

/** What a kind of file knows of its own values. */
export interface ValueRules {
  /** In a nested object. */
  recomputed?: Recomputed;
  /** By field: what identifies an item of that list. */
  itemKeys?: ReadonlyMap<string, (item: Value, index: number) => unknown>;
}

/** A list's `length` bears on all its items. */
function overlap(a: Entry, b: Entry): boolean {
  const [first, second] = [a, b].map(({ path }) => (path.at(-1) === 'length' ? path.slice(0, -1) : path));
  return (first as string[]).every((step, index) => (second?.[index] ?? step) === step);
}

/** How many members two items share. */
function likeness(a: Value, b: Value): number {
  if (!isDivisible(a) || !isDivisible(b)) return Number(a !== null && sameValue(a, b));
  return Object.keys(a).filter((key) => sameValue(a[key], b[key])).length;
}

/** Whether each item of a list is where it was, so that its position tells which it is. A moved one may be edited too. */
function keepsPositions(base: Value[], list: Value[]): boolean {
  const hasMoved = (item: Value, index: number): boolean => {
    if (sameValue(item, list[index])) return false;
    const own = likeness(item, list[index]);
    return base.some((other) => likeness(other, list[index]) > own);
  };
  return list.length >= base.length && !base.some(hasMoved);
}

/** Merges the values of objects, key by key and as deep as both sides changed them. */
export class ValueMerger {
  /** Objects can contain themselves. */
  private readonly open = new Set<JsonObject | undefined>();

  constructor(
    private readonly scopes: Three<Scope>,
    private readonly result: Result,
    private readonly conflicts: Conflicts,
    private readonly rules: ValueRules = {},
  ) {}

  /** In the order of both sides. */
  entries(holder: Holder, lists: Three<readonly Entry[]>): Taken[] {
    const taken = byProperty(lists).flatMap((entries) => this.property(holder, entries));
    const byId = new Map(taken.map((each) => [each.entry.id, each]));
    const ids = ofEach((side) => lists[side].map(({ id }) => id));
    // The order of an object's keys means nothing, so ours stays.
    if (lists.theirs[0]?.kind === 'member') ids.base = ids.theirs.filter((id) => ids.ours.includes(id));
    return mergeOrder(ids, [...byId.keys()]).map((id) => byId.get(id) as Taken);
  }

  saved({ side, entry, merged }: Taken): Json | undefined {
    return merged ?? this.result.take(side, entry.saved);
  }

  /** The object that the members among these make. It is `ours` itself when they are all its own. */
  objectOf(taken: Taken[], ours?: JsonObject): JsonObject {
    const members = taken.flatMap((each) =>
      each.entry.kind === 'member' ? [[each.entry.id, this.saved(each)] as const] : [],
    );
    const isOurs = ours && members.length === Object.keys(ours).length;
    return isOurs && members.every(([key, value]) => ours[key] === value)
      ? ours
      : Object.fromEntries(members);
  }

  object(holder: Holder, objects: Three<JsonObject | undefined>): JsonObject {
    const members = ofEach((side) => membersOf(this.scopes[side], objects[side]));
    return this.objectOf(this.entries(holder, members), objects.ours);
  }

  private property(holder: Holder, entries: Three<Entry[]>): Taken[] {
    const all = (side: Side, from: Three<Entry[]>): Taken[] => from[side].map((entry) => ({ side, entry }));
    const winner = winnerOf(holder, entries);
    if (winner) return all(winner, entries);
    const ids = new Set([...entries.base, ...entries.ours, ...entries.theirs].map(({ id }) => id));
    const singles = [...ids].map((id) => ofEach((side) => entries[side].filter((entry) => entry.id === id)));
    const contested = singles.filter(({ ours, theirs }) => !sameEntries(ours, theirs));
    const changedBy = (side: Choice): Entry[] =>
      contested.flatMap((one) => (isChanged(holder, one, side) ? (one[side][0] ?? one.base[0] ?? []) : []));
    const theirs = changedBy('theirs');
    if (changedBy('ours').some((a) => theirs.some((b) => a.id !== b.id && overlap(a, b))))
      return all(this.conflict(holder, entries), entries);
    return singles.flatMap((one) => {
      const side = winnerOf(holder, one);
      const merged = side ? undefined : this.inside(holder, one);
      if (merged !== undefined) return { side: 'ours', entry: one.ours[0] as Entry, merged };
      return all(side ?? this.conflict(holder, one), one);
    });
  }

  /** Undefined for values that can only be taken whole. */
  private inside(outer: Holder, one: Three<Entry[]>): Json | undefined {
    const [entry] = one.ours;
    if (!entry || one.theirs.length === 0) return undefined;
    const { base, ours, theirs } = ofEach((side) => one[side][0]?.value);
    const saved = ofEach((side) => one[side][0]?.saved);
    const holder: Holder = {
      ...outer,
      type: isFields(ours) ? ours.__type__ : undefined,
      path: [...outer.path, entry.field, ...entry.path],
      recomputed: () => this.rules.recomputed ?? {},
    };
    if (Array.isArray(ours) && Array.isArray(theirs))
      return this.list(holder, saved, { base: Array.isArray(base) ? base : [], ours, theirs });
    if (!isDivisible(ours) || !isDivisible(theirs) || ours.__type__ !== theirs.__type__) return undefined;
    const objects = ofEach((side) => this.scopes[side].list.follow(saved[side]));
    if (this.open.has(objects.ours)) return undefined;
    if (!isFields(base) || base.__type__ !== ours.__type__) objects.base = undefined;
    // What a newer Creator adds to an object starts from its defaults.
    holder.hasBase &&= objects.base !== undefined || one.base.length === 0;
    this.open.add(objects.ours);
    const merged = this.object(holder, objects);
    this.open.delete(objects.ours);
    return indexOf(saved.ours) === undefined ? merged : this.result.addLinked(merged);
  }

  private list(holder: Holder, saved: Three<Json | undefined>, values: Three<Value[]>): Json | undefined {
    const keyOf = this.rules.itemKeys?.get(holder.path.at(-1) as string);
    if (!keyOf) {
      const [ours = [], theirs = []] = CHOICES.map((side) => values[side].slice(values.base.length));
      // Scripts may depend on an item's index, and both sides' new items want the same one.
      if (ours.length > 0 && theirs.length > 0 && !sameValue(ours, theirs)) return undefined;
      if (!CHOICES.every((side) => keepsPositions(values.base, values[side]))) return undefined;
    }
    const items = ofEach((side) => {
      const unique = uniqueIds();
      return values[side].map((value, index): Entry => {
        const id = unique(String(keyOf ? keyOf(value, index) : index));
        return {
          kind: 'item',
          id,
          field: id,
          property: id,
          path: [],
          saved: listOf(saved[side])[index],
          value,
        };
      });
    });
    return this.entries(holder, items).map((each) => this.saved(each) ?? null);
  }

  private conflict({ object, path }: Holder, entries: Three<Entry[]>): Side {
    const all = [...entries.ours, ...entries.theirs, ...entries.base];
    const [first] = all as [Entry];
    const isOne = all.every((entry) => entry.path.join() === first.path.join());
    const field = propertyOf('cc.Node', first.field);
    const values = ofEach((side) => {
      const own = entries[side];
      if (!isOne && own.length > 0)
        return Object.fromEntries(own.map((entry) => [entry.path.join('.') || 'all', entry.value]));
      // A reference wins over the value that is stored beside it.
      const shown =
        own.find(({ kind }) => kind === 'reference') ?? own.findLast((entry) => entry.field === field);
      return (shown ?? own[0])?.value;
    });
    const steps = [...path, field, ...(isOne ? first.path : [])];
    return this.conflicts.raise({ kind: 'value', object, path: steps, values });
  }
}
