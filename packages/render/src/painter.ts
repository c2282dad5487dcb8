// Draws one node at a time, with its masks, and the outlines on top.

import type { TileLayer } from '@cocos-mcp/project-model/drawing';
import {
  projectPoint,
  type Rgba,
  type ScreenNode,
  textOf,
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
import type { RenderContext } from './context';
import { fontFor } from './fonts';
import { drawCharacter, drawText } from './labels';
import { drawSprite } from './sprites';
import { drawTiles } from './tiles';

const BOX_COLOR: Rgba = [255, 80, 220, 255];
const CAPTION_SIZE = 11;
const ELLIPSE_MASK = 1;
const NOT_DRAWABLE = ['cc.UIRenderer', 'cc.VideoPlayer', 'cc.WebView', 'cc.UIMeshRenderer'];

export class Painter {
  readonly boxes: { node: UiNode; reason: string }[] = [];
  readonly lacking = new Set<string>();
  private readonly captions: { outline: Pair[]; text: string; color: Rgba }[] = [];

  constructor(
    private readonly context: RenderContext,
    private readonly toPixels: (point: Pair) => Pair,
    private readonly maps: Map<UiNode, TileLayer[] | string>,
  ) {}

  draw(screenNode: ScreenNode, matrix: number[]): void {
    const { node } = screenNode;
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
    if (screenNode.outline.length > 0) this.caption(screenNode.outline.map(this.toPixels), text, color);
  }

  /** `outline` is in pixels, and may be one point. */
  caption(outline: Pair[], text: string, color: Rgba): void {
    this.captions.push({ outline, text, color });
  }

  /** Outlines go on top of everything, and a caption that would hide another moves down a line or is left out. */
  finish(): void {
    const { context } = this;
    const taken: Rect[] = [];
    for (const { outline, color } of this.captions)
      context.canvas.drawPath(context.polygon(outline.flat()), context.paint(color, 1));
    for (const { outline, text, color } of this.captions) {
      const [left, top] = boundsOf(outline);
      const glyphs = [...text].map((character) => ({
        character,
        width: (fontFor(context, character)?.advance ?? 1) * CAPTION_SIZE,
      }));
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
        drawCharacter(context, glyph.character, [x, label[1] + CAPTION_SIZE, CAPTION_SIZE], paint);
        x += glyph.width;
      }
    }
  }

  /** Gives the reason if the node draws something that this cannot. */
  private drawContent(node: UiNode): string | undefined {
    const [sprite, text] = [node.component('cc.Sprite'), textOf(node)];
    if (sprite) return drawSprite(this.context, node, sprite);
    if (text) return drawText(this.context, node, text, this.lacking);
    const layers = this.maps.get(node);
    if (layers)
      return typeof layers === 'string'
        ? layers
        : layers.map((layer) => drawTiles(this.context, layer)).find(Boolean);
    return NOT_DRAWABLE.map((type) => node.component(type)).find(Boolean)?.name;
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
