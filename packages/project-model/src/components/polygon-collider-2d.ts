import type { ComponentBehaviour } from './behaviour';
import { rectOf } from './node-shape';

export const polygonCollider2D: ComponentBehaviour = {
  type: 'cc.PolygonCollider2D',
  adjustedByCreator: ['points'],
  // The node's rectangle, counter-clockwise. Creator may trace a Sprite's outline instead.
  fit(node) {
    const rect = rectOf(node);
    return rect && { points: [rect.at(0, 0), rect.at(1, 0), rect.at(1, 1), rect.at(0, 1)] };
  },
};
