import type { Fields, Value, ValueType } from '@cocos-mcp/project-model';

/** A property as the Inspector names it, and how it maps to saved fields. */
export interface Accessor {
  name: string;
  type: ValueType;
  /** The saved fields that hold it. */
  fields: string[];
  /** False for a second name of a value that another property shows, and for the engine's bookkeeping. */
  shown: boolean;
  min?: number;
  max?: number;
  get(fields: Fields): Value;
  /** The fields to change. */
  set(fields: Fields, value: Value): Fields;
}

export type Conversion = Pick<Accessor, 'fields' | 'get' | 'set'>;

/** A property that is one field. Nested objects hold a renamed field under its former key too. */
export function plainField(field: string, formerKey?: string): Conversion {
  return {
    fields: formerKey ? [field, formerKey] : [field],
    get: (fields) => (formerKey && formerKey in fields ? fields[formerKey] : fields[field]),
    set: (fields, value) => {
      if (!formerKey || !(formerKey in fields)) return { [field]: value };
      return { [formerKey]: value, ...(field in fields && { [field]: value }) };
    },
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

export function flag(field: string, bit: number, excluded = 0): Conversion {
  return {
    fields: [field],
    get: (fields) => (Number(fields[field] ?? 0) & bit) !== 0,
    set: (fields, on) => ({
      [field]: on ? (Number(fields[field] ?? 0) | bit) & ~excluded : Number(fields[field] ?? 0) & ~bit,
    }),
  };
}
