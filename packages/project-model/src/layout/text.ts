// Breaks the text of a Label or RichText into lines, and sizes its node.
import type { Pair } from '../space/bounds';
import { type Glyph, glyphsOf, ITALIC_SLANT, isLettered, type MeasureGlyph, outlineOf } from './glyphs';
import { MAX_FONT_SIZE } from './runs';
import type { UiComponent, UiNode } from './ui-node';

export const OVERFLOW = { none: 0, clamp: 1, shrink: 2, resizeHeight: 3 } as const;

/** The engine adds this share of a line below the last baseline. */
export const DESCENT = 0.26;

/** How far a saved width may be from the estimate and still pass as Creator's own measurement. */
const PLAUSIBLE_ERROR = 0.35;

export interface TextBlock {
  lines: { glyphs: Glyph[]; width: number }[];
  /** Of the longest line. */
  width: number;
  /** Below 1 where the text has shrunk. The block's lengths include it, and those of its glyphs do not. */
  scale: number;
  fontSize: number;
  lineHeight: number;
}

export function textOf(node: UiNode): UiComponent | undefined {
  return node.component('cc.Label') ?? node.component('cc.RichText');
}

function breakLines(glyphs: Glyph[], scale: number, limit: number): TextBlock['lines'] {
  const lines: TextBlock['lines'] = [];
  let line: Glyph[] = [];
  let width = 0;
  const widthOf = (run: Glyph[]): number => scale * run.reduce((sum, { advance }) => sum + advance, 0);
  const endLine = (at: number): void => {
    const done = line.splice(0, at);
    const overhang = done.findLast(({ advance }) => advance !== 0)?.overhang ?? 0;
    lines.push({ glyphs: done, width: widthOf(done) + scale * overhang });
    if (line[0]?.character === ' ') line = line.slice(1);
    width = widthOf(line);
  };
  for (const glyph of glyphs) {
    if (glyph.character === '\n') {
      endLine(line.length);
      continue;
    }
    line.push(glyph);
    width += scale * glyph.advance;
    if (width + scale * glyph.overhang <= limit + 0.01 || line.length === 1) continue;
    const wordStart = line.findLastIndex(({ character }) => !/[\w\u00c0-\u04ff.,!?']/.test(character)) + 1;
    endLine(wordStart > 0 && wordStart < line.length ? wordStart : line.length - 1);
  }
  if (line.length > 0 || lines.length === 0 || glyphs.at(-1)?.character === '\n') endLine(line.length);
  return lines;
}

/** `measure` stands in for the system's font, in place of an estimate. */
export function typeset(node: UiNode, text: UiComponent, measure?: MeasureGlyph): TextBlock {
  const glyphs = glyphsOf(text, measure);
  const overflow = text.number('_overflow');
  const wraps =
    overflow === OVERFLOW.resizeHeight || (overflow !== OVERFLOW.none && text.flag('_enableWrapText'));
  const limit = text.is('cc.RichText')
    ? text.number('_maxWidth') || Infinity
    : wraps
      ? node.size[0]
      : Infinity;
  const fullSize = Math.min(text.number('_fontSize'), MAX_FONT_SIZE);
  const sheetSize = text.font?.sheetSize;
  const atSize = (fontSize: number): TextBlock => {
    const scale = fontSize / fullSize || 1;
    const lines = breakLines(glyphs, scale, limit);
    const lineScale = sheetSize && overflow === OVERFLOW.shrink ? fontSize / sheetSize : scale;
    const lineHeight = text.number('_lineHeight') * lineScale || (isLettered(text) ? 0 : fontSize);
    const width = lines.reduce((most, line) => Math.max(most, line.width), 0);
    return { lines, width, scale, fontSize, lineHeight };
  };
  const fits = ({ lines, width, lineHeight }: TextBlock): boolean =>
    lines.length * lineHeight <= node.size[1] && width <= node.size[0] + 0.5;
  const full = atSize(fullSize);
  if (overflow !== OVERFLOW.shrink || fits(full)) return full;
  let [low, high] = [1, Math.floor(fullSize)];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(atSize(middle))) low = middle;
    else high = middle - 1;
  }
  return atSize(low);
}

/** The engine ignores the saved size of a node that its text sizes. */
export function fitToText(node: UiNode, text: UiComponent): void {
  const overflow = text.number('_overflow');
  if (overflow === OVERFLOW.clamp || overflow === OVERFLOW.shrink) return;
  const { lines, width, lineHeight, fontSize } = typeset(node, text);
  const lettered = isLettered(text);
  const outline = 2 * outlineOf(text);
  const slant = text.flag('_isItalic') && !lettered ? ITALIC_SLANT * fontSize : 0;
  const size: Pair = [
    text.number('_maxWidth') || width + (lettered ? outline / 2 : outline) + slant,
    (lines.length + (lettered ? 0 : DESCENT)) * lineHeight + outline,
  ];
  if (overflow === OVERFLOW.resizeHeight) size[0] = node.size[0];
  node.sizeEstimated = true;
  // Creator measured a font that we cannot read when it saved, which beats an estimate from Arial.
  const plausible = size.every(
    (length, axis) => Math.abs((node.size[axis] ?? 0) - length) <= PLAUSIBLE_ERROR * length,
  );
  if (!(text.asset('_font') && !text.font && plausible)) node.size = size;
}
