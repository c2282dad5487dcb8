// Draws a laid-out document.
import {
  areaOf,
  boundsOf,
  cornersOf,
  intersection,
  type Pair,
  type Project,
  projectPoint,
  type Rect,
  type Rgba,
  type ScreenNode,
  screenNodesOf,
  textOf,
  type UiLayout,
  type UiNode,
} from '@cocos-mcp/project-model';
import { RenderContext } from './context';
import { fontFor } from './fonts';
import { drawCharacter, drawText } from './labels';
import { loadSkia } from './skia';
import { drawSprite } from './sprites';

interface PictureOptions {
  /** The longer side, in pixels. */
  size: number;
  outlines: boolean;
  /** Show this node and what is under it, close up. */
  root?: UiNode;
}

export interface Picture {
  png: Uint8Array;
  size: Pair;
  /** The part of the screen that it shows, in design units. */
  shows: Rect;
  /** What became a labelled box. */
  boxes: { node: UiNode; reason: string }[];
  lackingCharacters: string[];
}

const BACKDROP: Rgba = [60, 64, 72, 255];
const BOX_COLOR: Rgba = [255, 80, 220, 255];
const OUTLINE_COLOR: Rgba = [0, 230, 255, 255];
const CAPTION_SIZE = 11;
const SOLID_COLOR = 7;
const ELLIPSE_MASK = 1;
const CLOSE_UP_MARGIN = 0.04;
const MAX_ZOOM = 2;
const NOT_DRAWABLE = ['cc.UIRenderer', 'cc.TiledMap', 'cc.VideoPlayer', 'cc.WebView', 'cc.UIMeshRenderer'];

/** The whole screen, or the bounds of a chosen node or of a prefab that does not fill the screen. */
function frameOf(layout: UiLayout, screenNodes: ScreenNode[], root: UiNode | undefined): Rect {
  const closeUp = root ?? (layout.wrappedRoot?.component('cc.Widget') ? undefined : layout.wrappedRoot);
  const [x, y, width, height] = boundsOf(
    screenNodes.filter(({ unmasked }) => unmasked[2] > 0).flatMap(({ unmasked }) => cornersOf(unmasked)),
  );
  if (!closeUp || !(width > 0 && height > 0)) return [0, 0, ...layout.screen];
  const margin = CLOSE_UP_MARGIN * Math.max(width, height);
  return [x - margin, y - margin, width + 2 * margin, height + 2 * margin];
}

class Painter {
  readonly boxes: Picture['boxes'] = [];
  readonly lacking = new Set<string>();
  private readonly captions: { screenNode: ScreenNode; text: string; color: Rgba }[] = [];

  constructor(
    private readonly context: RenderContext,
    private readonly toPixels: (point: Pair) => Pair,
  ) {}

  draw(screenNode: ScreenNode): void {
    const { node } = screenNode;
    const matrix = this.matrixOf(screenNode);
    if (!matrix || node.worldOpacity === 0 || node.component('cc.Mask')) return;
    const { canvas } = this.context;
    canvas.save();
    for (let step = node.parent; step; step = step.parent) this.clipToMask({ ...screenNode, node: step });
    canvas.concat(matrix);
    const reason = this.drawContent(node);
    canvas.restore();
    if (reason === undefined) return;
    this.boxes.push({ node, reason });
    this.outline(screenNode, `${node.name}: ${reason}`, BOX_COLOR);
  }

  outline(screenNode: ScreenNode, text: string, color: Rgba): void {
    if (screenNode.outline.length > 0) this.captions.push({ screenNode, text, color });
  }

  /** Outlines go on top of everything, and a caption that would hide another moves down a line or is left out. */
  finish(): void {
    const { context } = this;
    const taken: Rect[] = [];
    for (const { screenNode, color } of this.captions) {
      context.canvas.drawPath(
        context.polygon(screenNode.outline.flatMap(this.toPixels)),
        context.paint(color, 1),
      );
    }
    for (const { screenNode, text, color } of this.captions) {
      const [left, top] = boundsOf(screenNode.outline.map(this.toPixels));
      const glyphs = [...text]
        .map((character) => ({ character, scale: 1, bold: false }))
        .map((glyph) => ({ ...glyph, width: (fontFor(context, glyph)?.advance ?? 1) * CAPTION_SIZE }));
      const label: Rect = [
        Math.max(0, left),
        Math.max(0, top),
        glyphs.reduce((sum, { width }) => sum + width, 4),
        CAPTION_SIZE + 3,
      ];
      const hidesAnother = (): boolean => taken.some((other) => areaOf(intersection(other, label)) > 1);
      if (hidesAnother()) label[1] += label[3];
      if (hidesAnother()) continue;
      taken.push(label);
      context.canvas.drawRect(context.skia.XYWHRect(...label), context.paint([0, 0, 0, 170]));
      const paint = context.paint(color);
      let x = label[0] + 2;
      for (const glyph of glyphs) {
        drawCharacter(context, glyph, [x, label[1] + CAPTION_SIZE, CAPTION_SIZE], paint);
        x += glyph.width;
      }
    }
  }

