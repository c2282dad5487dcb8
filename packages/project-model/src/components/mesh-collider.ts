import type { ComponentBehaviour } from './behaviour';
import { meshOf } from './node-shape';

export const meshCollider: ComponentBehaviour = {
  type: 'cc.MeshCollider',
  adjustedByCreator: ['mesh'],
  fit: (node, project) => ({ mesh: meshOf(node, project) ?? null }),
};
