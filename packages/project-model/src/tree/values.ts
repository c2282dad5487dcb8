import { type Fields, isFields, SceneObject, type Value } from './objects';

/** Whether two references, perhaps from two versions of a document, mean the same object. */
export type SameObject = (a: SceneObject, b: SceneObject) => boolean;

const sameKey: SameObject = (a, b) => a.key === b.key;

function present(value: Value): Value {
  return value === undefined || (value instanceof SceneObject && value.removed) ? null : value;
}

/** Equal in meaning: absent is null, and an asset is its uuid. Numbers may differ by `tolerance`. */
export function sameValue(
  left: Value,
  right: Value,
  same: SameObject = sameKey,
  tolerance: number = 0,
): boolean {
  if (left === right) return true;
  const a = present(left);
  const b = present(right);
  if (typeof a === 'number' && typeof b === 'number') {
    return Math.abs(a - b) <= tolerance * Math.max(1, Math.abs(a));
  }
  if (a instanceof SceneObject) return b instanceof SceneObject && same(a, b);
  if (Array.isArray(a)) {
    return (
      Array.isArray(b) &&
      a.length === b.length &&
      a.every((item, i) => sameValue(item, b[i], same, tolerance))
    );
  }
  if (!isFields(a) || !isFields(b)) return a === b;
  if (a.__uuid__ !== undefined) return a.__uuid__ === b.__uuid__;
  for (const key in a) if (!sameValue(a[key], b[key], same, tolerance)) return false;
  for (const key in b) if (!(key in a) && present(b[key]) !== null) return false;
  return true;
}

/** Visits each node, component and asset that a value refers to. `path` is reused: copy it to keep it. */
export function forEachReference(
  value: Value,
  visit: (target: SceneObject | string, path: readonly string[]) => void,
  path: string[] = [],
): void {
  if (typeof value !== 'object' || value === null) return;
  if (value instanceof SceneObject) {
    visit(value, path);
    return;
  }
  const members = value as Fields;
  if (typeof members.__uuid__ === 'string') {
    visit(members.__uuid__, path);
    return;
  }
  for (const key in members) {
    if (typeof members[key] !== 'object') continue;
    path.push(key);
    forEachReference(members[key], visit, path);
    path.pop();
  }
}

/** The value with its node and component references replaced; parts without a change are shared. */
export function mapReferences(value: Value, replace: (target: SceneObject) => Value): Value {
  if (value instanceof SceneObject) return replace(value);
  if (Array.isArray(value)) {
    const items = value.map((item) => mapReferences(item, replace));
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  if (!isFields(value)) return value;
  let result = value;
  for (const key in value) {
    const member = mapReferences(value[key], replace);
    if (member !== value[key]) result = { ...result, [key]: member };
  }
  return result;
}

const MAX_ARRAY_LENGTH = 1_000_000;

/** A copy with one part replaced as an override would: a path that leads nowhere changes nothing. */
export function withValueAt(holder: Value, path: readonly string[], value: Value): Value {
  const [step, ...rest] = path;
  if (step === undefined) return value;
  if (Array.isArray(holder)) {
    if (step === 'length') {
      return Array.from(
        { length: Math.min(Number(value), MAX_ARRAY_LENGTH) },
        (_, index) => holder[index] ?? null,
      );
    }
    const index = Number.parseInt(step, 10);
    return index >= 0 && index < holder.length
      ? holder.with(index, withValueAt(holder[index], rest, value))
      : holder;
  }
  return isFields(holder) ? { ...holder, [step]: withValueAt(holder[step], rest, value) } : holder;
}

export function assetUuidOf(value: Value): string | undefined {
  return isFields(value) && typeof value.__uuid__ === 'string' ? value.__uuid__ : undefined;
}

export function valueAt(holder: Value, path: readonly string[]): Value {
  return path.reduce<Value>(
    (value, step) => (isFields(value) || Array.isArray(value) ? (value as Fields)[step] : undefined),
    holder,
  );
}
