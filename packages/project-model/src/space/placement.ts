import { mat4, quat, vec3 } from 'gl-matrix';
import { ModelError } from '../errors';
import type { SceneNode } from '../tree/objects';
import { type Quaternion, type Triple, transformed } from './box';
import { matrixOf, newMatrix, type Transform, transformOf } from './transform';
import { tripleOf, type World } from './world';

// The values of a node that put it somewhere in the world.

/** From the world to a node's space. */
export function intoSpaceOf(world: World, node: SceneNode | undefined): mat4 {
  const inverse = node ? mat4.invert(newMatrix(), world.matrix(node)) : newMatrix();
  if (inverse) return inverse;
  throw new ModelError(
    'INVALID_VALUE',
    `${node?.path} or a node above it has a scale of 0, so its space has no extent.`,
  );
}

export function positionFor(world: World, node: SceneNode, point: Triple): Triple {
  return transformed(point, intoSpaceOf(world, node.parent));
}

export interface Aim {
  point: Triple;
  /** Cameras and lights look along -Z, and most characters along +Z. */
  front: '-z' | '+z';
  /** It turns about the world's Y axis alone. */
  upright: boolean;
}

/** Nothing if the point is where the node is. */
export function rotationFor(
  world: World,
  node: SceneNode,
  { point, front, upright }: Aim,
): Quaternion | undefined {
  const eye = world.position(node);
  const target: Triple = [point[0], upright ? eye[1] : point[1], point[2]];
  if (vec3.distance(eye, target) < 1e-6) return undefined;
  // Looking straight up or down, the top of the view is towards -Z.
  const isSteep = Math.hypot(target[0] - eye[0], target[2] - eye[2]) < 1e-6;
  const above = vec3.add([0, 0, 0], eye, isSteep ? [0, 0, -1] : [0, 1, 0]) as Triple;
  const [from, to, top] = [eye, target, above].map((each) => positionFor(world, node, each)) as [
    Triple,
    Triple,
    Triple,
  ];
  const towards = vec3.normalize([0, 0, 0], vec3.subtract([0, 0, 0], to, from));
  const isReversed = (front === '+z') !== tripleOf(node.fields._lscale, 1)[2] < 0;
  if (isReversed) vec3.negate(towards, towards);
  const turned = mat4.targetTo(newMatrix(), [0, 0, 0], towards, vec3.subtract([0, 0, 0], top, from));
  return quat.normalize([0, 0, 0, 1], mat4.getRotation([0, 0, 0, 1], turned)) as Quaternion;
}

/** What gives a node the world matrix `wanted`. `isExact` is false where that needs shear, which a node cannot hold. */
export function transformFor(world: World, node: SceneNode, wanted: mat4): Transform & { isExact: boolean } {
  const local = mat4.multiply(newMatrix(), intoSpaceOf(world, node.parent), wanted);
  if (mat4.determinant(local) === 0)
    throw new ModelError(
      'INVALID_VALUE',
      `${node.path} has a scale of 0 in the world, so its rotation there is not known.`,
    );
  const signs = tripleOf(node.fields._lscale, 1).map(Math.sign) as Triple;
  const transform = transformOf(local, signs[0] * signs[1] * signs[2] < 0 ? signs : undefined);
  const error = mat4.frob(mat4.subtract(newMatrix(), matrixOf(transform), local));
  return { ...transform, isExact: error < 1e-4 * vec3.length(transform.scale) };
}
