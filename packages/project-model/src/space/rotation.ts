import type { Fields } from '../tree/objects';

const HALF_RADIAN = (0.5 * Math.PI) / 180;

const MEMBERS = ['x', 'y', 'z', 'w'];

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
  const [x, y, z, w] = MEMBERS.map((member) => Number(quaternion[member] ?? 0)) as [
    number,
    number,
    number,
    number,
  ];
  const degrees = (radians: number): number => Number((radians / (2 * HALF_RADIAN)).toFixed(6)) + 0;
  const sineOfZ = 2 * (x * y + z * w);
  // With Z at a right angle, X and Y turn about the same line.
  if (Math.abs(sineOfZ) > 0.999998) {
    const side = Math.sign(sineOfZ);
    return { __type__: 'cc.Vec3', x: 0, y: degrees(side * 2 * Math.atan2(x, w)), z: side * 90 };
  }
  return {
    __type__: 'cc.Vec3',
    x: degrees(Math.atan2(2 * (x * w - y * z), 1 - 2 * (x * x + z * z))),
    y: degrees(Math.atan2(2 * (y * w - x * z), 1 - 2 * (y * y + z * z))),
    z: degrees(Math.asin(sineOfZ)),
  };
}

/** A node saves its rotation twice, and real files hold Euler angles that no longer match. The quaternion is what draws. */
export function rotationsAgree({ _euler, _lrot }: Fields, exactly: boolean = false): boolean {
  const [derived, stored] = [quaternionOfEuler((_euler ?? {}) as Fields), (_lrot ?? {}) as Fields];
  if (exactly) return MEMBERS.every((key) => derived[key] === stored[key]);
  const cosine = MEMBERS.reduce((sum, key) => sum + Number(derived[key]) * Number(stored[key] ?? 0), 0);
  return Math.abs(1 - Math.abs(cosine)) < 1e-6;
}
