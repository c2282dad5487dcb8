import type { Behaviours } from './behaviour';
import { plainField } from './conversions';

export const camera: Behaviours = {
  'cc.Camera': {
    // Creator makes a new one an orthographic UI camera. Ours keeps the engine's defaults.
    adjustedByCreator: ['projection', 'near', 'clearFlags', 'visibility'],
    // The Inspector's slider ends at 65535, but Creator's own UI cameras are at 2^30.
    setters: { priority: { ...plainField('_priority'), max: undefined } },
    switches: [
      { properties: ['fov', 'fovAxis'], toggle: 'projection', on: ['PERSPECTIVE'] },
      { properties: ['orthoHeight'], toggle: 'projection', on: ['ORTHO'] },
      { properties: ['clearColor'], toggle: 'clearFlags', on: ['SOLID_COLOR', 'SKYBOX'] },
      { properties: ['postProcess'], toggle: 'usePostProcess', on: true },
    ],
    recomputes: ({ node }) => (node.parent?.component('cc.Canvas') ? { _orthoHeight: true } : undefined),
  },
};
