// Draws a laid-out document.
import type { Project } from '@cocos-mcp/project-model';
import { type Gap, tileLayersOf } from '@cocos-mcp/project-model/drawing';
import {
  projectPoint,
  type Rgba,
  type ScreenNode,
  screenNodesOf,
  textOf,
  type UiLayout,
  type UiNode,
} from '@cocos-mcp/project-model/layout';
import {
  areaOf,
  boundsOf,
  cornersOf,
  intersection,
  type Pair,
  type Rect,
} from '@cocos-mcp/project-model/space';
import type { CanvasKit } from 'canvaskit-wasm';
import { drawColliders } from './colliders';
import { RenderContext } from './context';
import { type ImageKey, type ImageUse, loadCutouts } from './images';
import { textImages } from './labels';
import { requireWithin } from './limits';
import { Painter } from './painter';
import { withSkia } from './skia';
import { spriteImage } from './sprites';
import { inDrawingOrder, type Stage, type StageOptions, stageOf } from './stage';
import { tileImages } from './tiles';

export interface PictureOptions extends StageOptions {
  /** The longer side, in pixels. */
  size: number;
}

export interface Picture {
  png: Uint8Array;
  size: Pair;
  /** The part of the screen that it shows, in design units. */
  shows: Rect;
  /** What became a labelled box. */
  boxes: { node: UiNode; reason: string }[];
  lackingCharacters: string[];
  /** What it lacks of the 3D content and the colliders. */
  gaps: Gap[];
  framed: Stage['framed'];
}

const BACKDROP: Rgba = [60, 64, 72, 255];
const OUTLINE_COLOR: Rgba = [0, 230, 255, 255];
const CLOSE_UP_MARGIN = 0.04;
const MAX_ZOOM = 2;
/** Images are kept finely enough for a picture of this size. */
const LARGEST_SIZE = 2048;

/** The whole screen, or the bounds of a chosen node or of a prefab that does not fill the screen. */
function frameOf(layout: UiLayout, screenNodes: ScreenNode[], root: UiNode | undefined): Rect {
  const closeUp = root ?? (layout.wrappedRoot?.component('cc.Widget') ? undefined : layout.wrappedRoot);
  const [x, y, width, height] = boundsOf(
    screenNodes.filter(({ unmasked }) => unmasked[2] > 0).flatMap(({ unmasked }) => cornersOf(unmasked)),
  );
  if (!closeUp || !(width > 0 && height > 0 && Number.isFinite(width * height)))
    return [0, 0, ...layout.screen];
  const margin = CLOSE_UP_MARGIN * Math.max(width, height);
  return [x - margin, y - margin, width + 2 * margin, height + 2 * margin];
}

/** From a node's own space, with y down, to pixels. Undefined for a node that is not drawn. */
function matrixOf(screenNode: ScreenNode, toPixels: (point: Pair) => Pair): number[] | undefined {
  if (screenNode.node.worldOpacity === 0 || screenNode.node.component('cc.Mask')) return undefined;
  const pixelAt = (point: Pair): Pair | undefined => {
    const projected = projectPoint(screenNode, point);
    return projected && toPixels(projected);
  };
  const origin = pixelAt([0, 0]);
  const [right, down] = (
    [
      [1, 0],
      [0, -1],
    ] as Pair[]
  ).map(([x, y]) => {
    const [ahead, behind] = [pixelAt([x, y]), pixelAt([-x, -y])];
    if (!origin || !ahead || !behind) return undefined;
    // Under a perspective camera, a step away from it looks shorter than a step towards it.
    const span = Math.hypot(ahead[0] - behind[0], ahead[1] - behind[1]);
    const near = Math.hypot(ahead[0] - origin[0], ahead[1] - origin[1]);
    const depth = screenNode.camera?.flat === false && span > 0 ? 1 - (2 * near) / span : 0;
    return [ahead[0] * (1 + depth) - origin[0], ahead[1] * (1 + depth) - origin[1], depth];
  });
  if (!origin || !right || !down) return undefined;
  return [...origin, 1].flatMap((offset, row) => [right[row] ?? 0, down[row] ?? 0, offset]);
}

