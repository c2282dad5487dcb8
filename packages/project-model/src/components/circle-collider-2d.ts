import type { ComponentBehaviour } from './behaviour';
import { rectOf } from './node-shape';

export const circleCollider2D: ComponentBehaviour = {
  type: 'cc.CircleCollider2D',
  adjustedByCreator: ['radius'],
  // Creator leaves the circle on the anchor, and so beside a node that is anchored at an edge.
  fit(node) {
    const rect = rectOf(node);
    return rect && { radius: Math.max(rect.width, rect.height) / 2, offset: rect.at(0.5, 0.5) };
  },
};
