import { jsonAt, type Project } from '@cocos-mcp/project-model';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import {
  DESCENT,
  estimateGlyph,
  type Glyph,
  type MeasureGlyph,
  OVERFLOW,
  type Rgba,
  type TextBlock,
  typeset,
  type UiComponent,
  type UiNode,
} from '@cocos-mcp/project-model/layout';
import type { Pair } from '@cocos-mcp/project-model/space';
import type { Paint } from 'canvaskit-wasm';
import type { RenderContext } from './context';
import { FONT_SIZE, fontFor } from './fonts';
import { wholeFrame } from './frame-part';
import type { ImageUse } from './images';
import { tintPaint } from './sprites';

const ITALIC_SKEW = -0.2;
/** Joiners, variation selectors and the like take no room. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Variation_Selector}]/u;

/** Draws a glyph with its baseline starting at x, y. */
type DrawGlyph = (glyph: Glyph, x: number, y: number, size: number) => void;

function forEachGlyph(
  node: UiNode,
  text: UiComponent,
  block: TextBlock,
  measure: MeasureGlyph,
  draw: DrawGlyph,
): void {
  const [left, bottom, width, height] = node.localRect();
  const { lines, lineHeight, fontSize } = block;
  const spare = height - fontSize - lineHeight * (lines.length - 1);
  const drop = text.is('cc.RichText')
    ? spare / 2
    : ([0, spare / 2, spare - (DESCENT / 2) * fontSize][text.number('_verticalAlign')] ?? 0);
  lines.forEach((line, index) => {
    let x = left + ((width - line.width) * text.number('_horizontalAlign')) / 2;
    const baseline = -bottom - height + drop + fontSize * (1 - DESCENT / 2) + index * lineHeight;
    for (const glyph of line.glyphs) {
      draw(glyph, x, baseline, fontSize * glyph.scale);
      x += measure(glyph) * fontSize * glyph.scale;
    }
  });
}

export function bitmapFontImage(project: Project, label: UiComponent): ImageUse | undefined {
  const font = project.assets.byUuid(label.asset('_font') ?? '');
  if (font?.importer !== 'bitmap-font') return undefined;
  return { uuids: [String(font.userData.textureUuid)], partOf: wholeFrame };
}

function drawBitmapText(context: RenderContext, node: UiNode, label: UiComponent, font: Asset): boolean {
  const sheet = context.cutoutOf(node)?.image;
  const nativeSize = Number(font.userData.fontSize);
  if (!sheet || !(nativeSize > 0)) return false;
  const figure = ({ character }: Glyph, ...keys: string[]): number =>
    Number(
      jsonAt(font.userData, '_fntConfig', 'fontDefDictionary', String(character.codePointAt(0)), ...keys) ??
        0,
    );
  const measure: MeasureGlyph = (glyph) =>
    figure(glyph, 'xAdvance') / nativeSize + label.number('_spacingX') / label.number('_fontSize');
  const paint = tintPaint(context, label, node.worldOpacity);
  forEachGlyph(node, label, typeset(node, label, measure), measure, (glyph, x, y, size) => {
    const scale = size / nativeSize;
    const [width, height] = [figure(glyph, 'rect', 'width'), figure(glyph, 'rect', 'height')];
    const top = y - size * (1 - DESCENT / 2) + figure(glyph, 'yOffset') * scale;
    const from = context.skia.XYWHRect(figure(glyph, 'rect', 'x'), figure(glyph, 'rect', 'y'), width, height);
    const to = context.skia.XYWHRect(
      x + figure(glyph, 'xOffset') * scale,
      top,
      width * scale,
      height * scale,
    );
    context.canvas.drawImageRectOptions(
      sheet,
      from,
      to,
      context.skia.FilterMode.Linear,
      context.skia.MipmapMode.None,
      paint,
    );
  });
  return true;
}

/** Says whether some font has the character. */
export function drawCharacter(
  context: RenderContext,
  glyph: Glyph,
  [x, y, size]: [number, number, number],
  paint: Paint,
  ownFont?: string,
): boolean {
  const source = fontFor(context, glyph, ownFont);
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
  context.canvas.drawText(glyph.character, x, y, paint, font);
  font.setSize(FONT_SIZE);
  return true;
}

/** Gives the characters that no font on this machine has. */
export function drawText(context: RenderContext, node: UiNode, text: UiComponent): string[] {
  const { canvas, skia } = context;
  if (text.number('_overflow') === OVERFLOW.clamp)
    canvas.clipRect(context.box(node.localRect()), skia.ClipOp.Intersect, true);
  const font = context.project.assets.byUuid(text.asset('_font') ?? '');
  if (font?.type === 'cc.BitmapFont' && text.is('cc.Label') && drawBitmapText(context, node, text, font))
    return [];
  const ownFont = font?.type === 'cc.TTFFont' ? font.path : undefined;
  const measure: MeasureGlyph = (glyph) =>
    INVISIBLE.test(glyph.character) ? 0 : (fontFor(context, glyph, ownFont)?.advance ?? estimateGlyph(glyph));
  const block = typeset(node, text, measure);
  const lacking = new Set<string>();
  const pass = ([red, green, blue, alpha]: Rgba, strokeWidth?: number, [right, up]: Pair = [0, 0]): void => {
    const paint = context.paint([red, green, blue, alpha * node.worldOpacity], strokeWidth);
    const plain = paint.getColor();
    forEachGlyph(node, text, block, measure, (glyph, x, y, size) => {
      if (INVISIBLE.test(glyph.character)) return;
      paint.setColor(
        glyph.color
          ? skia.multiplyByAlpha(
              skia.parseColorString(glyph.color, {
                white: skia.WHITE,
                red: skia.RED,
                green: skia.GREEN,
                blue: skia.BLUE,
                yellow: skia.YELLOW,
              }),
              node.worldOpacity,
            )
          : plain,
      );
      canvas.save();
      canvas.translate(x + right, y - up);
      if (text.flag('_isItalic')) canvas.skew(ITALIC_SKEW, 0);
      if (!drawCharacter(context, glyph, [0, 0, size], paint, ownFont)) lacking.add(glyph.character);
      canvas.restore();
    });
  };
  if (text.flag('_enableShadow')) pass(text.color('_shadowColor'), undefined, text.pair('_shadowOffset'));
  if (text.flag('_enableOutline')) pass(text.color('_outlineColor'), 2 * text.number('_outlineWidth'));
  const [red, green, blue] = text.color(text.is('cc.RichText') ? '_fontColor' : '_color');
  pass([red, green, blue, 255]);
  return [...lacking];
}
