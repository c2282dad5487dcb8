import type { Change } from '@cocos-mcp/contract';
import { append } from '@cocos-mcp/project-model';
import { placeText } from '@cocos-mcp/project-model/compare';
import type { Gap } from '@cocos-mcp/project-model/drawing';

export type Group<Item> = [Item, ...Item[]];

/** The first items and a count of the rest. Nothing for an empty list, which a reply then leaves out. */
export function shortList<Item>(items: Item[], most: number = 40): (Item | string)[] | undefined {
  if (items.length === 0) return undefined;
  return items.length > most ? [...items.slice(0, most), `and ${items.length - most} more`] : items;
}

/** The first items, as many as fit in so many characters of JSON. */
export function fitting<Item>(items: Item[], room: number): Item[] {
  let left = room;
  return items.filter((item) => {
    left -= JSON.stringify(item).length + 1;
    return left >= 0;
  });
}

/** Such as `a, b and 3 more`. */
export function listText<Item>(items: Item[], most: number, show: (item: Item) => string = String): string {
  const more = items.length > most ? ` and ${items.length - most} more` : '';
  return items.slice(0, most).map(show).join(', ') + more;
}

/** In the order of their first items. An item with no key is left out. */
export function grouped<Item, Key>(
  items: Item[],
  keyOf: (item: Item) => Key | undefined,
): [Key, Group<Item>][] {
  const groups = new Map<Key, Group<Item>>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) append(groups, key, item);
  }
  return [...groups];
}

/** The same, without the keys. */
export function groupsOf<Item>(items: Item[], keyOf: (item: Item) => unknown): Group<Item>[] {
  return grouped(items, keyOf).map(([, group]) => group);
}

/** As a whole number. */
export function sumOf(values: Iterable<number>): number {
  return Math.round([...values].reduce((sum, value) => sum + value, 0));
}

/** Such as `Terrain: Island, Reef`, one for each sort. */
export function gapTexts(gaps: Gap[], most: number): string[] {
  return grouped(distinct(gaps), ({ what }) => what).map(
    ([what, all]) => `${what}: ${listText(all, most, ({ where }) => where)}`,
  );
}

/** Without the items that repeat another's JSON. */
export function distinct<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

/** Each item once, by its JSON, with how often it is there. The most frequent come first. */
export function tally<Item>(items: Item[]): [Item, number][] {
  const counts = new Map<string, [Item, number]>();
  for (const item of items) {
    const key = JSON.stringify(item);
    counts.set(key, [item, (counts.get(key)?.[1] ?? 0) + 1]);
  }
  return [...counts.values()].sort(([, a], [, b]) => b - a);
}

/** Such as `set Canvas/Title Label.string, deleted Canvas/Tip`. */
export function changesText(changes: Change[]): string {
  return listText(changes, 10, (change) => [change.kind, placeText(change)].filter(Boolean).join(' '));
}

export function urlsOf(items: readonly { url: string }[]): string[] {
  return items.map(({ url }) => url);
}

export function rounded(values: readonly number[]): number[] {
  return values.map((value) => Math.round(value * 10) / 10);
}

/** To a tenth of a millimetre, where a unit is a metre. */
export function roundedTriple(values: readonly number[]): number[] {
  return values.map((value) => Number(value.toFixed(4)) + 0);
}
