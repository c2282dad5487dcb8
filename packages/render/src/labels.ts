import type { Project } from '@cocos-mcp/project-model';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import {
  bitmapFigure,
  DESCENT,
  estimateGlyph,
  type Glyph,
  INVISIBLE,
  type InlineImage,
  ITALIC_SLANT,
  type MeasureGlyph,
  OVERFLOW,
  type Rgba,
  runsOf,
  type TextBlock,
  typeset,
  type UiComponent,
  type UiNode,
} from '@cocos-mcp/project-model/layout';
import type { Pair, Rect } from '@cocos-mcp/project-model/space';
import type { Image, Paint } from 'canvaskit-wasm';
import type { RenderContext } from './context';
import { FONT_SIZE, fontFor } from './fonts';
import { wholeFrame } from './frame-part';
import type { ImageKey, ImageUse } from './images';
import { frameImage, tintPaint } from './sprites';

/** The colours that a RichText tag may name. */
const COLOR_NAMES: Record<string, string> = {
  white: 'ffffff',
  gray: '7f7f7f',
  black: '000000',
  transparent: '00000000',
  red: 'ff0000',
  green: '00ff00',
  blue: '0000ff',
  cyan: '00ffff',
  magenta: 'ff00ff',
  yellow: 'ffff00',
};
const RICH_UNDERLINE = 2;

/** A glyph with its baseline starting at x, y. `top` is that of its line. All have y down. */
interface Placed extends Glyph {
  x: number;
  y: number;
  top: number;
  size: number;
}

function placed(
  node: UiNode,
  text: UiComponent,
  { lines, lineHeight, fontSize, scale }: TextBlock,
): Placed[] {
  const [left, bottom, width, height] = node.localRect();
  const spare = height - fontSize - lineHeight * (lines.length - 1);
  const drop = text.is('cc.RichText')
    ? spare / 2
    : ([0, spare / 2, spare - (DESCENT / 2) * fontSize][text.number('_verticalAlign')] ?? 0);
  return lines.flatMap((line, index) => {
    let pen = left + ((width - line.width) * text.number('_horizontalAlign')) / 2;
    const top = -bottom - height + index * lineHeight;
    const y = top + drop + fontSize * (1 - DESCENT / 2);
    return line.glyphs.map((glyph) => {
      const x = pen + (glyph.style.outline?.width ?? 0);
      pen += glyph.advance * scale;
      return { ...glyph, advance: glyph.advance * scale, x, y, top, size: glyph.style.fontSize * scale };
    });
  });
}

/** A bitmap font's sheet, and the images in a RichText. */
export function textImages({ assets }: Project, text: UiComponent): [ImageKey, ImageUse][] {
  const font = text.font?.asset;
  if (font?.importer === 'bitmap-font')
    return [[font.uuid, { uuids: [String(font.userData.textureUuid)], partOf: wholeFrame }]];
  const frame = font?.importer === 'label-atlas' && assets.byUuid(String(font.userData.spriteFrameUuid));
  if (frame) return [[font.uuid, frameImage(frame, wholeFrame)]];
  return runsOf(text).flatMap(({ style: { image } }): [ImageKey, ImageUse][] =>
    image?.frame ? [[image.frame.uuid, frameImage(image.frame, wholeFrame)]] : [],
  );
}

function drawPart({ canvas, skia }: RenderContext, image: Image, from: Rect, to: Rect, paint: Paint): void {
  const [source, target] = [skia.XYWHRect(...from), skia.XYWHRect(...to)];
  canvas.drawImageRectOptions(image, source, target, skia.FilterMode.Linear, skia.MipmapMode.None, paint);
}

function drawFromSheet(
  context: RenderContext,
  glyph: Placed,
  font: Asset,
  sheetSize: number,
  paint: Paint,
): void {
  const sheet = context.cutoutOf(font.uuid)?.image;
  const figure = (...keys: string[]): number => bitmapFigure(font, glyph.character, ...keys);
  const from = ['x', 'y', 'width', 'height'].map((key) => figure('rect', key)) as Rect;
  const scale = glyph.size / sheetSize;
  const top = glyph.y - glyph.size * (1 - DESCENT / 2) + figure('yOffset') * scale;
  const to: Rect = [glyph.x + figure('xOffset') * scale, top, from[2] * scale, from[3] * scale];
  if (sheet) drawPart(context, sheet, from, to, paint);
}

