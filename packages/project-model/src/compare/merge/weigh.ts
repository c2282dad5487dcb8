import type { Recomputed } from '../../components/behaviour';
import type { SceneObject, Value } from '../../tree/objects';
import { mapReferences, valueAt } from '../../tree/values';
import { type Entry, sameEntries } from './entries';
import { isSavedAgain, meaningOf } from './meaning';
import { type Choice, opposite, type Side, type Three } from './sides';

/** What holds the entries that are being merged. */
export interface Holder {
  type: Value;
  /** The node or component that it is, or is a value of. */
  object?: SceneObject;
  path: string[];
  /** False for what both sides added. A side that has a default there may have chosen it. */
  hasBase: boolean;
  recomputed(side: Side): Recomputed;
  /** Whether a side still has the node or component with this key. */
  exists(side: Side, key: string): boolean;
}

/** What a side did to a property. The heavier side wins. */
const WEIGHT = { lostItsTarget: -1, nothing: 0, savedAgain: 1, changed: 2 };

function weightOf(holder: Holder, entries: Three<Entry[]>, side: Choice): number {
  const { base, [side]: own } = entries;
  if (sameEntries(base, own)) return WEIGHT.nothing;
  const alive = (target: SceneObject): Value => (holder.exists(side, target.key) ? target : null);
  const left = base
    .map((entry) => ({ ...entry, value: mapReferences(entry.value, alive) }))
    .filter(({ kind, value }) => kind !== 'reference' || value !== null);
  if (sameEntries(left, own)) return WEIGHT.lostItsTarget;
  const type = holder.hasBase ? holder.type : undefined;
  const [before, after] = [left, own].map((each) => meaningOf(type, each, holder.recomputed(side)));
  return isSavedAgain(before, after) ? WEIGHT.savedAgain : WEIGHT.changed;
}

/** A side that stops a Widget, Layout or Label from working out a value has chosen the one that it saved. */
function hasTakenOver(holder: Holder, entries: Three<Entry[]>, side: Choice): boolean {
  const [own, other] = [entries[side][0], entries[opposite(side)][0]];
  if (!own || !other) return false;
  const [was, is] = [holder.recomputed('base')[own.field], holder.recomputed(side)[own.field]];
  const freed = Array.isArray(was) ? was.filter((member) => !(Array.isArray(is) && is.includes(member))) : [];
  return freed.some((member) => !isSavedAgain(valueAt(own.value, [member]), valueAt(other.value, [member])));
}

export function isChanged(holder: Holder, entries: Three<Entry[]>, side: Choice): boolean {
  return weightOf(holder, entries, side) === WEIGHT.changed;
}

/** The side whose entries to take. None when both changed them, each in its own way. */
export function winnerOf(holder: Holder, entries: Three<Entry[]>): Side | undefined {
  if (sameEntries(entries.ours, entries.theirs)) return 'ours';
  const weigh = (side: Choice): number =>
    hasTakenOver(holder, entries, side) ? WEIGHT.changed : weightOf(holder, entries, side);
  const [ours, theirs] = [weigh('ours'), weigh('theirs')];
  if (ours !== theirs) return ours > theirs ? 'ours' : 'theirs';
  // Whichever targets are gone in the end become null by themselves.
  if (ours === WEIGHT.lostItsTarget) return 'base';
  if (ours !== WEIGHT.changed) return 'ours';
  const agree = (from: Choice, to: Choice): boolean => {
    const [a, b] = [from, to].map((side) => meaningOf(holder.type, entries[side], holder.recomputed(from)));
    return isSavedAgain(a, b);
  };
  return agree('ours', 'theirs') && agree('theirs', 'ours') ? 'ours' : undefined;
}
