import type { ClassInfo, ClassRegistry, ValueType } from '@cocos-mcp/project-model/classes';
import { sameValue } from '@cocos-mcp/project-model/compare';
import {
  assetUuidOf,
  type Fields,
  isFields,
  SceneComponent,
  SceneObject,
  type Value,
} from '@cocos-mcp/project-model/tree';
import type { Dump } from '../messages';

/** One `set-property`. A reference waits for its uuid until the object exists. */
export type PropertyWrite = { path: string } & ({ dump: Dump } | { type: string; reference: SceneObject });

/** No message is known to write this value. */
export class NoMessage extends Error {}

const PLAIN_TYPES: Record<string, [dumpType: string, jsType: string]> = {
  number: ['Number', 'number'],
  integer: ['Number', 'number'],
  enum: ['Enum', 'number'],
  bitmask: ['Enum', 'number'],
  string: ['String', 'string'],
  boolean: ['Boolean', 'boolean'],
};
const VALUE_TYPES = new Set(['cc.Vec2', 'cc.Vec3', 'cc.Vec4', 'cc.Quat', 'cc.Size', 'cc.Rect', 'cc.Color']);
/** Gradient keys and curve splines are reported not to take a dump. */
const UNWRITABLE = new Set(['cc.Gradient', 'cc.RealCurve', 'cc.AnimationCurve']);

/** Turns values into the dumps that Creator takes: references and members of nested objects go one by one. */
export class DumpEncoder {
  constructor(private readonly classes: ClassRegistry) {}

  encode(path: string, type: ValueType, value: Value, previous: Value): PropertyWrite[] {
    if (type.array || Array.isArray(value))
      return this.list(path, { ...type, array: false }, value, previous);
    const plain = this.plainDump(type, value);
    if (plain) return [{ path, dump: plain }];
    const info = this.classes.byId(type.type);
    if (value instanceof SceneObject) {
      const name = value instanceof SceneComponent ? this.classes.byId(value.type)?.name : 'cc.Node';
      if (name) return [{ path, type: name, reference: value }];
    } else if (info?.kind === 'object') {
      if (isFields(value) && isFields(previous)) return this.members(path, value, previous);
    } else if (info && info.kind !== 'value' && (value === null || assetUuidOf(value))) {
      return [{ path, dump: { type: info.name, value: { uuid: assetUuidOf(value) ?? '' } } }];
    }
    throw new NoMessage(path);
  }

  private plainDump({ type }: ValueType, value: Value): Dump | undefined {
    const [dumpType, jsType] = PLAIN_TYPES[type === 'any' ? typeof value : type] ?? [];
    if (dumpType && typeof value === jsType) return { type: dumpType, value };
    if (!isFields(value)) return undefined;
    const { __type__: valueType, ...members } = value;
    return VALUE_TYPES.has(String(valueType)) ? { type: String(valueType), value: members } : undefined;
  }

  private list(path: string, element: ValueType, value: Value, previous: Value): PropertyWrite[] {
    if (!Array.isArray(value) || !Array.isArray(previous)) throw new NoMessage(path);
    const dumps = value.flatMap((item) => this.plainDump(element, item) ?? []);
    if (dumps[0] && dumps.length === value.length) {
      return [{ path, dump: { type: dumps[0].type, isArray: true, value: dumps } }];
    }
    const resize = { path: `${path}.length`, dump: { type: 'Array', value: value.length } };
    const items = value.flatMap((item, index) => {
      if (index < previous.length && sameValue(item, previous[index])) return [];
      const earlier = index < previous.length ? previous[index] : this.newElement(element.type);
      return this.encode(`${path}.${index}`, element, item, earlier);
    });
    return value.length === previous.length ? items : [resize, ...items];
  }

  /** What growing an array puts there, with its plain members left unknown so that all are written. */
  private newElement(type: string): Value {
    const info = this.classes.byId(type);
    if (info?.kind !== 'object') return null;
    const containers = Object.entries(info.fields).filter(
      ([, field]) => field.array || this.classes.byId(field.type)?.kind === 'object',
    );
    return {
      __type__: info.id,
      ...Object.fromEntries(containers.map(([name, field]) => [name, field.default])),
    };
  }

  private members(path: string, value: Fields, previous: Fields): PropertyWrite[] {
    const info = this.classes.byId(String(value.__type__));
    if (!info || value.__type__ !== previous.__type__ || UNWRITABLE.has(info.id)) throw new NoMessage(path);
    const changed = Object.keys(value).filter(
      (field) => field in info.fields && !(field in previous && sameValue(value[field], previous[field])),
    );
    // A mode decides which of the other members the object keeps.
    const isEnum = (field: string): number => Number(info.fields[field]?.type === 'enum');
    return changed
      .toSorted((a, b) => isEnum(b) - isEnum(a))
      .flatMap((field) => {
        const type = info.fields[field] as ValueType;
        return this.encode(`${path}.${memberName(info, field, path)}`, type, value[field], previous[field]);
      });
  }
}

/** The accessor for a saved field, or the field itself where the class has none. */
function memberName(info: ClassInfo, field: string, path: string): string {
  const properties = Object.entries(info.props);
  const accessor = properties.find(
    ([, { readonly, field: stored, reads }]) => !readonly && (stored ?? reads) === field,
  );
  if (accessor) return accessor[0];
  if (properties.some(([, { writes }]) => writes?.includes(field))) throw new NoMessage(`${path}.${field}`);
  return field;
}
