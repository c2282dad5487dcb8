import type { Box, Triple } from '../space/box';

/** As Creator 3.8.8 imports them, rounded. All are centred on their origin. */
const SIZES: Record<string, Triple> = {
  box: [1, 1, 1],
  sphere: [1, 1, 1],
  cone: [1, 1, 1],
  capsule: [1, 2, 1],
  cylinder: [1, 2, 1],
  torus: [1, 0.2, 1],
  plane: [10, 0, 10],
  quad: [1, 1, 0],
};

/** The triangles of the built-in meshes, by name. */
export const PRIMITIVE_TRIANGLES: Record<string, number> = {
  box: 12,
  sphere: 2380,
  cone: 92,
  capsule: 2048,
  cylinder: 128,
  torus: 2048,
  plane: 200,
  quad: 2,
};

/** The name of a built-in mesh, such as `box`. */
export function primitiveName(url: string): string | undefined {
  return /^db:\/\/internal\/primitives\.fbx\/(\w+)\.mesh$/.exec(url)?.[1];
}

/** The bounds of the built-in meshes, by url. */
export const PRIMITIVE_BOXES: Record<string, Box> = Object.fromEntries(
  Object.entries(SIZES).map(([name, size]) => [
    `db://internal/primitives.fbx/${name}.mesh`,
    [size.map((side) => 0 - side / 2), size.map((side) => side / 2)] as Box,
  ]),
);
