import type { ComponentBehaviour } from './behaviour';

/** Creator makes a new one an orthographic UI camera. Ours keeps the engine's defaults. */
export const camera: ComponentBehaviour = {
  type: 'cc.Camera',
  adjustedByCreator: ['projection', 'near', 'clearFlags', 'visibility'],
};
