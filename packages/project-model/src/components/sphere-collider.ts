import type { ComponentBehaviour } from './behaviour';
import { fitToMesh } from './node-shape';

export const sphereCollider: ComponentBehaviour = {
  type: 'cc.SphereCollider',
  adjustedByCreator: ['radius', 'center'],
  fit: fitToMesh((size) => ({ radius: Math.max(...size) / 2 })),
};
