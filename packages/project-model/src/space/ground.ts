import { mat3, vec3 } from 'gl-matrix';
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

/** The top of some meshes at a place on the ground. A mesh whose triangles are not given counts as its box. */
export function topAt(
  bodies: readonly Body[],
  [x, , z]: Triple,
  trianglesOf: (body: Body) => Triangles[] | undefined,
): number | undefined {
  let top: number | undefined;
  for (const body of bodies) {
    const [min, max] = movedBox(body.box, body.matrix);
    if (x < min[0] || x > max[0] || z < min[2] || z > max[2]) continue;
    const surfaces = trianglesOf(body) ?? [{ positions: cornersOfBox(body.box).flat(), indices: BOX_FACES }];
    for (const { positions, indices } of surfaces) {
      const cornerAt = (place: number): Triple =>
        transformed(pointAt(positions, indices[place] as number), body.matrix);
      for (let place = 0; place + 2 < indices.length; place += 3) {
        const height = heightAt([cornerAt(place), cornerAt(place + 1), cornerAt(place + 2)], x, z);
        if (height !== undefined) top = Math.max(top ?? height, height);
      }
    }
  }
  return top;
}
