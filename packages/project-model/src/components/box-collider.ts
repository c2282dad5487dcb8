import type { ComponentBehaviour } from './behaviour';
import { fitToMesh, vec3 } from './node-shape';

export const boxCollider: ComponentBehaviour = {
  type: 'cc.BoxCollider',
  adjustedByCreator: ['size', 'center'],
  // A physics engine takes no box without thickness.
  fit: fitToMesh(([x, y, z]) => ({ size: vec3([x || 0.001, y || 0.001, z || 0.001]) })),
};
