import { didYouMean, Refusal } from '@cocos-mcp/contract';
import type { ClassInfo, ClassRegistry, PropertyInfo } from '@cocos-mcp/project-model/classes';
import {
  type Fields,
  isFields,
  SceneComponent,
  SceneNode,
  type SceneObject,
  STRUCTURAL_KEYS,
  type Value,
} from '@cocos-mcp/project-model/tree';
import { type Accessor, accessorOf, type Conversion, flag, plainField } from './accessor';
import { ENGINE_SETTERS } from './engine-setters';
import { isInLdrScene, isLdrObject, LDR_SETTERS } from './lighting';
import { NODE_ACCESSORS, SCENE_ACCESSORS } from './node-accessors';
import { OTHER_NAMES } from './other-names';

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
function isStructural(name: string, isNested: boolean): boolean {
  return isNested ? name.startsWith('__') || name === '_objFlags' : STRUCTURAL_KEYS.has(name);
}

/** The properties of a class, or of an object whose class cannot be read. */
export class Properties {
  readonly all: Accessor[];
  private readonly byName: Map<string, Accessor>;

  constructor(
    readonly className: string,
    accessors: Accessor[],
    readonly defaults: Fields,
    /** Inspector properties that no saved field stands behind. */
    private readonly unsaved: string[] = [],
  ) {
    this.all = accessors;
    this.byName = new Map(accessors.map((accessor) => [accessor.name, accessor]));
  }

  find(name: string): Accessor | undefined {
    return this.byName.get(name);
  }

  require(name: string, otherNames: string[] = []): Accessor {
    const accessor = this.byName.get(name);
    if (accessor) return accessor;
    const problem = this.unsaved.includes(name)
      ? `${this.className}.${name} is read-only or not saved, so it cannot be set.`
      : `${this.className} has no property ${JSON.stringify(name)}.${didYouMean(name, [...this.byName.keys(), ...otherNames])}`;
    const saved =
      this.unsaved.includes(name) && this.byName.has(`_${name}`) ? ` Its saved field is _${name}.` : '';
    throw new Refusal('UNKNOWN_PROPERTY', problem + saved, `scene_query describe_class ${this.className}`);
  }

  /** Falls back on the default, as the engine does for a field that an older file lacks. */
  read(accessor: Accessor, fields: Fields): Value {
    const value = accessor.get(fields);
    return value === undefined ? accessor.get(this.defaults) : value;
  }
}

function defaultsOf(info: ClassInfo | undefined): Fields {
  const fields = Object.entries(info?.fields ?? {}).filter(
    ([name]) => !isStructural(name, info?.kind === 'object'),
  );
  return Object.fromEntries(fields.map(([name, field]) => [name, field.default]));
}

/** A class and its bases, nearest first. */
function lineage(classes: ClassRegistry, info: ClassInfo | undefined): string[] {
  return info ? [info.id, ...lineage(classes, info.extends ? classes.byId(info.extends) : undefined)] : [];
}

function conversionOf(
  classes: ClassRegistry,
  info: ClassInfo,
  property: PropertyInfo,
): Conversion | undefined {
  if (property.bit && property.writes?.[0]) return flag(property.writes[0], property.bit);
  const field = property.field ?? property.reads;
  if (field === undefined || isStructural(field, info.kind === 'object')) return undefined;
  // A read-only property can still lead to an object whose own properties are saved.
  if (property.readonly && classes.byId(property.type)?.kind !== 'object' && !info.script) return undefined;
  return plainField(field);
}

function build(classes: ClassRegistry, info: ClassInfo, ldr: boolean): Properties {
  if (info.kind === 'node') {
    return new Properties(
      info.name,
      info.id === 'cc.Scene' ? SCENE_ACCESSORS : NODE_ACCESSORS,
      defaultsOf(info),
    );
  }
  const owners = lineage(classes, info);
  const special = (name: string): Conversion | undefined =>
    owners
      .map((id) => (ldr && LDR_SETTERS[`${id}.${name}`]) || ENGINE_SETTERS[`${id}.${name}`])
      .find(Boolean);
  const accessors: Accessor[] = [];
  const unsaved: string[] = [];
  const covered = new Set<string>();
  // The Inspector's stand-ins, such as a checkbox for an enum, go by the name that scripts use.
  const properties = Object.entries(info.props)
    .filter(([name]) => !name.endsWith('ForInspector'))
    .sort(([, a], [, b]) => Number(a.hidden ?? 0) - Number(b.hidden ?? 0));
  for (const [name, property] of properties) {
    const conversion = special(name) ?? conversionOf(classes, info, property);
    if (!conversion) {
      unsaved.push(name);
      continue;
    }
    const [field = ''] = conversion.fields;
    const partOfField = property.field === undefined && property.reads === undefined && !property.hidden;
    const shown = !conversion.alias && (partOfField || !covered.has(field)) && !BOOKKEEPING.has(field);
    accessors.push({
      min: property.min,
      max: property.max,
      ...accessorOf(name, property, conversion, shown),
    });
    if (!conversion.alias) for (const key of conversion.fields) covered.add(key);
  }
  for (const [name, field] of Object.entries(info.fields)) {
    if (covered.has(name) || isStructural(name, info.kind === 'object')) continue;
    // A light in an LDR scene still shows its HDR value, which is the one that a prefab would show.
    const isUnused = !info.script && OTHER_LIGHTING.test(name) && !(ldr && info.kind === 'component');
    const hidden = BOOKKEEPING.has(name) || isUnused;
    accessors.push(accessorOf(name, field, plainField(name), !hidden));
  }
  const others = owners.flatMap((id) => (Object.hasOwn(OTHER_NAMES, id) && OTHER_NAMES[id]) || []);
  accessors.push(...others.filter(({ name }) => !accessors.some((other) => other.name === name)));
  return new Properties(info.name, accessors, defaultsOf(info), unsaved);
}

const built = { hdr: new WeakMap<ClassInfo, Properties>(), ldr: new WeakMap<ClassInfo, Properties>() };

export function propertiesOfClass(classes: ClassRegistry, info: ClassInfo, ldr: boolean = false): Properties {
  const cache = ldr ? built.ldr : built.hdr;
  let properties = cache.get(info);
  if (!properties) {
    properties = build(classes, info, ldr);
    cache.set(info, properties);
  }
  return properties;
}

/** Where a script cannot be read in full, what the file holds is all that is known of its fields. */
function withStoredFields(known: Properties, className: string, fields: Fields): Properties {
  const covered = new Set(known.all.flatMap((other) => [other.name, ...other.fields]));
  const stored = Object.keys(fields).filter((name) => !covered.has(name) && !isStructural(name, true));
  const extra = stored.map((name) => accessorOf(name, { type: 'any' }, plainField(name)));
  return new Properties(className, [...known.all, ...extra], known.defaults);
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
  const known = info ? propertiesOfClass(classes, info, isLdrObject(fields)) : new Properties('', [], {});
  if (info && info.script?.complete !== false) return known;
  return withStoredFields(known, String(fields.__type__ ?? 'The object'), fields);
}