/** The images that the nodes need. Refuses a picture that would take too long to paint. */
function planImages(
  skia: CanvasKit,
  project: Project,
  matrices: Map<ScreenNode, number[] | undefined>,
  shows: Rect,
  pictureSize: Pair,
  growth: number,
): Map<ImageKey, ImageUse> {
  const uses = new Map<ImageKey, ImageUse>();
  let [layers, characters] = [0, 0];
  for (const [{ node, unmasked }, matrix] of matrices) {
    const [sprite, text] = [node.component('cc.Sprite'), textOf(node)];
    if (!matrix || !(sprite || text)) continue;
    layers += areaOf(intersection(unmasked, shows)) / areaOf(shows) || 0;
    characters += text?.text('_string').length ?? 0;
    const use = sprite && spriteImage(skia, project, node, sprite, { matrix, pictureSize, growth });
    if (use) uses.set(node, use);
    for (const [key, image] of text && !sprite ? textImages(project, text) : []) uses.set(key, image);
  }
  requireWithin('painted', layers * pictureSize[0] * pictureSize[1]);
  requireWithin('characters', characters);
  return uses;
}

export interface Framing {
  screenNodes: ScreenNode[];
  shows: Rect;
  /** Pixels for each design unit. */
  zoom: number;
  pixels: Pair;
}

function zoomFor(shows: Rect, size: number): number {
  return Math.min(MAX_ZOOM, size / Math.max(shows[2], shows[3]));
}

/** What a picture of a layout shows, and how large. */
export function framingOf(layout: UiLayout, size: number, root: UiNode | undefined): Framing {
  const screenNodes = screenNodesOf(layout).filter(
    ({ node, camera }) =>
      !camera?.component.asset('_targetTexture') && (!root || node === root || node.isInside(root)),
  );
  const shows = frameOf(layout, screenNodes, root);
  const zoom = zoomFor(shows, size);
  const pixels: Pair = [Math.max(1, Math.round(shows[2] * zoom)), Math.max(1, Math.round(shows[3] * zoom))];
  return { screenNodes, shows, zoom, pixels };
}

export function paintLayout(project: Project, layout: UiLayout, options: PictureOptions): Promise<Picture> {
  const { size, outlines, root } = options;
  const { views, meshes, colliders, gaps, framed } = stageOf(project, layout, options);
  const framing = framed
    ? framingOf({ ...layout, screen: framed.screen, nodes: [], wrappedRoot: undefined }, size, undefined)
    : framingOf(layout, size, root);
  const { shows, zoom, pixels } = framing;
  const steps = inDrawingOrder(layout, views, framing.screenNodes);
  const screenNodes = steps.filter((step) => 'node' in step);
  const toPixels = ([x, y]: Pair): Pair => [(x - shows[0]) * zoom, (shows[1] + shows[3] - y) * zoom];
  const matrices = new Map(screenNodes.map((screenNode) => [screenNode, matrixOf(screenNode, toPixels)]));
  const maps = tileLayersOf(
    project,
    screenNodes.map(({ node }) => node),
  );
  const layers = [...maps.values()].flatMap((each) => (typeof each === 'string' ? [] : each));
  requireWithin(
    'tiles',
    layers.reduce((sum, { tiles }) => sum + tiles.length, 0),
  );
  return withSkia(async (skia) => {
    const uses = [
      ...planImages(
        skia,
        project,
        matrices,
        shows,
        pixels,
        zoomFor(shows, Math.max(size, LARGEST_SIZE)) / zoom,
      ),
      ...tileImages(layers),
      ...meshes.images,
    ];
    const context = new RenderContext(skia, project, await loadCutouts(skia, project, new Map(uses)), pixels);
    try {
      const [red, green, blue] = views[0]?.background ?? BACKDROP;
      context.canvas.clear(skia.Color(red, green, blue));
      const painter = new Painter(context, toPixels, maps);
      for (const step of steps) {
        if ('node' in step) {
          const matrix = matrices.get(step);
          if (matrix) painter.draw(step, matrix);
          if (outlines && areaOf(intersection(step.unmasked, shows)) > 0)
            painter.outline(step, step.node.name, OUTLINE_COLOR);
        } else {
          const viewport = boundsOf(cornersOf(step.viewport).map(toPixels));
          if (step.background)
            context.canvas.drawRect(skia.XYWHRect(...viewport), context.paint(step.background));
          const names = step.solids.length > 0 ? await meshes.draw(context, step, viewport) : [];
          for (const [name, place] of names) painter.caption([place], name, OUTLINE_COLOR);
        }
        await context.pause();
      }
      await drawColliders(context, colliders, views, toPixels);
      painter.finish();
      return {
        ...context.encode(),
        shows,
        boxes: painter.boxes,
        lackingCharacters: [...painter.lacking],
        gaps: [...gaps, ...meshes.gaps],
        framed,
      };
    } finally {
      context.dispose();
    }
  });
}
