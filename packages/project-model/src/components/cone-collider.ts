import type { ComponentBehaviour } from './behaviour';
import { fitToMesh, radiusAndHeight } from './node-shape';

export const coneCollider: ComponentBehaviour = {
  type: 'cc.ConeCollider',
  adjustedByCreator: ['radius', 'height', 'center'],
  fit: fitToMesh(radiusAndHeight),
};
