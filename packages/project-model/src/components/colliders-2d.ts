import type { Fields } from '../tree/objects';
import type { Behaviour, Behaviours } from './behaviour';

/** A point in the node's space, given in fractions from the lower left corner. */
type PointAt = (x: number, y: number) => Fields;

/** A `fit` that follows from the node's rectangle. A node with no area is left alone. */
function fitToRect(shape: (at: PointAt, width: number, height: number) => Fields): Behaviour['fit'] {
  return (node) => {
    const { _contentSize: size, _anchorPoint: anchor } = node.component('cc.UITransform')?.fields ?? {};
    const [width, height] = ['width', 'height'].map((side) => Number((size as Fields | undefined)?.[side]));
    if (!width || !height) return undefined;
    const [left, bottom] = [Number((anchor as Fields).x), Number((anchor as Fields).y)];
    const at: PointAt = (x, y) => ({ __type__: 'cc.Vec2', x: (x - left) * width, y: (y - bottom) * height });
    return shape(at, width, height);
  };
}

export const colliders2D: Behaviours = {
  'cc.BoxCollider2D': {
    adjustedByCreator: ['size', 'offset'],
    fit: fitToRect((at, width, height) => ({
      size: { __type__: 'cc.Size', width, height },
      offset: at(0.5, 0.5),
    })),
  },
  'cc.CircleCollider2D': {
    adjustedByCreator: ['radius'],
    // Creator leaves the circle on the anchor, and so beside a node that is anchored at an edge.
    fit: fitToRect((at, width, height) => ({ radius: Math.max(width, height) / 2, offset: at(0.5, 0.5) })),
  },
  'cc.PolygonCollider2D': {
    adjustedByCreator: ['points'],
    // The node's rectangle, counter-clockwise. Creator may trace a Sprite's outline instead.
    fit: fitToRect((at) => ({ points: [at(0, 0), at(1, 0), at(1, 1), at(0, 1)] })),
  },
};
