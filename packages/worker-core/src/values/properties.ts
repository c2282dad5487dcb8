import { didYouMean, Refusal } from '@cocos-mcp/contract';
import {
  type ClassInfo,
  type ClassRegistry,
  type Fields,
  isFields,
  type PropertyInfo,
  SceneNode,
  type SceneObject,
  STRUCTURAL_KEYS,
  type Value,
  type ValueType,
} from '@cocos-mcp/project-model';
import { type Accessor, type Conversion, flag, plainField } from './accessor';
import { ENGINE_SETTERS, NODE_ROTATION } from './engine-setters';

/** Saved, but worked out by the engine or the editor. */
export const BOOKKEEPING = new Set([
  '_name',
  '_actualFontSize',
  '_originalWidth',
  '_originalHeight',
  '_lockFlags',
]);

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
    throw new Refusal('UNKNOWN_PROPERTY', problem, `scene_query describe_class ${this.className}`);
  }

  /** Falls back on the default, as the engine does for a field that an older file lacks. */
  read(accessor: Accessor, fields: Fields): Value {
    const value = accessor.get(fields);
    return value === undefined ? accessor.get(this.defaults) : value;
  }
}

function accessor(name: string, type: ValueType, conversion: Conversion, shown = true): Accessor {
  return { name, type: { type: type.type, array: type.array, enum: type.enum }, shown, ...conversion };
}

function defaultsOf(info: ClassInfo | undefined): Fields {
  const fields = Object.entries(info?.fields ?? {}).filter(
    ([name]) => !isStructural(name, info?.kind === 'object'),
  );
  return Object.fromEntries(fields.map(([name, field]) => [name, field.default]));
}

const VEC3 = { type: 'cc.Vec3' };
const NODE_ACCESSORS = [
  accessor('name', { type: 'string' }, plainField('_name')),
  accessor('active', { type: 'boolean' }, plainField('_active')),
  accessor('position', VEC3, plainField('_lpos')),
  accessor('rotation', VEC3, { ...NODE_ROTATION, fields: ['_euler', '_lrot'] }),
  accessor('scale', VEC3, plainField('_lscale')),
  accessor('layer', { type: 'bitmask', enum: 'Layers.Enum' }, plainField('_layer')),
  accessor('mobility', { type: 'enum', enum: 'MobilityMode' }, plainField('_mobility')),
];
const SCENE_ACCESSORS = [
  accessor('autoReleaseAssets', { type: 'boolean' }, plainField('autoReleaseAssets')),
  accessor('globals', { type: 'cc.SceneGlobals' }, plainField('_globals')),
];

function conversionOf(
  classes: ClassRegistry,
  info: ClassInfo,
  name: string,
  property: PropertyInfo,
): Conversion | undefined {
  for (
    let owner: ClassInfo | undefined = info;
    owner;
    owner = owner.extends ? classes.byId(owner.extends) : undefined
  ) {
    const special = ENGINE_SETTERS[`${owner.id}.${name}`];
    if (special) return special;
  }
  if (property.bit && property.writes?.[0]) return flag(property.writes[0], property.bit);
  const field = property.field ?? property.reads;
  if (field === undefined || isStructural(field, info.kind === 'object')) return undefined;
  // A read-only property can still lead to an object whose own properties are saved.
  if (property.readonly && classes.byId(property.type)?.kind !== 'object' && !info.script) return undefined;
  return plainField(field, info.fields[field]?.formerlySerializedAs);
}

function build(classes: ClassRegistry, info: ClassInfo): Properties {
  if (info.kind === 'node') {
    return new Properties(
      info.name,
      info.id === 'cc.Scene' ? SCENE_ACCESSORS : NODE_ACCESSORS,
      defaultsOf(info),
    );
  }
  const accessors: Accessor[] = [];
  const unsaved: string[] = [];
  const covered = new Set<string>();
  // The Inspector's stand-ins, such as a checkbox for an enum, go by the name that scripts use.
  const properties = Object.entries(info.props)
    .filter(([name]) => !name.endsWith('ForInspector'))
    .sort(([, a], [, b]) => Number(a.hidden ?? 0) - Number(b.hidden ?? 0));
  for (const [name, property] of properties) {
    const conversion = conversionOf(classes, info, name, property);
    if (!conversion) {
      unsaved.push(name);
      continue;
    }
    const [field = ''] = conversion.fields;
    const partOfField = property.field === undefined && property.reads === undefined && !property.hidden;
    const shown = (partOfField || !covered.has(field)) && !BOOKKEEPING.has(field);
    accessors.push({ ...accessor(name, property, conversion, shown), min: property.min, max: property.max });
    for (const key of conversion.fields) covered.add(key);
  }
  for (const [name, field] of Object.entries(info.fields)) {
    if (covered.has(name) || isStructural(name, info.kind === 'object')) continue;
    accessors.push(
      accessor(name, field, plainField(name, field.formerlySerializedAs), !BOOKKEEPING.has(name)),
    );
  }
  return new Properties(info.name, accessors, defaultsOf(info), unsaved);
}

const built = new WeakMap<ClassInfo, Properties>();

export function propertiesOfClass(classes: ClassRegistry, info: ClassInfo): Properties {
  let properties = built.get(info);
  if (!properties) {
    properties = build(classes, info);
    built.set(info, properties);
  }
  return properties;
}

/** Where a script cannot be read in full, what the file holds is all that is known of its fields. */
function withStoredFields(known: Properties, className: string, fields: Fields): Properties {
  const covered = new Set(known.all.flatMap((other) => [other.name, ...other.fields]));
  const stored = Object.keys(fields).filter((name) => !covered.has(name) && !isStructural(name, true));
  const extra = stored.map((name) => accessor(name, { type: 'any' }, plainField(name)));
  return new Properties(className, [...known.all, ...extra], known.defaults);
}

export function propertiesOf(classes: ClassRegistry, object: SceneObject): Properties {
  const info = classes.byId(object instanceof SceneNode && !object.isScene ? 'cc.Node' : object.type);
  const known = propertiesOfClass(classes, info ?? (classes.byId('cc.Component') as ClassInfo));
  if (info && info.script?.complete !== false) return known;
  return withStoredFields(known, info?.name ?? object.type, object.fields);
}

/** For a nested object, by its own `__type__`. */
export function propertiesOfValue(classes: ClassRegistry, value: Value): Properties {
  const fields = isFields(value) ? value : {};
  const info = typeof fields.__type__ === 'string' ? classes.byId(fields.__type__) : undefined;
  if (info) return propertiesOfClass(classes, info);
  return withStoredFields(new Properties('', [], {}), String(fields.__type__ ?? 'The object'), fields);
}
