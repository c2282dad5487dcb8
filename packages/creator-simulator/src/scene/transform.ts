import { type LiveNode, type Vec3, vec3 } from './objects';

type Quat = LiveNode['_lrot'];

interface Transform {
  position: Vec3;
  rotation: Quat;
  scale: Vec3;
}

const HALF_DEGREE = Math.PI / 360;
const DEGREES = 180 / Math.PI;

function quat(x: number, y: number, z: number, w: number): Quat {
  return { __type__: 'cc.Quat', x, y, z, w };
}

function multiply(a: Quat, b: Quat): Quat {
  return quat(
    a.x * b.w + a.w * b.x + a.y * b.z - a.z * b.y,
    a.y * b.w + a.w * b.y + a.z * b.x - a.x * b.z,
    a.z * b.w + a.w * b.z + a.x * b.y - a.y * b.x,
    a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  );
}

function invert({ x, y, z, w }: Quat): Quat {
  return quat(-x, -y, -z, w);
}

function rotate(point: Vec3, by: Quat): Vec3 {
  const { x, y, z } = multiply(multiply(by, quat(point.x, point.y, point.z, 0)), invert(by));
  return vec3(x, y, z);
}

function combine(a: Vec3, b: Vec3, operation: (left: number, right: number) => number): Vec3 {
  return vec3(operation(a.x, b.x), operation(a.y, b.y), operation(a.z, b.z));
}

const times = (a: number, b: number): number => a * b;
const over = (a: number, b: number): number => (b === 0 ? 0 : a / b);

/** The engine's Euler order is Y, Z, X. */
export function setEuler(node: LiveNode, { x, y, z }: Vec3): void {
  const [aboutX, aboutY, aboutZ] = [x * HALF_DEGREE, y * HALF_DEGREE, z * HALF_DEGREE];
  const yawRoll = multiply(
    quat(0, Math.sin(aboutY), 0, Math.cos(aboutY)),
    quat(0, 0, Math.sin(aboutZ), Math.cos(aboutZ)),
  );
  node._euler = vec3(x, y, z);
  node._lrot = multiply(yawRoll, quat(Math.sin(aboutX), 0, 0, Math.cos(aboutX)));
}

function eulerOf({ x, y, z, w }: Quat): Vec3 {
  const pole = x * y + z * w;
  if (Math.abs(pole) > 0.499999)
    return vec3(0, Math.sign(pole) * 2 * Math.atan2(x, w) * DEGREES, Math.sign(pole) * 90);
  return vec3(
    Math.atan2(2 * (x * w - y * z), 1 - 2 * (x * x + z * z)) * DEGREES,
    Math.atan2(2 * (y * w - x * z), 1 - 2 * (y * y + z * z)) * DEGREES,
    Math.asin(2 * pole) * DEGREES,
  );
}

export function worldTransform(node: LiveNode | null): Transform {
  if (!node) return { position: vec3(0, 0, 0), rotation: quat(0, 0, 0, 1), scale: vec3(1, 1, 1) };
  const parent = worldTransform(node._parent);
  const offset = rotate(combine(node._lpos, parent.scale, times), parent.rotation);
  return {
    position: combine(parent.position, offset, (a, b) => a + b),
    rotation: multiply(parent.rotation, node._lrot),
    scale: combine(parent.scale, node._lscale, times),
  };
}

export function setWorldPosition(node: LiveNode, position: Vec3): void {
  const parent = worldTransform(node._parent);
  const offset = combine(position, parent.position, (a, b) => a - b);
  node._lpos = combine(rotate(offset, invert(parent.rotation)), parent.scale, over);
}

export function setWorldTransform(node: LiveNode, world: Transform): void {
  const parent = worldTransform(node._parent);
  setWorldPosition(node, world.position);
  node._lscale = combine(world.scale, parent.scale, over);
  node._lrot = multiply(invert(parent.rotation), world.rotation);
  node._euler = eulerOf(node._lrot);
}
