export type Bag = Record<string, unknown>;

export function isBag(value: unknown): value is Bag {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(start: unknown, path: readonly string[]): unknown {
  let value = start;
  for (const key of path)
    value = typeof value === 'object' && value !== null ? (value as Bag)[key] : undefined;
  return value;
}
