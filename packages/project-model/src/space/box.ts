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

/** The box along the axes that holds a moved one. */
export function movedBox(box: Box, matrix: mat4): Box {
  return boxAround(cornersOfBox(box).map((corner) => transformed(corner, matrix))) as Box;
}

export function joinedBoxes(boxes: readonly Box[]): Box | undefined {
  return boxAround(boxes.flat());
}

/** The shortest way from one to the other; 0 where they meet. */
export function gapBetween(a: Box, b: Box): number {
  return Math.hypot(
    ...([0, 1, 2] as const).map((axis) => Math.max(0, a[0][axis] - b[1][axis], b[0][axis] - a[1][axis])),
  );
}

/** One of the points in a flat list of them. */
export function pointAt(values: ArrayLike<number>, index: number): Triple {
  return [Number(values[index * 3]), Number(values[index * 3 + 1]), Number(values[index * 3 + 2])];
}
