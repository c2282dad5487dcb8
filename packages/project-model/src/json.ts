export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** What lies under these keys, if every step is an object. */
export function jsonAt(value: Json | undefined, ...keys: string[]): Json | undefined {
  return keys.reduce((current, key) => (isJsonObject(current) ? current[key] : undefined), value);
}

/** A copy with `value` under these keys. Objects on the way are made where they are missing. */
export function withJsonAt(root: Json | undefined, [key, ...rest]: string[], value: Json): Json {
  if (key === undefined) return value;
  const object = isJsonObject(root) ? root : {};
  return { ...object, [key]: withJsonAt(object[key], rest, value) };
}

/** A copy with each value under its dotted key, such as `general.designResolution`. */
export function withDottedValues(root: Json, values: Record<string, Json>): Json {
  return Object.entries(values).reduce((all, [key, value]) => withJsonAt(all, key.split('.'), value), root);
}

export function nonEmptyText(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}
