import { engineClass, savedDefaults } from '../classes/engine';
import type { ClassInfo } from '../classes/types';
import type { JsonObject } from '../json';
import { type Constant, numberOf, primitiveOf } from './constants';

/** Exports of `cc` whose name is not that of their class. */
const EXPORTED_AS: Record<string, string> = {
  v2: 'Vec2',
  v3: 'Vec3',
  v4: 'Vec4',
  quat: 'Quat',
  color: 'Color',
  size: 'Size',
  rect: 'Rect',
  EventHandler: 'ClickEvent',
  CCObject: 'Object',
};

/** The class behind an export of `cc`, such as `Label`, `sp.Skeleton` or `Component.EventHandler`. */
export function exportedClass(path: string): ClassInfo | undefined {
  const last = path.slice(path.lastIndexOf('.') + 1);
  const name = /^(math|physics)\./.test(path) || last === 'EventHandler' ? last : path;
  return (
    engineClass(`cc.${Object.hasOwn(EXPORTED_AS, name) ? EXPORTED_AS[name] : name}`) ?? engineClass(name)
  );
}

const NAMED_VALUES: Record<string, number[]> = {
  ZERO: [0, 0, 0, 0],
  ONE: [1, 1, 1, 1],
  NEG_ONE: [-1, -1, -1, -1],
  UNIT_X: [1, 0, 0, 0],
  UNIT_Y: [0, 1, 0, 0],
  UNIT_Z: [0, 0, 1, 0],
  RIGHT: [1, 0, 0],
  UP: [0, 1, 0],
  FORWARD: [0, 0, -1],
  IDENTITY: [0, 0, 0, 1],
  WHITE: [255, 255, 255, 255],
  GRAY: [127, 127, 127, 255],
  BLACK: [0, 0, 0, 255],
  TRANSPARENT: [0, 0, 0, 0],
  RED: [255, 0, 0, 255],
  GREEN: [0, 255, 0, 255],
  BLUE: [0, 0, 255, 255],
  CYAN: [0, 255, 255, 255],
  MAGENTA: [255, 0, 255, 255],
  YELLOW: [255, 255, 0, 255],
};

interface EngineValue {
  info: ClassInfo;
  /** In saved form. Absent when only the class is known. */
  saved?: JsonObject;
}

/** An object such as `new Vec3(1, 2)`, `color('#ff8800')` or `Color.RED.clone()`. */
export function engineValueOf(constant: Constant | undefined): EngineValue | undefined {
  if (constant?.kind === 'engine') return namedValue(constant.path);
  if (constant?.kind !== 'call' || constant.callee?.kind !== 'engine') return undefined;
  const { path } = constant.callee;
  if (path.endsWith('.clone')) return namedValue(path.slice(0, -'.clone'.length));
  const info = exportedClass(path);
  if (!info) return undefined;
  const [first] = constant.args;
  if (info.kind !== 'value') {
    const plain = info.kind === 'object' && !info.customFormat && !info.variableFields;
    return { info, saved: plain && constant.args.length === 0 ? savedDefaults(info) : undefined };
  }
  const copied = engineValueOf(first);
  if (copied?.info === info) return copied;
  const hex = /^#?((?:[0-9a-f]{2}){3,4})$/i.exec(
    typeof primitiveOf(first) === 'string' ? `${primitiveOf(first)}` : '',
  );
  return withNumbers(info, hex?.[1] ? [...Buffer.from(hex[1], 'hex')] : constant.args.map(numberOf));
}

function namedValue(path: string): EngineValue | undefined {
  const dot = path.lastIndexOf('.');
  const info = exportedClass(path.slice(0, dot));
  if (dot < 0 || info?.kind !== 'value') return undefined;
  return withNumbers(info, NAMED_VALUES[path.slice(dot + 1)] ?? [undefined]);
}

function withNumbers(info: ClassInfo, numbers: (number | undefined)[]): EngineValue {
  if (numbers.includes(undefined) || info.id === 'cc.Mat4' || info.id === 'cc.Mat3') return { info };
  const saved = savedDefaults(info);
  for (const [place, name] of Object.keys(info.fields).entries()) {
    saved[name] = numbers[place] ?? (name === 'a' ? 255 : saved[name]);
  }
  return { info, saved };
}
