import { PerformanceConfigurator } from '@babylonjs/core/Engines/performanceConfigurator.js';
import type { FBXNodeTransformData } from '@babylonjs/loaders/FBX/interpreter/nodeTransform.js';
import {
  computeFBXGeometricMatrix,
  computeFBXLocalMatrix,
} from '@babylonjs/loaders/FBX/interpreter/transform.js';
import { mat4 } from 'gl-matrix';
import type { Triple } from '../../space/box';
import { newMatrix, type Transform, transformOf } from '../../space/transform';
import { Unmatched } from './checks';
import type { FbxFile } from './fbx-file';

PerformanceConfigurator.SetMatrixPrecision(true);

/** By `InheritType`. */
const [SCALES_AFTER_TURNING, IGNORES_PARENT_SCALE] = [0, 2];

/** What turns the file's axes into those of Cocos. The converter applies it to the top nodes. */
export function axesOf(file: FbxFile): mat4 {
  const axis = (name: string, fallback: number): string =>
    (file.setting(`${name}Sign`, 1) < 0 ? '-' : '+') + 'XYZ'[file.setting(name, fallback)];
  const axes = [axis('CoordAxis', 0), axis('UpAxis', 1), axis('FrontAxis', 2)].join(' ');
  if (axes === '+X +Y +Z') return newMatrix();
  if (axes === '+X +Z -Y') return mat4.fromXRotation(newMatrix(), -Math.PI / 2);
  throw new Unmatched(`its right, up and front axes are ${axes}`);
}

/** The same move, between spaces whose lengths are multiplied by `unit`. */
export function inUnits(matrix: ArrayLike<number>, unit: number): mat4 {
  return Array.from(matrix, (value, place) => (place >= 12 && place < 15 ? value * unit : value)) as mat4;
}

/** From a mesh's vertices in the file to its node. */
export function geometryMatrix(data: FBXNodeTransformData, unit: number): mat4 {
  const { m } = computeFBXGeometricMatrix(
    data.geometricTranslation,
    data.geometricRotation,
    data.geometricScaling,
  );
  return mat4.scale(newMatrix(), inUnits(m, unit), [unit, unit, unit]);
}

function isEven([x, y, z]: Triple, size: number = x): boolean {
  return [x, y, z].every((side) => Math.abs(side - size) <= 1e-4 * Math.abs(size));
}

export function transformIn(data: FBXNodeTransformData, axes: mat4, unit: number): Transform {
  const matrix = mat4.multiply(newMatrix(), axes, inUnits(computeFBXLocalMatrix(data).m, unit));
  return transformOf(matrix, [-1, -1, -1]);
}

/** `above` is the scale of its parent, and that of all its ancestors together. */
export function localTransform(
  data: FBXNodeTransformData,
  axes: mat4,
  unit: number,
  above: { parent: Triple; all: Triple },
): Transform {
  const transform = transformIn(data, axes, unit);
  const isTurned = Math.abs(transform.rotation[3]) < 1 - 1e-9;
  const inheritsOtherwise =
    data.inheritType === IGNORES_PARENT_SCALE
      ? !isEven(above.parent, 1)
      : data.inheritType === SCALES_AFTER_TURNING && isTurned && !isEven(above.all);
  if (inheritsOtherwise) throw new Unmatched("a node takes its parent's scale in a way that Cocos has not");
  if (data.scale.includes(0)) throw new Unmatched('a node has a scale of 0');
  return transform;
}
