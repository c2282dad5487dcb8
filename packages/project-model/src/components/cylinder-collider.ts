import type { ComponentBehaviour } from './behaviour';
import { fitToMesh, radiusAndHeight } from './node-shape';

export const cylinderCollider: ComponentBehaviour = {
  type: 'cc.CylinderCollider',
  adjustedByCreator: ['radius', 'height', 'center'],
  fit: fitToMesh(radiusAndHeight),
};
