import { didYouMean, isRecord, Refusal } from '@cocos-mcp/contract';
import { type Fields, isFields, type Value } from '@cocos-mcp/project-model/tree';
import { COLOR_MEMBERS } from './value-types';

/** `label` names the property, such as `Label.fontSize`. */
export function wrongValue(label: string, expected: string, given: unknown, hint: string = ''): Refusal {
  const text = JSON.stringify(given) ?? 'nothing';
  return new Refusal(
    'INVALID_VALUE',
    `${label} takes ${expected}, not ${text.length > 80 ? `${text.slice(0, 80)}…` : text}.${hint}`,
  );
}

/** Some clients send every value as a string. */
export function unquoted(input: unknown): unknown {
  if (typeof input !== 'string') return input;
  try {
    return JSON.parse(input);
  } catch {
    return input;
  }
}

export function parseNumber(input: unknown, label: string): number {
  const value = unquoted(input);
  if (typeof value !== 'number' || !Number.isFinite(value)) throw wrongValue(label, 'a number', input);
  return value + 0;
}

export function parseBoolean(input: unknown, label: string): boolean {
  const value = unquoted(input);
  if (typeof value !== 'boolean') throw wrongValue(label, 'true or false', input);
  return value;
}

export function parseString(input: unknown, label: string): string {
  if (typeof input !== 'string') throw wrongValue(label, 'a string', input);
  return input;
}

function memberNamed(name: string, members: Record<string, number>, label: string): number {
  const names = Object.keys(members);
  // Also `resizeHeight` and `Label.Overflow.RESIZE_HEIGHT`.
  const loosely = (text: string): string => text.replace(/^.*\.|[_\s-]/g, '').toLowerCase();
  const alike = names.filter((other) => loosely(other) === loosely(name));
  const found = names.includes(name)
    ? name
    : alike.every((other) => members[other] === members[alike[0] ?? ''])
      ? alike[0]
      : undefined;
  if (found === undefined)
    throw wrongValue(label, `one of ${names.join(', ')}`, name, didYouMean(name, names));
  return members[found] as number;
}

export function parseEnum(
  input: unknown,
  members: Record<string, number>,
  current: Value,
  label: string,
): number {
  const value = typeof input === 'string' && Object.hasOwn(members, input) ? input : unquoted(input);
  if (typeof value === 'string') return memberNamed(value, members, label);
  // The Inspector shows these as a checkbox.
  if (typeof value === 'boolean' && Object.keys(members).join() === 'OFF,ON')
    return members[value ? 'ON' : 'OFF'] as number;
  if (typeof value === 'number' && (value === current || Object.values(members).includes(value)))
    return value;
  throw wrongValue(label, `one of ${Object.keys(members).join(', ')}`, input);
}

export function parseBitmask(input: unknown, members: Record<string, number>, label: string): number {
  const value = unquoted(input);
  if (typeof value === 'number' && Number.isInteger(value)) return value;
  const names = typeof value === 'string' ? value.split('|') : value;
  if (!Array.isArray(names) || !names.every((name) => typeof name === 'string')) {
    throw wrongValue(label, 'a name, a list of names or a mask', input);
  }
  return names.reduce((mask, name) => (mask | memberNamed(name.trim(), members, label)) >>> 0, 0);
}

/** A list, or an object with some of the members. `[x, y]` leaves a 3D vector's z as it is. */
export function parseVector(
  input: unknown,
  type: string,
  members: readonly string[],
  current: Value,
  label: string,
): Fields {
  const value = unquoted(input);
  const shortest = type === 'cc.Vec3' ? 2 : type === 'cc.Color' ? 3 : members.length;
  let given: [string, unknown][] | undefined;
  if (Array.isArray(value) && value.length >= shortest && value.length <= members.length) {
    given = value.map((item, index) => [members[index] as string, item]);
  } else if (isRecord(value)) {
    given = Object.entries(value).filter(([member]) => member !== '__type__');
  }
  if (!given?.length || given.some(([member]) => !members.includes(member))) {
    throw wrongValue(label, `[${members.join(', ')}]`, input);
  }
  const zero = {
    __type__: type,
    ...Object.fromEntries(members.map((member) => [member, member === 'a' ? 255 : 0])),
  };
  const result: Fields = isFields(current) && current.__type__ === type ? { ...current } : zero;
  for (const [member, item] of given) result[member] = parseNumber(item, `${label}.${member}`);
  return result;
}

/** The engine's own `Color.RED` and so on. */
const COLOR_NAMES = new Map(
  Object.entries({
    white: '#ffffff',
    gray: '#7f7f7f',
    black: '#000000',
    transparent: '#00000000',
    red: '#ff0000',
    green: '#00ff00',
    blue: '#0000ff',
    cyan: '#00ffff',
    magenta: '#ff00ff',
    yellow: '#ffff00',
  }),
);

export function parseColor(input: unknown, current: Value, label: string): Fields {
  const expected = '"#rrggbb", "#rrggbbaa" or [r, g, b, a] from 0 to 255';
  const hex =
    typeof input === 'string'
      ? /^#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})$/i.exec(COLOR_NAMES.get(input.toLowerCase()) ?? input)?.[1]
      : undefined;
  const bytes = hex && [...Buffer.from(hex.length <= 4 ? hex.replace(/./g, '$&$&') : hex, 'hex')];
  const value = bytes || unquoted(input);
  if (typeof value !== 'object') throw wrongValue(label, expected, input);
  // Meant as fractions, [1, 0, 0] would pass for an almost black colour.
  const channels = bytes ? [] : Object.values(value ?? {}).filter((part) => typeof part === 'number');
  if (channels.length >= 3 && Math.max(...channels) === 1)
    throw wrongValue(label, expected, input, ' Channels are not fractions.');
  const color = parseVector(
    Array.isArray(value) && value.length === 3 ? [...value, 255] : value,
    'cc.Color',
    COLOR_MEMBERS,
    current,
    label,
  );
  if (COLOR_MEMBERS.some((member) => color[member] !== (Number(color[member]) & 255)))
    throw wrongValue(label, expected, input);
  return color;
}
