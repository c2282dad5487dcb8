// The cameras through which a picture shows 3D content.
import { type Solid, type Solids, showsSkybox } from '@cocos-mcp/project-model/drawing';
import type { Rgba, UiCamera, UiLayout } from '@cocos-mcp/project-model/layout';
import {
  type Box,
  Camera,
  centreOfBox,
  cornersOfBox,
  type Pair,
  type Rect,
  sizeOfBox,
  type Triple,
} from '@cocos-mcp/project-model/space';
import type { Fields, SceneNode } from '@cocos-mcp/project-model/tree';
import { mat4, vec3 } from 'gl-matrix';

/** From the content towards the camera. Only `aside` is in perspective. */
const DIRECTIONS = { top: [0, 1, 0], front: [0, 0, 1], side: [1, 0, 0], aside: [1, 1, 2] } satisfies Record<
  string,
  Triple
>;
export type Direction = keyof typeof DIRECTIONS;

export interface View {
  camera: Camera;
  /** Absent for a camera of our own. */
  of?: UiCamera;
  /** On the screen, in design units. */
  viewport: Rect;
  solids: Solid[];
  /** What it clears its viewport to. */
  background?: Rgba;
}

const CLEARS_COLOR = 1;
const SKY: Rgba = [150, 175, 205, 255];
const HALF_FIELD = Math.tan(Math.PI / 8);
const MARGIN = 1.08;

/** In drawing order, from the last that clears the whole screen. */
export function sceneViews(scene: SceneNode, { cameras, screen }: UiLayout, solids: Solids): View[] {
  const views = cameras
    .filter(({ component }) => !component.asset('_targetTexture'))
    .map((of): View => {
      const { x = 0, y = 0, width = 1, height = 1 } = (of.component.value('_rect') ?? {}) as Fields;
      const [red, green, blue] = of.component.color('_color');
      const color: Rgba | undefined =
        of.component.number('_clearFlags') & CLEARS_COLOR ? [red, green, blue, 255] : undefined;
      return {
        camera: of.view,
        of,
        viewport: [x, y, width, height].map(
          (share, place) => Number(share) * screen[place % 2 ? 1 : 0],
        ) as Rect,
        solids: solids.seenBy(of),
        background: showsSkybox(scene, of) ? SKY : color,
      };
    });
  const last = views.findLastIndex(
    ({ background, viewport }) => background && viewport[2] >= screen[0] && viewport[3] >= screen[1],
  );
  return views.slice(Math.max(0, last));
}

/** A flat view takes the shape of what it shows, within reason. */
export function framingScreen(box: Box, direction: Direction, screen: Pair): Pair {
  if (direction === 'aside') return screen;
  const [x, y, z] = sizeOfBox(box);
  const aspect = Math.min(
    2,
    Math.max(0.5, (direction === 'side' ? z : x) / (direction === 'top' ? z : y) || 1),
  );
  return [aspect, 1].map((side) => (side * Math.max(...screen)) / Math.max(aspect, 1)) as Pair;
}

/** A camera of our own that has all of a box in view. */
export function framingCamera(box: Box, direction: Direction, [width, height]: Pair): Camera {
  const [aspect, centre, radius] = [width / height, centreOfBox(box), vec3.length(sizeOfBox(box)) / 2 || 1];
  const back = vec3.normalize([0, 0, 0], DIRECTIONS[direction]);
  const turn = mat4.targetTo(
    mat4.create(),
    [0, 0, 0],
    vec3.negate([0, 0, 0], back),
    direction === 'top' ? [0, 0, -1] : [0, 1, 0],
  );
  const [right, up] = [
    [1, 0, 0],
    [0, 1, 0],
  ].map((axis) => vec3.transformMat4(axis, axis, turn)) as [vec3, vec3];
  const corners = cornersOfBox(box).map((corner) => vec3.subtract(corner, corner, centre));
  const reachOf = (corner: vec3): number =>
    MARGIN *
    Math.max(Math.abs(vec3.dot(corner, right)) / aspect, Math.abs(vec3.dot(corner, up)), radius / 100);
  const [reach, isFlat] = [Math.max(...corners.map(reachOf)), direction !== 'aside'];
  const distance = Math.max(
    1.1 * radius,
    ...corners.map((corner) => vec3.dot(corner, back) + reachOf(corner) / HALF_FIELD),
  );
  return new Camera(turn, vec3.scaleAndAdd([0, 0, 0], centre, back, distance) as Triple, {
    near: (distance - radius) / 2,
    far: distance + 2 * radius,
    aspect,
    halfHeightAt: (depth) => (isFlat ? reach : depth * HALF_FIELD),
  });
}
