import type { mat4 } from 'gl-matrix';
import { type Box, growBox, pointAt, transformed } from '../../space/box';
import { INFLUENCES, type Surface } from '../model';

/** For each joint: the vertices that it moves, in its own space. The engine bounds a skinned mesh by these. */
export function jointBoxesOf(surfaces: Surface[], poses: number[][]): (Box | undefined)[] {
  const boxes: (Box | undefined)[] = poses.map(() => undefined);
  for (const { positions, indices, joints, weights } of surfaces) {
    for (const vertex of joints && weights ? new Set(indices) : []) {
      const point = pointAt(positions, vertex);
      for (let place = vertex * INFLUENCES; place < (vertex + 1) * INFLUENCES; place++) {
        const joint = joints?.[place] ?? -1;
        const pose = poses[joint];
        if (pose && weights?.[place]) boxes[joint] = growBox(boxes[joint], transformed(point, pose as mat4));
      }
    }
  }
  return boxes;
}
