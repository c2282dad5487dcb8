import type { Behaviours } from './behaviour';

export const mask: Behaviours = {
  'cc.Mask': {
    switches: [
      { properties: ['segments'], toggle: 'type', on: ['GRAPHICS_ELLIPSE'] },
      { properties: ['alphaThreshold'], toggle: 'type', on: ['SPRITE_STENCIL'] },
    ],
    overwrites: ({ node }) =>
      ['_lineWidth', '_fillColor'].map((field) => ({
        target: node.component('cc.Graphics'),
        field,
        cure: 'Draw on a child node.',
      })),
  },
};
