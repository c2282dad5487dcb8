// What makes the reply to a wide write short. The whole lists stay to be had, by the manifest's cursor.
import { isDeepStrictEqual } from 'node:util';
import type { Change } from '@cocos-mcp/contract';
import { type Group, groupsOf } from '../lists';

/** Fewer are shown one by one. */
const GROUP_SIZE = 4;
/** A list of more characters is wide. */
const WIDE = { changes: 4000, warnings: 2000, value: 400 };

function summarised<Item>(
  items: Item[],
  room: number,
  keyOf: (item: Item) => string,
  summary: (group: Group<Item>) => Item,
): Item[] {
  if (items.length < GROUP_SIZE || JSON.stringify(items).length <= room) return items;
  return groupsOf(items, keyOf).flatMap((group) => (group.length < GROUP_SIZE ? group : [summary(group)]));
}

/** Changes of one kind to one property become one entry, with the fields that all of them share. */
export function groupedChanges(changes: Change[]): Change[] {
  const keyOf = ({ kind, component, property }: Change): string => [kind, component, property].join();
  return summarised(changes, WIDE.changes, keyOf, (group) => {
    const shared = Object.entries(group[0]).filter(([field, value]) =>
      group.every((other) => isDeepStrictEqual(other[field as keyof Change], value)),
    );
    const assets = new Set(group.map(({ asset }) => asset)).size;
    return { ...(Object.fromEntries(shared) as Change), count: group.length, ...(assets > 1 && { assets }) };
  });
}

/** Warnings are alike when they are of one kind and end in the same advice, whatever it names. */
export function groupedWarnings(warnings: string[]): string[] {
  const keyOf = (text: string): string => {
    const words = text.slice(text.lastIndexOf('. ') + 1).split(/"[^"]*"|\s/);
    return [/^\w+(?= in db:)|\(\w+\)\./.exec(text), ...words.filter((word) => /^[^\d/]+$/.test(word))].join();
  };
  return summarised(
    warnings,
    WIDE.warnings,
    keyOf,
    (group) => `${group[0]} (${group.length - 1} more like it)`,
  );
}

/** Leaves out the items that a long list starts and ends with, before as after. */
export function withChangedPart(change: Change): Change {
  const { before, after } = change;
  if (!Array.isArray(before) || !Array.isArray(after) || JSON.stringify(after).length <= WIDE.value)
    return change;
  const shorter = Math.min(before.length, after.length);
  let [from, kept] = [0, 0];
  while (from < shorter && isDeepStrictEqual(before[from], after[from])) from++;
  while (from + kept < shorter && isDeepStrictEqual(before.at(-1 - kept), after.at(-1 - kept))) kept++;
  if (from + kept < GROUP_SIZE) return change;
  // No list, so that nobody sets it back for the whole.
  const partOf = (list: unknown[]): unknown => ({
    from,
    items: list.slice(from, list.length - kept),
    of: list.length,
  });
  return { ...change, before: partOf(before), after: partOf(after) };
}
