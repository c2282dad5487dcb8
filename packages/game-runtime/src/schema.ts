// Validator libraries either generate code, which mini-game platforms forbid, or need a global URL as they
// load, which those platforms lack. Any of them would also take half of the runtime's size.
import { type Fields, isObject, same } from './values';

interface Keywords {
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  pattern?: string;
  multipleOf?: number;
  uniqueItems?: boolean;
  items?: Schema | Schema[];
  prefixItems?: Schema[];
  additionalItems?: Schema;
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  additionalProperties?: Schema;
  required?: string[];
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  [limit: string]: unknown;
}
export type Schema = Keywords | boolean;

const UNSUPPORTED = /^(\$(dynamic|recursive)?[rR]ef|if|contains|propertyNames|depend|unevaluated)/;

/** A keyword that `findMismatch` would overlook, letting bad input through. */
export function findUnsupported(schema: unknown): string | undefined {
  if (!isObject(schema)) return undefined;
  const { properties = {}, patternProperties = {}, ...rest } = schema as Keywords;
  const inner = [
    'items',
    'prefixItems',
    'additionalItems',
    'additionalProperties',
    'allOf',
    'anyOf',
    'oneOf',
    'not',
  ]
    .flatMap((keyword) => rest[keyword])
    .concat(Object.values(properties), Object.values(patternProperties));
  return (
    Object.keys(rest).find((keyword) => UNSUPPORTED.test(keyword)) ?? inner.map(findUnsupported).find(Boolean)
  );
}

function typeOf(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

/** The first way in which a value breaks a schema, as a sentence. */
export function findMismatch(value: unknown, schema: Schema | undefined, at: string): string | undefined {
  if (!isObject(schema)) return schema === false ? `${at} is not allowed` : undefined;
  const broken = brokenRule(value, schema);
  if (broken) return `${at} must ${broken}, but is ${JSON.stringify(value).slice(0, 100)}`;
  const inner = Array.isArray(value)
    ? itemMismatches(value, schema, at)
    : isObject(value)
      ? fieldMismatches(value, schema, at)
      : [];
  return inner.concat((schema.allOf ?? []).map((part) => findMismatch(value, part, at))).find(Boolean);
}

function brokenRule(value: unknown, schema: Keywords): string | undefined {
  const json = JSON.stringify;
  const types = [schema.type ?? []].flat();
  const fits = (type: string): boolean =>
    type === 'integer' ? Number.isInteger(value) : type === typeOf(value);
  const matching = (parts: Schema[]): number => parts.filter((part) => !findMismatch(value, part, '')).length;
  if (types.length > 0 && !types.some(fits)) return `be of type ${types.join(' or ')}`;
  if ('const' in schema && !same(value, schema.const)) return `be ${json(schema.const)}`;
  if (schema.enum?.every((option) => !same(value, option))) return `be one of ${json(schema.enum)}`;
  if (schema.anyOf && matching(schema.anyOf) === 0) return `match one of ${json(schema.anyOf)}`;
  if (schema.oneOf && matching(schema.oneOf) !== 1) return `match exactly one of ${json(schema.oneOf)}`;
  if (schema.not !== undefined && matching([schema.not])) return `not match ${json(schema.not)}`;

  const outside = (size: number, least: string, most: string): string | undefined => {
    const limit =
      size < (schema[least] as number) ? least : size > (schema[most] as number) ? most : undefined;
    return limit && `keep to ${limit} ${schema[limit]}`;
  };
  if (typeof value === 'number') {
    if (value <= (schema.exclusiveMinimum as number)) return `be above ${schema.exclusiveMinimum}`;
    if (value >= (schema.exclusiveMaximum as number)) return `be below ${schema.exclusiveMaximum}`;
    const times = value / (schema.multipleOf ?? Number.NaN);
    if (Math.abs(times - Math.round(times)) > 1e-9) return `be a multiple of ${schema.multipleOf}`;
    return outside(value, 'minimum', 'maximum');
  }
  if (typeof value === 'string') {
    if (schema.pattern && !new RegExp(schema.pattern, 'u').test(value)) return `match /${schema.pattern}/`;
    return outside(Array.from(value).length, 'minLength', 'maxLength');
  }
  if (Array.isArray(value)) {
    const repeats = (item: unknown, index: number): boolean =>
      value.findIndex((other) => same(item, other)) < index;
    if (schema.uniqueItems && value.some(repeats)) return 'have no item twice';
    return outside(value.length, 'minItems', 'maxItems');
  }
  return isObject(value) ? outside(Object.keys(value).length, 'minProperties', 'maxProperties') : undefined;
}

function itemMismatches(items: unknown[], schema: Keywords, at: string): (string | undefined)[] {
  const [first, rest] = Array.isArray(schema.items)
    ? [schema.items, schema.additionalItems]
    : [schema.prefixItems ?? [], schema.items];
  return items.map((item, index) => findMismatch(item, first[index] ?? rest, `${at}[${index}]`));
}

function fieldMismatches(fields: Fields, schema: Keywords, at: string): (string | undefined)[] {
  const names = Object.keys(fields);
  const missing = (schema.required ?? []).filter((name) => !names.includes(name));
  const wrong = names.flatMap((name) => {
    const rules = Object.entries(schema.properties ?? {})
      .filter(([known]) => known === name)
      .concat(
        Object.entries(schema.patternProperties ?? {}).filter(([key]) => new RegExp(key, 'u').test(name)),
      )
      .map(([, rule]) => rule);
    return (rules.length > 0 ? rules : [schema.additionalProperties]).map((rule) =>
      findMismatch(fields[name], rule, `${at}.${name}`),
    );
  });
  return missing.map((name): string | undefined => `${at}.${name} is missing`).concat(wrong);
}

/** Fills in the `default` of each field that was left out. */
export function fillDefaults(value: unknown, schema: Schema | undefined): void {
  if (!isObject(schema) || !isObject(value)) return;
  if (Array.isArray(value)) {
    for (const item of value) fillDefaults(item, schema.items as Schema);
    return;
  }
  for (const [name, rule] of Object.entries(schema.properties ?? {})) {
    if (value[name] === undefined && isObject(rule) && 'default' in rule) {
      value[name] = JSON.parse(JSON.stringify(rule.default));
    }
    fillDefaults(value[name], rule);
  }
}