/** Says whether there is an image to draw. */
function drawInline(
  context: RenderContext,
  { x, top }: Placed,
  inline: InlineImage,
  lineHeight: number,
  paint: Paint,
): boolean {
  const image = inline.frame && context.cutoutOf(inline.frame.uuid)?.image;
  if (!image) return false;
  const { size, offset, align } = inline;
  const share = align === 'top' ? 0 : align === 'center' ? 0.5 : 1;
  const y = top + (DESCENT / 2) * lineHeight + share * (lineHeight - size[1]) - offset[1];
  drawPart(context, image, [0, 0, image.width(), image.height()], [x + offset[0], y, ...size], paint);
  return true;
}

/** Says whether some font has the character. */
export function drawCharacter(
  context: RenderContext,
  character: string,
  [x, y, size]: [number, number, number],
  paint: Paint,
  bold: boolean = false,
  ownFont?: string,
): boolean {
  const source = fontFor(context, character, bold, ownFont);
  if (!source) {
    context.canvas.drawRect(
      context.skia.XYWHRect(x + 0.15 * size, y - 0.5 * size, 0.3 * size, 0.3 * size),
      paint,
    );
    return false;
  }
  const { font, embolden } = source;
  font.setSize(size);
  font.setEmbolden(embolden);
  context.canvas.drawText(character, x, y, paint, font);
  font.setSize(FONT_SIZE);
  return true;
}

function colorOf(tag: string): Rgba {
  const hex = String(COLOR_NAMES[tag.toLowerCase()] ?? tag.replace('#', ''));
  const channel = (at: number): number => Number.parseInt(hex.slice(at, at + 2), 16);
  return [channel(0) || 0, channel(2) || 0, channel(4) || 0, hex.length > 6 ? channel(6) || 0 : 255];
}

/** Adds the characters that no font on this machine has to `lacking`. Gives the reason if it leaves something out. */
export function drawText(
  context: RenderContext,
  node: UiNode,
  text: UiComponent,
  lacking: Set<string>,
): string | undefined {
  const { canvas, skia } = context;
  if (text.number('_overflow') === OVERFLOW.clamp)
    canvas.clipRect(context.box(node.localRect()), skia.ClipOp.Intersect, true);
  const { font } = text;
  const measure: MeasureGlyph = (character, bold) =>
    fontFor(context, character, bold)?.advance ?? estimateGlyph(character, bold);
  const block = typeset(node, text, measure);
  const glyphs = placed(node, text, block).filter(({ character }) => !INVISIBLE.test(character));
  if (font?.sheetSize) {
    const paint = tintPaint(context, text, node.worldOpacity);
    for (const glyph of glyphs) drawFromSheet(context, glyph, font.asset, font.sheetSize, paint);
    return context.cutoutOf(font.asset.uuid) ? undefined : 'unreadable font image';
  }
  const paintOf = ([red, green, blue, alpha]: Rgba, stroke?: number): Paint =>
    context.once(`paint ${[red, green, blue, alpha * node.worldOpacity, stroke]}`, () =>
      context.paint([red, green, blue, alpha * node.worldOpacity], stroke),
    );
  const letters = glyphs.filter(({ style }) => !style.image);
  const draw = ({ character, style, x, y, size }: Placed, paint: Paint, [right, up]: Pair = [0, 0]): void => {
    canvas.save();
    canvas.translate(x + right, y - up);
    if (style.italic) canvas.skew(-ITALIC_SLANT, 0);
    if (!drawCharacter(context, character, [0, 0, size], paint, style.bold, font?.asset.path))
      lacking.add(character);
    canvas.restore();
  };
  for (const glyph of text.flag('_enableShadow') ? letters : [])
    draw(glyph, paintOf(text.color('_shadowColor')), text.pair('_shadowOffset'));
  for (const glyph of letters) {
    const { outline } = glyph.style;
    if (outline) draw(glyph, paintOf(colorOf(outline.color), 2 * outline.width));
    if (text.flag('_enableOutline'))
      draw(glyph, paintOf(text.color('_outlineColor'), 2 * text.number('_outlineWidth')));
  }
  const [red, green, blue] = text.color(text.is('cc.RichText') ? '_fontColor' : '_color');
  for (const glyph of letters) {
    const { x, y, size, advance, style } = glyph;
    const paint = paintOf(style.color ? colorOf(style.color) : [red, green, blue, 255]);
    draw(glyph, paint);
    const thickness = text.number('_underlineHeight') || RICH_UNDERLINE;
    if (style.underline) canvas.drawRect(skia.XYWHRect(x, y + size / 8, advance, thickness), paint);
  }
  const opaque = paintOf([255, 255, 255, 255]);
  const lost = glyphs.filter(
    (glyph) => glyph.style.image && !drawInline(context, glyph, glyph.style.image, block.lineHeight, opaque),
  );
  return lost.length > 0 ? `no image ${lost[0]?.style.image?.name}` : undefined;
}
