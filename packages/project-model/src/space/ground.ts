import { mat3, mat4, vec3 } from 'gl-matrix';
import { cornersOfBox, movedBox, pointAt, type Triple, transformed } from './box';
import type { Body } from './world';

/** A mesh's triangles, in its own space. */
export interface Triangles {
  positions: ArrayLike<number>;
  indices: ArrayLike<number>;
}

/** Of the corners, as `cornersOfBox` lists them. */
const BOX_FACES = [
  0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5,
];

/** The height of a triangle at a place on the ground, if it covers that place. */
function heightAt([a, b, c]: [Triple, Triple, Triple], x: number, z: number): number | undefined {
  const flat = mat3.invert(new Array(9) as mat3, [
    a[0] - x,
    a[2] - z,
    1,
    b[0] - x,
    b[2] - z,
    1,
    c[0] - x,
    c[2] - z,
    1,
  ]);
  const shares = flat && vec3.transformMat3([0, 0, 0], [0, 0, 1], flat);
  return shares && Math.min(...shares) > -1e-9 ? vec3.dot(shares, [a[1], b[1], c[1]]) : undefined;
}

interface Hit {
  height: number;
  facesUp: boolean;
}

function hitsOf({ positions, indices }: Triangles, matrix: mat4, [x, , z]: Triple): Hit[] {
  const hits: Hit[] = [];
  const handedness = Math.sign(mat4.determinant(matrix));
  const cornerAt = (place: number): Triple =>
    transformed(pointAt(positions, indices[place] as number), matrix);
  for (let place = 0; place + 2 < indices.length; place += 3) {
    const [a, b, c] = [cornerAt(place), cornerAt(place + 1), cornerAt(place + 2)];
    const height = heightAt([a, b, c], x, z);
    if (height === undefined) continue;
    const [, up] = vec3.cross([0, 0, 0], vec3.subtract(b, b, a), vec3.subtract(c, c, a)) as Triple;
    hits.push({ height, facesUp: up * handedness > 0 });
  }
  return hits;
}

/**
 * The height of the floor straight above or below a point, and nearest to it: a level may have a roof, a sky or
 * several storeys. A mesh whose triangles are not given counts as the top of its box.
 */
export function floorAt(
  bodies: readonly Body[],
  point: Triple,
  trianglesOf: (body: Body) => Triangles[] | undefined,
): number | undefined {
  const [x, y, z] = point;
  const hits = bodies.flatMap((body) => {
    const [min, max] = movedBox(body.box, body.matrix);
    if (x < min[0] || x > max[0] || z < min[2] || z > max[2]) return [];
    const surfaces = trianglesOf(body);
    if (surfaces) return surfaces.flatMap((surface) => hitsOf(surface, body.matrix, point));
    const ofBox = hitsOf(
      { positions: cornersOfBox(body.box).flat(), indices: BOX_FACES },
      body.matrix,
      point,
    );
    return ofBox.length > 0 ? { height: Math.max(...ofBox.map(({ height }) => height)), facesUp: true } : [];
  });
  // A surface that is drawn from both sides may face either way.
  const floors = hits.some(({ facesUp }) => facesUp) ? hits.filter(({ facesUp }) => facesUp) : hits;
  return floors.map(({ height }) => height).sort((a, b) => Math.abs(a - y) - Math.abs(b - y))[0];
}
