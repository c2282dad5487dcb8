import { engineClass } from '../classes/engine';
import { type Fields, isFields, SceneObject, type Value } from './objects';

/** Whether a value is an object that files keep as an element of its own. */
export function isNestedObject(value: Value): value is Fields {
  return isFields(value) && typeof value.__type__ === 'string' && !engineClass(value.__type__)?.inline;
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
