import { type Box, gapBetween, joinedBoxes, sizeOfBox } from '../space/box';
import { colliderBox } from '../space/collider-box';
import { boxOfBodies } from '../space/world';
import type { NodeProblem, SpaceInput } from './rule';

/** Hit boxes are often a few times larger or smaller on purpose. A mistake of units is by 100. */
const MAX_SIZE_RATIO = 10;

const short = (value: number): number => Number(value.toPrecision(3));
const spanOf = (box: Box): number => Math.hypot(...sizeOfBox(box));

/** A node's solid colliders, taken together, that miss the meshes at and below it. A trigger may lie anywhere. */
export function strayColliders({ root, world }: SpaceInput): NodeProblem<'collider_off_mesh'>[] {
  return world.nodesFrom(root).flatMap((object) => {
    const solid = world.enabled(object, 'cc.Collider').filter(({ fields }) => !fields._isTrigger);
    const boxes = solid.map((collider) => colliderBox(world, collider));
    const shape = boxes.every((box) => box !== undefined) && joinedBoxes(boxes);
    if (!shape) return [];
    const { bodies, unknown } = world.drawnFrom(object);
    const meshes = unknown.length === 0 && boxOfBodies(bodies);
    if (!meshes || spanOf(meshes) === 0) return [];
    const [gap, ratio] = [gapBetween(shape, meshes), spanOf(shape) / spanOf(meshes)];
    const isApart = gap > 0.1 * Math.min(spanOf(shape), spanOf(meshes));
    if (!isApart && ratio <= MAX_SIZE_RATIO && ratio >= 1 / MAX_SIZE_RATIO) return [];
    const fault = isApart ? `${short(gap)} away from` : `${short(ratio)} times the size of`;
    return {
      kind: 'collider_off_mesh',
      object,
      message: `Its collider is ${fault} its meshes. Give it fit: true.`,
    };
  });
}
