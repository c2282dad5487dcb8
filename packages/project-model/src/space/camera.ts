import { mat4 } from 'gl-matrix';
import { cornersOf, type Pair } from './bounds';
import { type Box, cornersOfBox, type Triple, transformed } from './box';
import { newMatrix, transformPoint } from './transform';

/** What a camera sees in front of it. */
interface Lens {
  near: number;
  far: number;
  /** Half the height of the view, at a distance from the camera. */
  halfHeightAt(depth: number): number;
  /** The width of the view over its height. */
  aspect: number;
}

/** `near` and `far`: it would be seen but for that plane. */
export type Sight = 'seen' | 'behind' | 'aside' | 'near' | 'far';

export class Camera {
  readonly placement: mat4;
  readonly worldToCamera: mat4;

  /** It is turned as `world` is, and takes no scale from it. */
  constructor(
    world: mat4,
    readonly position: Triple,
    readonly lens: Lens,
    private readonly screen: Pair = [1, 1],
  ) {
    this.placement = mat4.fromRotationTranslation(
      newMatrix(),
      mat4.getRotation([0, 0, 0, 1], world),
      position,
    );
    this.worldToCamera = mat4.invert(newMatrix(), this.placement) ?? newMatrix();
  }

  /** From the world to OpenGL's clip space. */
  clipMatrix(): mat4 {
    const { near, far, aspect, halfHeightAt } = this.lens;
    const [top, project] = [halfHeightAt(near), halfHeightAt(0) === 0 ? mat4.frustum : mat4.ortho];
    const projection = project(newMatrix(), -top * aspect, top * aspect, -top, top, near, far);
    return mat4.multiply(projection, projection, this.worldToCamera);
  }

  /** The corners of the view at a distance, in the world and in turn. */
  cornersAt(depth: number): Triple[] {
    const top = this.lens.halfHeightAt(depth);
    const right = top * this.lens.aspect;
    return cornersOf([-right, -top, 2 * right, 2 * top]).map(([x, y]) =>
      transformed([x, y, -depth], this.placement),
    );
  }

  /** As the engine culls: a box is out of view when all of it lies outside one plane. */
  sightOf(box: Box): Sight {
    const { near, far, aspect, halfHeightAt } = this.lens;
    const corners = cornersOfBox(box).map((corner) => transformed(corner, this.worldToCamera));
    const isPast = (axis: 0 | 1, side: number): boolean =>
      corners.every((corner) => side * corner[axis] > halfHeightAt(-corner[2]) * (axis === 0 ? aspect : 1));
    if (corners.every(([, , z]) => -z < Math.min(0, near))) return 'behind';
    if (isPast(0, 1) || isPast(0, -1) || isPast(1, 1) || isPast(1, -1)) return 'aside';
    if (corners.every(([, , z]) => -z < near)) return 'near';
    return corners.every(([, , z]) => -z > far) ? 'far' : 'seen';
  }

  /** Where a node's point lands, from the lower left of the screen. Nothing if out of depth. */
  project(world: mat4, point: Pair): Pair | undefined {
    const [x, y, z] = transformPoint(mat4.multiply(newMatrix(), this.worldToCamera, world), point);
    // The slack keeps UI at z = 0 in front of a Canvas camera, whose far plane is often exactly there.
    if (-z < this.lens.near - 0.01 || -z > this.lens.far + 0.01) return undefined;
    const zoom = this.screen[1] / 2 / this.lens.halfHeightAt(-z);
    return [this.screen[0] / 2 + x * zoom, this.screen[1] / 2 + y * zoom];
  }
}
