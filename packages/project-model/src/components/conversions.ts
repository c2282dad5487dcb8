import type { ValueType } from '../classes/types';
import type { Fields, Value } from '../tree/objects';

/** How a property maps to saved fields. */
export interface Conversion {
  /** The saved fields that hold it. */
  fields: string[];
  /** Not a property of the editor's own: it is set through the shown properties that share its fields. */
  alias?: boolean;
  /** Set after the object's other properties, since its meaning depends on them. */
  late?: boolean;
  /** The property that stores it, where Creator may not take a message for this one. */
  sentAs?: string;
  /** Whether another property already says it: roughly, or `exactly`. It is shown where none does. */
  implied?(fields: Fields, exactly: boolean): boolean;
  max?: number;
  get(fields: Fields): Value;
  /** The fields to change. */
  set(fields: Fields, value: Value): Fields;
}

export type TypedConversion = Conversion & { type: ValueType };

export function alias(type: string, conversion: Conversion, array: boolean = false): TypedConversion {
  return { ...conversion, type: { type, array }, alias: true };
}

export function plainField(field: string): Conversion {
  return { fields: [field], get: (fields) => fields[field], set: (_, value) => ({ [field]: value }) };
}

/** A property that is one item of a list; a shorter list is filled with nulls. */
export function itemOf(field: string, index: number): Conversion {
  const items = (fields: Fields): Value[] => (Array.isArray(fields[field]) ? fields[field] : []);
  return {
    fields: [field],
    get: (fields) => items(fields)[index] ?? null,
    set: (fields, value) => ({
      [field]: Array.from({ length: Math.max(items(fields).length, index + 1) }, (_, place) =>
        place === index ? value : (items(fields)[place] ?? null),
      ),
    }),
  };
}

export function converted(
  field: string,
  show: (saved: Value) => Value,
  save: (shown: Value) => Value,
): Conversion {
  return {
    fields: [field],
    get: (fields) => show(fields[field]),
    set: (_, value) => ({ [field]: save(value) }),
  };
}

/** A property that also changes other fields. */
export function withEffect(field: string, effect: (value: Value, fields: Fields) => Fields): Conversion {
  return { ...plainField(field), set: (fields, value) => ({ [field]: value, ...effect(value, fields) }) };
}

/** A property that is one member of a field's value. */
export function memberOf(field: string, member: string): Conversion {
  return {
    fields: [field],
    get: (fields) => (fields[field] as Fields | undefined)?.[member],
    set: (fields, value) => ({ [field]: { ...(fields[field] as Fields), [member]: value } }),
  };
}

export function flag(field: string, bit: number, excluded: number = 0): Conversion {
  return {
    fields: [field],
    get: (fields) => (Number(fields[field] ?? 0) & bit) !== 0,
    set: (fields, on) => ({
      [field]: on ? (Number(fields[field] ?? 0) | bit) & ~excluded : Number(fields[field] ?? 0) & ~bit,
    }),
  };
}
