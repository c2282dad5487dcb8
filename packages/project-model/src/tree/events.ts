import { type Fields, isFields, type Value } from './objects';

export const CLICK_EVENT = 'cc.ClickEvent';

/** Visits each event handler in a value, with the path to it. */
export function forEachEvent(
  value: Value,
  visit: (event: Fields, path: string[]) => void,
  path: string[] = [],
): void {
  if (!isFields(value) && !Array.isArray(value)) return;
  const members = value as Fields;
  if (members.__type__ === CLICK_EVENT) {
    visit(members, [...path]);
    return;
  }
  for (const key in members) {
    if (typeof members[key] !== 'object') continue;
    path.push(key);
    forEachEvent(members[key], visit, path);
    path.pop();
  }
}
