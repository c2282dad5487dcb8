import { Failure } from './failure';

export type Fields = Record<string, unknown>;

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

interface PlainOptions {
  simplify?(value: object): unknown;
  /** Rounds numbers, and cuts deep objects and long lists, saying so. */
  brief?: boolean;
  /** Rounds numbers only. */
  round?: boolean;
}

const MAX_VALUES = 50_000;
const BRIEF_DEPTH = 3;
const BRIEF_ITEMS = 20;

export function round(value: number): number {
  // Adding zero turns -0 into 0.
  return Number(value.toFixed(4)) + 0;
}

/** Any value of a game as JSON, with nothing silently lost: NaN, cycles, maps and sets all show. */
export function plain(root: unknown, options: PlainOptions = {}): unknown {
  const parents: object[] = [];
  let count = 0;

  function convert(value: unknown): unknown {
    if (++count > MAX_VALUES)
      throw new Failure('LIMIT_EXCEEDED', `The result holds over ${MAX_VALUES} values.`);
    if (typeof value === 'number') {
      if (!Number.isFinite(value)) return String(value);
      return options.brief || options.round ? round(value) : value;
    }
    if (typeof value === 'bigint' || typeof value === 'symbol') return String(value);
    if (!isObject(value)) return typeof value === 'function' ? undefined : value;
    if (parents.includes(value)) return '[circular]';
    const simple = options.simplify?.(value);
    if (simple !== undefined) return convert(simple);
    if (options.brief && parents.length >= BRIEF_DEPTH) return '…';
    parents.push(value);
    const result = convertObject(value);
    parents.pop();
    return result;
  }

  function convertObject(value: Fields): unknown {
    if (value instanceof Error) return String(value);
    if (typeof value.toJSON === 'function') return convert(value.toJSON());
    const isList =
      Array.isArray(value) || value instanceof Set || value instanceof Map || ArrayBuffer.isView(value);
    const items = isList ? Array.from(value as unknown as Iterable<unknown>) : Object.keys(value);
    const more = options.brief ? items.splice(BRIEF_ITEMS).length : 0;
    if (isList) return items.map((item) => convert(item) ?? null).concat(more ? [`… ${more} more`] : []);
    const fields: Fields = Object.create(null);
    for (const key of items as string[]) fields[key] = convert(value[key]);
    if (more) fields['…'] = `${more} more`;
    return fields;
  }

  return convert(root);
}

/** Deep equality of JSON values, with a tolerance for numbers. */
export function same(a: unknown, b: unknown, within: number = 0): boolean {
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) <= within;
  if (!isObject(a) || !isObject(b)) return a === b;
  const keys = Object.keys(a).filter((key) => a[key] !== undefined);
  return (
    Array.isArray(a) === Array.isArray(b) &&
    keys.length === Object.keys(b).filter((key) => b[key] !== undefined).length &&
    keys.every((key) => same(a[key], b[key], within))
  );
}

/** The names of an object's fields and accessors, inherited ones included. */
export function propertyNames(value: object): string[] {
  const names: string[] = [];
  for (let level = value; level && level !== Object.prototype; level = Object.getPrototypeOf(level)) {
    for (const name of Object.getOwnPropertyNames(level)) {
      const { value: member, configurable } = Object.getOwnPropertyDescriptor(
        level,
        name,
      ) as PropertyDescriptor;
      // The engine's deprecated aliases are the ones that are not configurable.
      if (typeof member !== 'function' && (configurable || level === value)) names.push(name);
    }
  }
  return names;
}

export function unknownProperty(owner: string, name: string, value: object): Failure {
  return new Failure('UNKNOWN_PROPERTY', `${owner} has no property "${name}".`, 'game_query get').among(
    name,
    () => propertyNames(value).filter((known) => known[0] !== '_'),
  );
}

/** Follows a path of property names. Past a null there is nothing; a wrong name is a failure. */
export function follow(root: unknown, path: string[], owner: string): unknown {
  let value = root;
  for (const name of path) {
    if (value === null || value === undefined) return undefined;
    const fields: Fields = Object(value);
    if (!(name in fields)) throw unknownProperty(owner, name, fields);
    value = fields[name];
  }
  return value;
}

/** Undefined for an empty list, which JSON then leaves out. */
export function nonEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}
