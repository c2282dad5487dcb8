import type { ComponentBehaviour } from './behaviour';
import { boxCollider } from './box-collider';
import { boxCollider2D } from './box-collider-2d';
import { camera } from './camera';
import { capsuleCollider } from './capsule-collider';
import { circleCollider2D } from './circle-collider-2d';
import { coneCollider } from './cone-collider';
import { cylinderCollider } from './cylinder-collider';
import { meshCollider } from './mesh-collider';
import { polygonCollider2D } from './polygon-collider-2d';
import { sphereCollider } from './sphere-collider';
import { terrainCollider } from './terrain-collider';

const BEHAVIOURS = new Map(
  [
    boxCollider,
    boxCollider2D,
    camera,
    capsuleCollider,
    circleCollider2D,
    coneCollider,
    cylinderCollider,
    meshCollider,
    polygonCollider2D,
    sphereCollider,
    terrainCollider,
  ].map((behaviour) => [behaviour.type, behaviour]),
);

/** By exact class, as Creator goes by it. */
export function behaviourOf(type: string): ComponentBehaviour | undefined {
  return BEHAVIOURS.get(type);
}
