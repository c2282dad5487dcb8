import type { ValueType } from '@cocos-mcp/project-model/classes';
import type { Fields, Value } from '@cocos-mcp/project-model/tree';

/** A property as the Inspector names it, and how it maps to saved fields. */
export interface Accessor {
  name: string;
  type: ValueType;
  /** The saved fields that hold it. */
  fields: string[];
  /** False for a second name of a value that another property shows, and for the engine's bookkeeping. */
  shown: boolean;
  /** Not a property of the editor's own: it is set through the shown properties that share its fields. */
  alias?: boolean;
  /** Set after the object's other properties, since its meaning depends on them. */
  late?: boolean;
  /** Whether another property already says it: roughly, or `exactly`. It is shown where none does. */
  implied?(fields: Fields, exactly: boolean): boolean;
  min?: number;
  max?: number;
  get(fields: Fields): Value;
  /** The fields to change. */
  set(fields: Fields, value: Value): Fields;
}

export type Conversion = Pick<Accessor, 'fields' | 'get' | 'set' | 'alias' | 'late' | 'implied' | 'max'>;

export function accessorOf(
  name: string,
  type: ValueType,
  conversion: Conversion,
  shown: boolean = true,
): Accessor {
  return { name, type: { type: type.type, array: type.array, enum: type.enum }, shown, ...conversion };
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
  base: Conversion,
  show: (saved: Value) => Value,
  save: (shown: Value) => Value,
): Conversion {
  return {
    fields: base.fields,
    get: (fields) => show(base.get(fields)),
    set: (fields, value) => base.set(fields, save(value)),
  };
}

/** A property that also changes other fields. */
export function withEffect(base: Conversion, effect: (value: Value, fields: Fields) => Fields): Conversion {
  return { ...base, set: (fields, value) => ({ ...base.set(fields, value), ...effect(value, fields) }) };
}

/** A property that is one member of another's value. */
export function memberOf(base: Conversion, member: Conversion): Conversion {
  const holder = (fields: Fields): Fields => (base.get(fields) ?? {}) as Fields;
  return {
    fields: base.fields,
    get: (fields) => member.get(holder(fields)),
    set: (fields, value) => base.set(fields, { ...holder(fields), ...member.set(holder(fields), value) }),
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