  /** Gives the reason if the node draws something that this cannot. */
  private drawContent(node: UiNode): string | undefined {
    const [sprite, text] = [node.component('cc.Sprite'), textOf(node)];
    if (sprite) return drawSprite(this.context, node, sprite);
    if (text) {
      for (const character of drawText(this.context, node, text)) this.lacking.add(character);
      return undefined;
    }
    return NOT_DRAWABLE.map((type) => node.component(type)).find(Boolean)?.name;
  }

  /** From a node's own space, with y down, to pixels. */
  private matrixOf(screenNode: ScreenNode): number[] | undefined {
    const [origin, right, down] = (
      [
        [0, 0],
        [1, 0],
        [0, -1],
      ] as Pair[]
    ).map((point) => projectPoint(screenNode, point));
    if (!origin || !right || !down) return undefined;
    const [[x, y], [rightX, rightY], [downX, downY]] = [
      this.toPixels(origin),
      this.toPixels(right),
      this.toPixels(down),
    ];
    return [rightX - x, downX - x, x, rightY - y, downY - y, y, 0, 0, 1];
  }

  /** A mask shaped by a sprite or by Graphics clips to its node's rectangle. */
  private clipToMask(screenNode: ScreenNode): void {
    const mask = screenNode.node.component('cc.Mask');
    if (!mask) return;
    const rect = screenNode.node.localRect();
    const [x, y, width, height] = rect;
    const segments = Math.min(64, Math.max(3, mask.number('_segments')));
    const ellipse = (): Pair[] =>
      Array.from({ length: segments }, (_, step) => (2 * Math.PI * step) / segments).map((angle) => [
        x + (width * (1 + Math.cos(angle))) / 2,
        y + (height * (1 + Math.sin(angle))) / 2,
      ]);
    const outline = mask.number('_type') === ELLIPSE_MASK ? ellipse() : cornersOf(rect);
    const points = outline.flatMap((point) => this.toPixels(projectPoint(screenNode, point) ?? [0, 0]));
    const { ClipOp } = this.context.skia;
    this.context.canvas.clipPath(
      this.context.polygon(points),
      mask.flag('_inverted') ? ClipOp.Difference : ClipOp.Intersect,
      true,
    );
  }
}

export async function paintLayout(
  project: Project,
  layout: UiLayout,
  { size, outlines, root }: PictureOptions,
): Promise<Picture> {
  const screenNodes = screenNodesOf(layout).filter(
    ({ node, camera }) => camera?.flat !== false && (!root || node === root || node.isInside(root)),
  );
  const shows = frameOf(layout, screenNodes, root);
  const zoom = Math.min(MAX_ZOOM, size / Math.max(shows[2], shows[3]));
  const pixels: Pair = [Math.max(1, Math.round(shows[2] * zoom)), Math.max(1, Math.round(shows[3] * zoom))];
  const context = new RenderContext(await loadSkia(), project, ...pixels);
  try {
    const clearing = layout.cameras.findLast(
      ({ component }) =>
        component.number('_clearFlags') === SOLID_COLOR && !component.asset('_targetTexture'),
    );
    const [red, green, blue] = clearing?.component.color('_color') ?? BACKDROP;
    context.canvas.clear(context.skia.Color(red, green, blue));
    const painter = new Painter(context, ([x, y]) => [
      (x - shows[0]) * zoom,
      (shows[1] + shows[3] - y) * zoom,
    ]);
    for (const screenNode of screenNodes) {
      painter.draw(screenNode);
      if (outlines && areaOf(intersection(screenNode.unmasked, shows)) > 0)
        painter.outline(screenNode, screenNode.node.name, OUTLINE_COLOR);
    }
    painter.finish();
    return {
      png: context.png(),
      size: pixels,
      shows,
      boxes: painter.boxes,
      lackingCharacters: [...painter.lacking],
    };
  } finally {
    context.dispose();
  }
}
