import { memberTable } from '../classes/engine';
import type { ClassInfo, ClassRegistry, PropertyInfo, ValueType } from '../classes/types';
import {
  type Fields,
  isFields,
  SceneComponent,
  SceneNode,
  type SceneObject,
  type Value,
} from '../tree/objects';
import { structuralKeysOf } from '../tree/scope';
import type { Behaviour } from './behaviour';
import { type Conversion, flag, plainField, type TypedConversion } from './conversions';
import { behaviourOf } from './lookup';
import { isInLdrScene, isLdrObject } from './scene-globals';

/** A value of an object, as the Inspector names it. */
export interface Property extends TypedConversion {
  name: string;
  /** False for a second name of a value that another property shows, and for the engine's bookkeeping. */
  shown: boolean;
  min?: number;
  /** What a new object has. */
  initial: Value;
  /** Falls back on `initial`, as the engine does for a field that an older file lacks. */
  read(fields: Fields): Value;
}

/** Saved, but worked out by the engine or the editor. */
export const BOOKKEEPING = new Set([
  '_name',
  '_actualFontSize',
  '_originalWidth',
  '_originalHeight',
  '_lockFlags',
  '_preCacheMode',
]);
/** The set of lighting values that the scene does not use. */
const OTHER_LIGHTING = /^_\w+[HL]DR$/;

/** A data class may well have a field called `node`; only on a component is that a link of the tree. */
function isStructural(name: string, info?: ClassInfo): boolean {
  return info && info.kind !== 'object'
    ? structuralKeysOf(info.id).has(name)
    : name.startsWith('__') || name === '_objFlags';
}

/** The properties of a class, or of an object whose class cannot be read. */
export class Properties {
  /** Inspector properties that no saved field stands behind. */
  readonly unsaved: string[] = [];
  private readonly byName: Map<string, Property>;

  constructor(
    readonly className: string,
    readonly defaults: Fields = {},
    readonly all: Property[] = [],
  ) {
    this.byName = new Map(all.map((property) => [property.name, property]));
  }

  find(name: string): Property | undefined {
    return this.byName.get(name);
  }

  /** The shown properties that have a part in one of these saved fields. */
  showing(fields: readonly string[]): Property[] {
    return this.all.filter((each) => each.shown && each.fields.some((field) => fields.includes(field)));
  }

  add(name: string, declared: ValueType, conversion: Conversion & { min?: number }, shown: boolean): void {
    const type = { type: declared.type, array: declared.array, enum: declared.enum };
    const initial = conversion.get(this.defaults);
    const read = (fields: Fields): Value => {
      const value = conversion.get(fields);
      return value === undefined ? initial : value;
    };
    const property = { ...conversion, name, type, shown, initial, read };
    this.all.push(property);
    this.byName.set(name, property);
  }
}

/** Of a class and its bases, nearest first. */
function inherited(classes: ClassRegistry, info: ClassInfo | undefined): Behaviour[] {
  return info
    ? [behaviourOf(info.id), ...inherited(classes, info.extends ? classes.byId(info.extends) : undefined)]
    : [];
}

function conversionOf(
  classes: ClassRegistry,
  info: ClassInfo,
  property: PropertyInfo,
): Conversion | undefined {
  if (property.bit && property.writes?.[0]) return flag(property.writes[0], property.bit);
  const field = property.field ?? property.reads;
  if (field === undefined || isStructural(field, info)) return undefined;
  // A read-only property can still lead to an object whose own properties are saved.
  if (property.readonly && classes.byId(property.type)?.kind !== 'object' && !info.script) return undefined;
  return plainField(field);
}

