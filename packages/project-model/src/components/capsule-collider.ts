import type { ComponentBehaviour } from './behaviour';
import { fitToMesh } from './node-shape';

export const capsuleCollider: ComponentBehaviour = {
  type: 'cc.CapsuleCollider',
  adjustedByCreator: ['radius', 'cylinderHeight', 'center'],
  fit: fitToMesh(([x, y, z]) => {
    const diameter = Math.max(x, z);
    return diameter > 0 ? { radius: diameter / 2, cylinderHeight: Math.max(0, y - diameter) } : {};
  }),
};
