import type { Fields } from './objects';

const HALF_RADIAN = (0.5 * Math.PI) / 180;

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
