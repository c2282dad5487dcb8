import type { ComponentBehaviour } from './behaviour';
import { rectOf } from './node-shape';

export const boxCollider2D: ComponentBehaviour = {
  type: 'cc.BoxCollider2D',
  adjustedByCreator: ['size', 'offset'],
  fit(node) {
    const rect = rectOf(node);
    return (
      rect && {
        size: { __type__: 'cc.Size', width: rect.width, height: rect.height },
        offset: rect.at(0.5, 0.5),
      }
    );
  },
};
