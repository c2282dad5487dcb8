import { mat4, vec3 } from 'gl-matrix';
import type { Pair } from './bounds';

/** Plain numbers: gl-matrix's own 32-bit arrays lose a pixel far from the origin. */
export function newMatrix(): mat4 {
  return mat4.identity(new Array<number>(16) as mat4);
}

export function transformPoint(matrix: mat4, [x, y]: Pair): [number, number, number] {
  const point: [number, number, number] = [x, y, 0];
  vec3.transformMat4(point, point, matrix);
  return point;
}
