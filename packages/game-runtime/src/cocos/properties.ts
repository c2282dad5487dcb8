import * as cc from 'cc';
import { type Fields, nonEmpty, plain } from '../values';
import { classNameOf, pathOf, shortNameOf } from './nodes';

interface Attributes {
  type?: unknown;
  visible?: unknown;
  enumList?: { name: string; value: unknown }[];
  ctor?: new () => unknown;
}

/** The Inspector's names for a node's properties, where the engine has another. */
const NODE_ALIASES = new Map([['rotation', 'eulerAngles']]);
const TRANSFORM_ALIASES = new Map([
  ['size', 'contentSize'],
  ['anchor', 'anchorPoint'],
]);

/** The object that holds a property, and the engine's name for it. */
export function resolveProperty(owner: object, name: string): [Fields, string] {
  const fields = owner as Fields;
  if (owner instanceof cc.Node) {
    const transform = TRANSFORM_ALIASES.has(name) && owner.getComponent('cc.UITransform');
    if (transform) return [transform as unknown as Fields, TRANSFORM_ALIASES.get(name) as string];
    return [fields, NODE_ALIASES.get(name) ?? name];
  }
  if (cc.RigidBody && owner instanceof cc.RigidBody && /^(linear|angular)Velocity$/.test(name)) {
    return [velocities(owner), name];
  }
  return [fields, name];
}

/** A 3D body has methods where a 2D body has properties. */
function velocities(body: cc.RigidBody): Fields {
  const accessor = (read: (out: cc.Vec3) => void, write: (value: cc.Vec3) => void): PropertyDescriptor => ({
    get() {
      const out = new cc.Vec3();
      read.call(body, out);
      return out;
    },
    set: (value) => write.call(body, value),
  });
  return Object.defineProperties(
    {},
    {
      linearVelocity: accessor(body.getLinearVelocity, body.setLinearVelocity),
      angularVelocity: accessor(body.getAngularVelocity, body.setAngularVelocity),
    },
  );
}

/** An engine property may have its type on the stored field `_name`. */
export function attributesOf(owner: object, name: string): Attributes {
  if (!declaredNames(owner).length) return {};
  return { ...cc.CCClass.attr(owner.constructor, `_${name}`), ...cc.CCClass.attr(owner.constructor, name) };
}

export function declaredNames(owner: object): string[] {
  return (owner.constructor as { __props__?: string[] } | undefined)?.__props__ ?? [];
}

/** The fields of a vector, size or rectangle, in the order in which they are written as a list. */
export function axesOf(value: unknown): string[] | undefined {
  if (!(value instanceof cc.ValueType)) return undefined;
  if (value instanceof cc.Size) return ['width', 'height'];
  if (value instanceof cc.Rect) return ['x', 'y', 'width', 'height'];
  return value instanceof cc.Color
    ? undefined
    : nonEmpty(['x', 'y', 'z', 'w'].filter((axis) => axis in value));
}

/** Objects that lead to the whole scene are shown by name. */
export function simplify(value: object): unknown {
  if (value instanceof cc.Color) return `#${value.toHEX(value.a === 255 ? '#rrggbb' : '#rrggbbaa')}`;
  if (!(value instanceof cc.CCObject)) return undefined;
  if (!value.isValid) return null;
  if (value instanceof cc.Node) return pathOf(value);
  if (value instanceof cc.Component) return `${value.node ? pathOf(value.node) : ''}:${shortNameOf(value)}`;
  return `${classNameOf(value)} ${value.name || (value as cc.Asset).uuid || ''}`.trim();
}

/** Vectors as lists, the way that values are written everywhere else. */
export function listVectors(value: object): unknown {
  return axesOf(value)?.map((axis) => (value as Fields)[axis]) ?? simplify(value);
}

export function enumName(owner: object, name: string, value: unknown): unknown {
  if (typeof value !== 'number') return value;
  return attributesOf(owner, name).enumList?.find((member) => member.value === value)?.name ?? value;
}

/** A value of a property as people write it. */
export function showValue(owner: object, name: string, value: unknown): unknown {
  return plain(enumName(owner, name, value), { round: true, simplify: listVectors });
}
