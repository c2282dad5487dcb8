// Where each UI node ends up on the screen.
import { areaOf, boundsOf, cornersOf, intersection, type Pair, type Rect } from '../space/bounds';
import { transformPoint } from '../space/transform';
import type { UiLayout } from './lay-out';
import { seesLayerOf, type UiCamera } from './screen';
import type { UiNode } from './ui-node';

export interface ScreenNode {
  node: UiNode;
  /** Empty when the node is nearer or farther than its camera sees. */
  outline: Pair[];
  bounds: Rect;
  /** What masks above the node leave of its bounds. */
  unmasked: Rect;
  /** Missing in a prefab without a Canvas. */
  camera?: UiCamera;
}

/** A prefab without a Canvas lies on the screen as it does in the world. */
export function projectPoint(
  { node, camera }: Pick<ScreenNode, 'node' | 'camera'>,
  point: Pair,
): Pair | undefined {
  if (camera) return camera.view.project(node.world, point);
  const [x, y] = transformPoint(node.world, point);
  return [x, y];
}

function outlineOf(node: UiNode, camera: UiCamera | undefined): Pair[] {
  const corners = cornersOf(node.localRect()).map((corner) => projectPoint({ node, camera }, corner));
  return corners.every((corner) => corner !== undefined) ? corners : [];
}

/** Of the cameras that see a node's layer, the last flat one that has it in view. */
function cameraView(node: UiNode, layout: UiLayout): Pick<ScreenNode, 'camera' | 'outline'> | undefined {
  if (layout.wrappedRoot) return { outline: outlineOf(node, undefined) };
  const views = layout.cameras
    .filter((camera) => seesLayerOf(camera, node))
    .map((camera) => ({ camera, outline: outlineOf(node, camera) }));
  const inView = views.filter(
    ({ outline }) =>
      outline.length > 0 && areaOf(intersection(boundsOf(outline), [0, 0, ...layout.screen])) > 0,
  );
  const flat = ({ camera }: { camera: UiCamera }): boolean => camera.flat;
  return inView.findLast(flat) ?? views.findLast(flat) ?? inView.at(-1) ?? views.at(-1);
}

/** The UI nodes that some camera could draw, from back to front. */
export function screenNodesOf(layout: UiLayout): ScreenNode[] {
  const clips = new Map<UiNode | undefined, Rect | undefined>();
  const screenNodes: ScreenNode[] = [];
  for (const node of layout.nodes) {
    const clip = clips.get(node.parent);
    clips.set(node, clip);
    const view = node.hasSize && node.inRenderRoot ? cameraView(node, layout) : undefined;
    if (!view) continue;
    const bounds: Rect = view.outline.length > 0 ? boundsOf(view.outline) : [0, 0, 0, 0];
    const unmasked = clip ? intersection(bounds, clip) : bounds;
    if (node.component('cc.Mask')?.flag('_inverted') === false) clips.set(node, unmasked);
    screenNodes.push({ node, ...view, bounds, unmasked });
  }
  return screenNodes.sort((a, b) => (a.camera?.priority ?? 0) - (b.camera?.priority ?? 0));
}
