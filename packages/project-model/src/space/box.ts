import { type mat4, vec3 } from 'gl-matrix';

export type Triple = [x: number, y: number, z: number];
export type Quaternion = [x: number, y: number, z: number, w: number];

/** Along the axes. */
export type Box = [min: Triple, max: Triple];

/** Makes a box hold a point, or starts one there. */
export function growBox(box: Box | undefined, point: Triple): Box {
  if (!box) return [[...point], [...point]];
  vec3.min(box[0], box[0], point);
  vec3.max(box[1], box[1], point);
  return box;
}

export function boxAround(points: readonly Triple[]): Box | undefined {
  return points.reduce(growBox, undefined);
}

export function transformed(point: Triple, matrix: mat4): Triple {
  return vec3.transformMat4([0, 0, 0], point, matrix) as Triple;
}

export function cornersOfBox(box: Box): Triple[] {
  return box.flatMap(([x]) => box.flatMap(([, y]) => box.map(([, , z]): Triple => [x, y, z])));
}

export function sizeOfBox([min, max]: Box): Triple {
  return vec3.subtract([0, 0, 0], max, min) as Triple;
}

export function centreOfBox([min, max]: Box): Triple {
  return vec3.lerp([0, 0, 0], min, max, 0.5) as Triple;
}
