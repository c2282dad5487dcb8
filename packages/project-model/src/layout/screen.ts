// The part of the world that a window shows.
import type { DesignResolution } from '../settings/project-settings';
import type { Axis, Pair } from '../space/bounds';
import { Camera } from '../space/camera';
import { transformPoint } from '../space/transform';
import type { Fields } from '../tree/objects';
import type { UiComponent, UiNode } from './ui-node';

const ORTHOGRAPHIC = 0;
const HORIZONTAL = 1;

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

export interface UiCamera {
  node: UiNode;
  component: UiComponent;
  priority: number;
  /** False for a perspective camera, and for one that draws into a texture. */
  flat: boolean;
  /** A Canvas aligns it with the screen. */
  ofCanvas: boolean;
  view: Camera;
}

/** `canvas` is set for the camera that a Canvas aligns with the screen. */
function cameraOf(node: UiNode, component: UiComponent, screen: Pair, canvas: UiNode | undefined): UiCamera {
  const orthographic = component.number('_projection') === ORTHOGRAPHIC;
  const position = transformPoint((canvas ?? node).world, [0, 0]);
  if (canvas) position[2] = 1000;
  const { width = 1, height = 1 } = (component.value('_rect') ?? {}) as Fields;
  const aspect = (screen[0] * Number(width)) / (screen[1] * Number(height));
  const narrowing = component.number('_fovAxis') === HORIZONTAL ? aspect : 1;
  const halfHeightAt = (depth: number): number => {
    if (!orthographic) return (depth * Math.tan((component.number('_fov') * Math.PI) / 360)) / narrowing;
    return canvas ? screen[1] / 2 : component.number('_orthoHeight');
  };
  const lens = { near: component.number('_near'), far: component.number('_far'), halfHeightAt, aspect };
  return {
    node,
    component,
    priority: component.number('_priority'),
    flat: orthographic && !component.asset('_targetTexture'),
    ofCanvas: canvas !== undefined,
    view: new Camera(node.world, position, lens, screen),
  };
}

export function seesLayerOf({ component }: UiCamera, node: UiNode): boolean {
  return (component.number('_visibility') & node.layer) !== 0;
}

/** In drawing order. */
export function camerasOf(nodes: readonly UiNode[], screen: Pair): UiCamera[] {
  const canvases = new Map<UiNode | undefined, UiNode>();
  for (const node of nodes) {
    const canvas = node.component('cc.Canvas');
    if (canvas?.flag('_alignCanvasWithScreen')) canvases.set(canvas.node('_cameraComponent'), node);
  }
  return nodes
    .flatMap((node) => {
      const component = node.component('cc.Camera');
      return component ? [cameraOf(node, component, screen, canvases.get(node))] : [];
    })
    .sort((a, b) => a.priority - b.priority);
}
