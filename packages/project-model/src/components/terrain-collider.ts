import type { ComponentBehaviour } from './behaviour';

export const terrainCollider: ComponentBehaviour = {
  type: 'cc.TerrainCollider',
  adjustedByCreator: ['terrain'],
  fit: (node) => ({ terrain: node.component('cc.Terrain')?.fields.__asset ?? null }),
};
