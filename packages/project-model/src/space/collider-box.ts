import type { SceneComponent } from '../tree/objects';
import { type Box, movedBox, type Triple } from './box';
import { tripleOf, type World } from './world';

function sizeOf({ type, fields }: SceneComponent): Triple | undefined {
  const diameter = Number(fields._radius) * 2;
  const along = (length: number): Triple =>
    [0, 1, 2].map((axis) => (axis === fields._direction ? length : diameter)) as Triple;
  if (type === 'cc.BoxCollider') return tripleOf(fields._size);
  if (type === 'cc.SphereCollider') return along(diameter);
  if (type === 'cc.CapsuleCollider') return along(Number(fields._cylinderHeight) + diameter);
  return type === 'cc.CylinderCollider' || type === 'cc.ConeCollider'
    ? along(Number(fields._height))
    : undefined;
}

/** The box in the world round a collider of a simple shape, scaled as a mesh would be. */
export function colliderBox(world: World, collider: SceneComponent): Box | undefined {
  const size = sizeOf(collider);
  if (!size) return undefined;
  const centre = tripleOf(collider.fields._center);
  const box = [-0.5, 0.5].map((side) => size.map((length, axis) => (centre[axis] as number) + side * length));
  return movedBox(box as Box, world.matrix(collider.node));
}
