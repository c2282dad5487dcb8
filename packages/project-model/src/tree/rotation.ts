import type { Fields } from './objects';

const HALF_RADIAN = (0.5 * Math.PI) / 180;
const DEGREES = 180 / Math.PI;

/** Cocos turns about Y, then Z, then X. */
export function quaternionOfEuler(euler: Fields): Fields {
  const half = (axis: string): number => Number(euler[axis] ?? 0) * HALF_RADIAN;
  const [sx, sy, sz] = [Math.sin(half('x')), Math.sin(half('y')), Math.sin(half('z'))];
  const [cx, cy, cz] = [Math.cos(half('x')), Math.cos(half('y')), Math.cos(half('z'))];
  return {
    __type__: 'cc.Quat',
    x: sx * cy * cz + cx * sy * sz,
    y: cx * sy * cz + sx * cy * sz,
    z: cx * cy * sz - sx * sy * cz,
    w: cx * cy * cz - sx * sy * sz,
  };
}

export function eulerOfQuaternion(quaternion: Fields): Fields {
  const part = (axis: string): number => Number(quaternion[axis] ?? 0);
  const [x, y, z, w] = [part('x'), part('y'), part('z'), part('w')];
  const pole = x * y + z * w;
  if (Math.abs(pole) > 0.499999) {
    const sign = Math.sign(pole);
    return { __type__: 'cc.Vec3', x: 0, y: sign * 2 * Math.atan2(x, w) * DEGREES, z: sign * 90 };
  }
  return {
    __type__: 'cc.Vec3',
    x: Math.atan2(2 * (x * w - y * z), 1 - 2 * (x * x + z * z)) * DEGREES,
    y: Math.atan2(2 * (y * w - x * z), 1 - 2 * (y * y + z * z)) * DEGREES,
    z: Math.asin(2 * pole) * DEGREES,
  };
}