/** The properties that a class declares, and then the saved fields that none of them covers. */
function addDeclared(result: Properties, classes: ClassRegistry, info: ClassInfo, ldr: boolean): void {
  const tables = inherited(classes, info).flatMap((each) => [ldr && each.ldrSetters, each.setters]);
  const setters = memberTable<Conversion>(Object.assign({}, ...tables.reverse()));
  const covered = new Set<string>();
  // A script may give a field of its own one of the engine's names.
  const engineBase = classes
    .lineage(info.id)
    .map((id) => classes.byId(id))
    .find((base) => base && !base.script);
  const isBookkeeping = (field: string): boolean =>
    BOOKKEEPING.has(field) && (!info.script || engineBase?.fields[field] !== undefined);
  // The Inspector's stand-ins, such as a checkbox for an enum, go by the name that scripts use.
  const declared = Object.entries(info.props)
    .filter(([name]) => !name.endsWith('ForInspector'))
    .sort(([, a], [, b]) => Number(a.hidden ?? 0) - Number(b.hidden ?? 0));
  for (const [name, property] of declared) {
    const conversion = setters[name] ?? conversionOf(classes, info, property);
    if (!conversion) {
      result.unsaved.push(name);
      continue;
    }
    const [field = ''] = conversion.fields;
    const partOfField = property.field === undefined && property.reads === undefined && !property.hidden;
    const shown = !conversion.alias && (partOfField || !covered.has(field)) && !isBookkeeping(field);
    result.add(name, property, { min: property.min, max: property.max, ...conversion }, shown);
    if (!conversion.alias) for (const key of conversion.fields) covered.add(key);
  }
  for (const [name, field] of Object.entries(info.fields)) {
    if (covered.has(name) || isStructural(name, info)) continue;
    // A light in an LDR scene still shows its HDR value, which is the one that a prefab would show.
    const isUnused = !info.script && OTHER_LIGHTING.test(name) && !(ldr && info.kind === 'component');
    result.add(name, field, plainField(name), !isBookkeeping(name) && !isUnused);
  }
}

const built = { hdr: new WeakMap<ClassInfo, Properties>(), ldr: new WeakMap<ClassInfo, Properties>() };

export function propertiesOfClass(classes: ClassRegistry, info: ClassInfo, ldr: boolean = false): Properties {
  const cache = ldr ? built.ldr : built.hdr;
  const known = cache.get(info);
  if (known) return known;
  const defaults = Object.entries(info.fields)
    .filter(([name]) => !isStructural(name, info))
    .map(([name, field]) => [name, field.default]);
  const result = new Properties(info.name, Object.fromEntries(defaults));
  if (info.kind !== 'node') addDeclared(result, classes, info, ldr);
  const owners = info.id === 'cc.Scene' ? [behaviourOf(info.id)] : inherited(classes, info);
  for (const [name, extra] of owners.flatMap(({ properties = {} }) => Object.entries(properties)))
    if (!result.find(name)) result.add(name, extra.type, extra, !extra.alias && !extra.implied);
  cache.set(info, result);
  return result;
}

/** Where a script cannot be read in full, what the file holds is all that is known of its fields. */
function withStoredFields(known: Properties | undefined, className: string, fields: Fields): Properties {
  const result = new Properties(className, known?.defaults, known?.all.slice());
  const covered = new Set(result.all.flatMap((other) => [other.name, ...other.fields]));
  for (const name of Object.keys(fields))
    if (!covered.has(name) && !isStructural(name)) result.add(name, { type: 'any' }, plainField(name), true);
  return result;
}

export function propertiesOf(classes: ClassRegistry, object: SceneObject): Properties {
  const info = classes.byId(object instanceof SceneNode && !object.isScene ? 'cc.Node' : object.type);
  const ldr = object instanceof SceneComponent && info?.extends === 'cc.Light' && isInLdrScene(object.node);
  const known = propertiesOfClass(classes, info ?? (classes.byId('cc.Component') as ClassInfo), ldr);
  if (info && info.script?.complete !== false) return known;
  return withStoredFields(known, info?.name ?? object.type, object.fields);
}

/** For a nested object, by its own `__type__`. */
export function propertiesOfValue(classes: ClassRegistry, value: Value): Properties {
  const fields = isFields(value) ? value : {};
  const info = typeof fields.__type__ === 'string' ? classes.byId(fields.__type__) : undefined;
  const known = info && propertiesOfClass(classes, info, isLdrObject(fields));
  if (known && info.script?.complete !== false) return known;
  return withStoredFields(known, String(fields.__type__ ?? 'The object'), fields);
}
