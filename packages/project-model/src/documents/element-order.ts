import type { Json, JsonObject } from '../json';

/** Visits each `{"__id__": n}` in a value, in written order. */
export function forEachLink(value: Json | undefined, visit: (index: number) => void): void {
  if (typeof value !== 'object' || value === null) return;
  if (Array.isArray(value)) for (const item of value) forEachLink(item, visit);
  else if (typeof value.__id__ === 'number') visit(value.__id__);
  else for (const key in value) forEachLink(value[key], visit);
}

/** The value with each link replaced; parts without a change are shared. */
export function mapLinks(value: Json, replace: (index: number) => number | null): Json {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) {
    const items = value.map((item) => mapLinks(item, replace));
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  if (typeof value.__id__ === 'number') {
    const index = replace(value.__id__);
    if (index === value.__id__) return value;
    return index === null ? null : { __id__: index };
  }
  let result = value;
  for (const key in value) {
    const member = value[key];
    if (typeof member !== 'object' || member === null) continue;
    const mapped = mapLinks(member, replace);
    if (mapped === member) continue;
    if (result === value) result = { ...value };
    result[key] = mapped;
  }
  return result;
}

/** The order in which the editor saves: depth-first from the roots, each element where it is first met. */
export function editorOrder(
  elements: readonly JsonObject[],
  roots: readonly number[] = [0],
  skipped: Iterable<number> = [],
): number[] {
  const seen = new Uint8Array(elements.length);
  for (const index of skipped) seen[index] = 1;
  const order: number[] = [];
  // A chain of references can be longer than the call stack.
  const pending = roots.toReversed();
  const links: number[] = [];
  const collect = (index: number): void => void links.push(index);
  for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
    if (seen[index] !== 0) continue;
    seen[index] = 1;
    order.push(index);
    forEachLink(elements[index], collect);
    while (links.length > 0) pending.push(links.pop() as number);
  }
  return order;
}

/** The elements of `order`, with their links following. A link to any other is saved as null, as the editor does. */
export function renumbered(elements: readonly JsonObject[], order: readonly number[]): JsonObject[] {
  const places = new Int32Array(elements.length).fill(-1);
  order.forEach((index, place) => {
    places[index] = place;
  });
  const placeOf = (index: number): number | null =>
    (places[index] ?? -1) < 0 ? null : (places[index] as number);
  return order.map((index) => mapLinks(elements[index] as JsonObject, placeOf) as JsonObject);
}
