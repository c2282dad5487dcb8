// Which meshes are drawn again, for a shadow or for a further light.
import { vec3 } from 'gl-matrix';
import {
  type Box,
  boxAround,
  centreOfBox,
  cornersOfBox,
  gapBetween,
  movedBox,
  sizeOfBox,
  type Triple,
  transformed,
} from '../space/box';
import { Camera } from '../space/camera';
import type { World } from '../space/world';
import type { SceneComponent } from '../tree/objects';
import type { Solid } from './solids';

const REMOVE_DUPLICATES = 2;
const DISABLE_ROTATION_FIX = 3;
const NEAREST = 0.1;
/** Each cascade reaches a little into the next. */
const OVERLAP = 1.005;

/** What each shadow map of a directional light covers, in the space of `eye`. */
function cascadesOf({ fields }: SceneComponent, eye: Camera, view: Camera): Box[] {
  const figure = (name: string): number => Number(fields[name]);
  if (fields._shadowFixedArea) {
    const half = figure('_shadowOrthoSize');
    return [
      [
        [-half, -half, -figure('_shadowFar')],
        [half, half, -figure('_shadowNear')],
      ],
    ];
  }
  const [levels, reach, lambda] = [
    Math.min(4, figure('_csmLevel')),
    figure('_shadowDistance'),
    figure('_csmLayerLambda'),
  ];
  const splitAt = (level: number): number =>
    lambda * NEAREST * (reach / NEAREST) ** (level / levels) +
    (1 - lambda) * (NEAREST + ((reach - NEAREST) * level) / levels);
  const slices = Array.from({ length: levels }, (_, level) =>
    [splitAt(level), Math.min(reach, splitAt(level + 1) * OVERLAP)]
      .flatMap((depth) => view.cornersAt(depth))
      .map((corner) => transformed(corner, eye.worldToCamera)),
  );
  const last = boxAround(slices.at(-1) ?? []) as Box;
  return slices.map((corners) => {
    const box = boxAround(corners) as Box;
    const [centre, size] = [centreOfBox(box), sizeOfBox(box)];
    if (fields._csmOptimizationMode !== DISABLE_ROTATION_FIX)
      size.fill(vec3.distance(corners[0] as Triple, corners[6] as Triple), 0, 2);
    if (fields._csmOptimizationMode === REMOVE_DUPLICATES)
      size[2] = 2 * Math.abs(centre[2] - centreOfBox(last)[2]) + sizeOfBox(last)[2];
    const [min, max] = [-0.5, 0.5].map((side) => vec3.scaleAndAdd([0, 0, 0], centre, size, side)) as Box;
    max[2] += figure('_shadowInvisibleOcclusionRange');
    return [min, max];
  });
}

/** The casters of each shadow map of the sun. The legacy pipeline leaves out of a map what a nearer one holds whole. */
export function sunCasters(
  world: World,
  sun: SceneComponent,
  view: Camera,
  casters: Solid[],
  isLegacy: boolean,
): Solid[][] {
  const eye = new Camera(world.matrix(sun.node), world.position(sun.node), view.lens);
  const left = new Map(casters.map((solid) => [solid, movedBox(solid.bounds, eye.worldToCamera)]));
  return cascadesOf(sun, eye, view).map((cascade) =>
    [...left].flatMap(([solid, box]) => {
      const isInside = cornersOfBox(box).every((corner) => gapBetween([corner, corner], cascade) === 0);
      if (isInside && isLegacy && sun.fields._csmOptimizationMode === REMOVE_DUPLICATES) left.delete(solid);
      return gapBetween(box, cascade) === 0 ? solid : [];
    }),
  );
}

/** Those that a sphere, point or spot light reaches. */
export function reachedBy(world: World, { node, fields }: SceneComponent, solids: Solid[]): Solid[] {
  const [position, range] = [world.position(node), Number(fields._range)];
  const box = [-range, range].map((reach) => position.map((along) => along + reach)) as Box;
  const halfHeightAt = (depth: number): number =>
    depth * Math.tan((Number(fields._spotAngle) * Math.PI) / 360);
  const cone = new Camera(world.matrix(node), position, { near: 0, far: range, aspect: 1, halfHeightAt });
  return solids.filter(
    ({ bounds }) => gapBetween(bounds, box) === 0 && (!fields._spotAngle || cone.sightOf(bounds) === 'seen'),
  );
}
