import { mat4, quat, vec3 } from 'gl-matrix';
import type { Pair } from './bounds';
import type { Quaternion, Triple } from './box';

export interface Transform {
  position: Triple;
  rotation: Quaternion;
  scale: Triple;
}

/** Plain numbers: gl-matrix's own 32-bit arrays lose a pixel far from the origin. */
export function newMatrix(): mat4 {
  return mat4.identity(new Array<number>(16) as mat4);
}

export function transformPoint(matrix: mat4, [x, y]: Pair): [number, number, number] {
  const point: [number, number, number] = [x, y, 0];
  vec3.transformMat4(point, point, matrix);
  return point;
}

export function matrixOf({ position, rotation, scale }: Transform): mat4 {
  return mat4.fromRotationTranslationScale(newMatrix(), rotation, position, scale);
}

/** A mirror image has a negative scale on the `mirrored` axes. Shear is lost. */
export function transformOf(matrix: mat4, mirrored: Triple = [-1, 1, 1]): Transform {
  const scale = mat4.getScaling([0, 0, 0], matrix) as Triple;
  if (mat4.determinant(matrix) < 0) vec3.multiply(scale, scale, mirrored);
  const turned = mat4.scale(newMatrix(), matrix, vec3.inverse([0, 0, 0], scale));
  const rotation = quat.normalize([0, 0, 0, 1], mat4.getRotation([0, 0, 0, 1], turned)) as Quaternion;
  return { position: mat4.getTranslation([0, 0, 0], matrix) as Triple, rotation, scale };
}

/** Where a camera or a light with this matrix points: along its -Z. */
export function forwardOf(matrix: mat4): Triple {
  return vec3.normalize([0, 0, 0], [-matrix[8], -matrix[9], -matrix[10]]) as Triple;
}
