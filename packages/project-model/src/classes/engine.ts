import table from '../../data/engine-classes.json';
import type { JsonObject } from '../json';
import { memoized } from '../maps';
import type { ClassInfo } from './types';

interface StoredClass extends Partial<ClassInfo> {
  kind: ClassInfo['kind'];
  ownFields?: ClassInfo['fields'];
  ownProps?: ClassInfo['props'];
}

const stored = new Map(Object.entries(table.classes as unknown as Record<string, StoredClass>));
const aliases = new Map<string, string>(Object.entries(table.aliases));
const enums = new Map<string, Record<string, number>>(Object.entries(table.enums));
const expanded = new Map<string, ClassInfo>();

/** An engine class by its `__type__`, old aliases included. */
export function engineClass(typeName: string): ClassInfo | undefined {
  const known = expanded.get(typeName);
  if (known) return known;
  const current = aliases.get(typeName);
  if (current) return engineClass(current);
  const entry = stored.get(typeName);
  if (!entry) return undefined;
  const { ownFields, ownProps, ...rest } = entry;
  const parent = entry.extends ? engineClass(entry.extends) : undefined;
  const info: ClassInfo = {
    ...rest,
    id: typeName,
    name: typeName,
    fields: memberTable(entry.fields ?? { ...parent?.fields, ...ownFields }),
    props: memberTable(entry.props ?? { ...parent?.props, ...ownProps }),
  };
  expanded.set(typeName, info);
  return info;
}

/** Whether an engine class is, or extends, another. */
export function extendsEngineClass(type: string, base: string): boolean {
  const info = engineClass(type);
  return info !== undefined && (info.id === base || extendsEngineClass(info.extends ?? '', base));
}

/** Works something out once for each engine class, and for no other type: a file may name any. */
export function oncePerClass<Value>(
  compute: (info: ClassInfo) => Value,
): (type: string) => Value | undefined {
  const once = memoized(compute);
  return (type) => {
    const info = engineClass(type);
    return info && once(info);
  };
}

/** Without a prototype, so that a name like `constructor` is not taken for a member. */
export function memberTable<Member>(members: Record<string, Member>): Record<string, Member> {
  return Object.setPrototypeOf(members, null);
}

/** A new object of a class, with its fields in saved order. Its values are shared: never change one. */
export function savedDefaults({ id, fields }: Pick<ClassInfo, 'id' | 'fields'>): JsonObject {
  const known = Object.entries(fields).filter(([, field]) => field.default !== undefined);
  return { __type__: id, ...Object.fromEntries(known.map(([name, field]) => [name, field.default])) };
}

export function engineDefaults(type: string): JsonObject {
  return savedDefaults({ id: type, fields: engineClass(type)?.fields ?? {} });
}

export function engineClasses(): ClassInfo[] {
  return [...stored.keys()].flatMap((id) => engineClass(id) ?? []);
}

/** The engine classes that `Label`, `cc.Label` or `Skeleton` can mean. */
export function engineClassesNamed(name: string): ClassInfo[] {
  const exact = engineClass(name);
  if (exact) return [exact];
  return ['cc', 'sp', 'dragonBones', 'cc.animation'].flatMap(
    (space) => engineClass(`${space}.${name}`) ?? [],
  );
}

export function engineEnum(name: string): Record<string, number> | undefined {
  return enums.get(name);
}
