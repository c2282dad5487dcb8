// The part of the world that a window shows.
import { mat4 } from 'gl-matrix';
import type { DesignResolution } from '../settings/project-settings';
import { type Axis, newMatrix, type Pair, transformPoint } from './geometry';
import type { UiComponent, UiNode } from './ui-node';

const ORTHOGRAPHIC = 0;

/** Sizes in design units. */
export interface Fit {
  /** What UI is laid out in. */
  visible: Pair;
  /** Larger than `visible` where the design is shown between bars, and smaller where it is cropped. */
  window: Pair;
}

export function fitDesign({ width, height, fitWidth, fitHeight }: DesignResolution, pixels: Pair): Fit {
  const scales: Pair = [pixels[0] / width, pixels[1] / height];
  const keepsShape = fitWidth === fitHeight;
  const scale = keepsShape ? (fitWidth ? Math.min : Math.max)(...scales) : scales[fitWidth ? 0 : 1];
  const window: Pair = [pixels[0] / scale, pixels[1] / scale];
  // The engine closes a gap of under 2 pixels.
  const snapped = (length: number, axis: Axis): number =>
    Math.abs(length * scale - pixels[axis]) < 2 ? window[axis] : length;
  return { window, visible: keepsShape ? [snapped(width, 0), snapped(height, 1)] : window };
}

export class Camera {
  readonly priority: number;
  /** False for a perspective camera, and for one that draws into a texture. */
  readonly flat: boolean;
  private readonly worldToCamera: mat4;

  /** `followsCanvas` is set for the camera that a Canvas aligns with the screen. */
  constructor(
    readonly node: UiNode,
    readonly component: UiComponent,
    private readonly screen: Pair,
    private readonly followsCanvas: UiNode | undefined,
  ) {
    this.priority = component.number('_priority');
    this.flat = component.number('_projection') === ORTHOGRAPHIC && !component.asset('_targetTexture');
    const position = followsCanvas
      ? transformPoint(followsCanvas.world, [0, 0])
      : transformPoint(node.world, [0, 0]);
    if (followsCanvas) position[2] = 1000;
    const placement = mat4.fromRotationTranslation(
      newMatrix(),
      mat4.getRotation([0, 0, 0, 1], node.world),
      position,
    );
    this.worldToCamera = mat4.invert(placement, placement) ?? newMatrix();
  }

  seesLayerOf(node: UiNode): boolean {
    return (this.component.number('_visibility') & node.layer) !== 0;
  }

  /** Where a point of a node lands, in design units from the lower left of the screen. Nothing if out of depth. */
  project(node: UiNode, point: Pair): Pair | undefined {
    const [x, y, z] = transformPoint(mat4.multiply(newMatrix(), this.worldToCamera, node.world), point);
    // The slack keeps UI at z = 0 in front of a Canvas camera, whose far plane is often exactly there.
    if (-z < this.component.number('_near') - 0.01 || -z > this.component.number('_far') + 0.01)
      return undefined;
    const zoom = this.screen[1] / 2 / this.halfHeightAt(-z);
    return [this.screen[0] / 2 + x * zoom, this.screen[1] / 2 + y * zoom];
  }

  private halfHeightAt(depth: number): number {
    if (this.component.number('_projection') !== ORTHOGRAPHIC)
      return depth * Math.tan((this.component.number('_fov') * Math.PI) / 360);
    return this.followsCanvas ? this.screen[1] / 2 : this.component.number('_orthoHeight');
  }
}

/** In drawing order. */
export function camerasOf(nodes: readonly UiNode[], screen: Pair): Camera[] {
  const canvases = new Map<UiNode | undefined, UiNode>();
  for (const node of nodes) {
    const canvas = node.component('cc.Canvas');
    if (canvas?.flag('_alignCanvasWithScreen')) canvases.set(canvas.node('_cameraComponent'), node);
  }
  return nodes
    .flatMap((node) => {
      const component = node.component('cc.Camera');
      return component ? [new Camera(node, component, screen, canvases.get(node))] : [];
    })
    .sort((a, b) => a.priority - b.priority);
}
