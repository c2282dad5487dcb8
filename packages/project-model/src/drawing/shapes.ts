// The built-in meshes and the outlines of colliders, which no project has a file for.
import { vec3 } from 'gl-matrix';
import { engineMesh, normalsOf } from '../models/mesh';
import type { Surface } from '../models/model';
import { PRIMITIVE_BOXES, primitiveName } from '../models/primitives';
import type { Pair } from '../space/bounds';
import type { Triple } from '../space/box';

const STEPS = 24;

/** Points on a circle, from one share of a turn to another. */
export function arc(radius: number, from: number = 0, to: number = 1, [x, y]: Pair = [0, 0]): Pair[] {
  const steps = Math.ceil(STEPS * (to - from));
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = 2 * Math.PI * (from + ((to - from) * step) / steps);
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

/** The smooth stretches of the outline that gives a round shape when it turns about Y, from the bottom up. */
export function profileOf(shape: string, radius: number, height: number): Pair[][] {
  const [low, high] = [-height / 2, height / 2];
  if (shape === 'torus') return [arc(high, 0, 1, [radius - high, 0])];
  if (shape === 'sphere' || shape === 'capsule')
    return [[...arc(radius, -0.25, 0, [0, low]), ...arc(radius, 0, 0.25, [0, high])]];
  const corners: Pair[] = [
    [0, low],
    [radius, low],
    [shape === 'cone' ? 0 : radius, high],
    [0, high],
  ];
  return corners.slice(1).map((corner, place) => [corners[place] as Pair, corner]);
}

/** One ring for each point of an outline. */
export function turned(outline: Pair[]): Triple[][] {
  return outline.map(([radius, y]) => arc(radius).map(([z, x]): Triple => [x, y, z]));
}

/** Each patch is a grid of rows from the bottom up, and shows the whole texture. */
function surfaceOf(patches: Triple[][][]): Surface {
  const [positions, uvs, indices]: [number[], number[], number[]] = [[], [], []];
  for (const rows of patches) {
    for (const [row, points] of rows.entries()) {
      for (const [column, point] of points.entries()) {
        const [here, below] = [positions.length / 3, positions.length / 3 - points.length];
        if (row > 0 && column > 0) indices.push(below - 1, below, here, below - 1, here, here - 1);
        positions.push(...point);
        uvs.push(column / (points.length - 1), 1 - row / (rows.length - 1));
      }
    }
  }
  const surface = {
    positions: Float32Array.from(positions),
    uvs: Float32Array.from(uvs),
    indices: Uint32Array.from(indices),
  };
  return { ...surface, normals: normalsOf(surface) };
}

/** A square of side 1, `out` from the origin along the way that it faces. */
function square(right: Triple, up: Triple, out: number = 0): Triple[][] {
  const centre = vec3.scale([0, 0, 0], vec3.cross([0, 0, 0], right, up), out);
  const at = (x: number, y: number): Triple =>
    vec3.scaleAndAdd([0, 0, 0], vec3.scaleAndAdd([0, 0, 0], centre, right, x), up, y) as Triple;
  return [-0.5, 0.5].map((y) => [at(-0.5, y), at(0.5, y)]);
}

export const BOX_FACES: Triple[][][] = [1, -1].flatMap((side) => [
  square([side, 0, 0], [0, 1, 0], 0.5),
  square([0, 0, -side], [0, 1, 0], 0.5),
  square([1, 0, 0], [0, 0, -side], 0.5),
]);

/** A capsule's is that of its straight part. */
const HEIGHTS: Record<string, number> = { sphere: 0, capsule: 1, cone: 1, cylinder: 2, torus: 0.2 };

/** By name. It has the built-in mesh's shape, but neither its triangles nor, if it is round, its UVs. */
export function primitiveSurface(name: string): Surface {
  if (name === 'box') return surfaceOf(BOX_FACES);
  if (name === 'quad') return surfaceOf([square([1, 0, 0], [0, 1, 0])]);
  if (name === 'plane') return surfaceOf([square([10, 0, 0], [0, 0, -10])]);
  return surfaceOf(profileOf(name, 0.5, Number(HEIGHTS[name])).map(turned));
}

/** That surface as the engine loads it. Nothing for any url but a built-in mesh's. */
export function primitiveMesh(url: string): ReturnType<typeof engineMesh> | undefined {
  const [name, box] = [primitiveName(url), PRIMITIVE_BOXES[url]];
  return name && box ? engineMesh({ box }, [primitiveSurface(name)], 0) : undefined;
}
