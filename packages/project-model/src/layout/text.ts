// Breaks the text of a Label or RichText into lines. Glyph widths come from the caller, or are estimated.
import type { Pair } from '../space/bounds';
import type { UiComponent, UiNode } from './ui-node';

export const OVERFLOW = { none: 0, clamp: 1, shrink: 2, resizeHeight: 3 } as const;

/** The engine adds this share of a line below the last baseline. */
export const DESCENT = 0.26;

/** Arial's advances in thousandths of the font size, from the space to the tilde. */
const ARIAL_WIDTHS = [
  278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556,
  556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778, 722, 278,
  500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469,
  556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500,
  278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];
const FIRST_WIDE_CHARACTER = 0x2460;
const MAX_FONT_SIZE = 1e6;
const BOLD_WIDENING = 1.07;
/** How far a saved width may be from the estimate and still pass as Creator's own measurement. */
const PLAUSIBLE_ERROR = 0.35;

export interface Glyph {
  character: string;
  /** Relative to the text's font size. */
  scale: number;
  bold: boolean;
  /** As a RichText tag wrote it. */
  color?: string;
}

export interface TextBlock {
  lines: { glyphs: Glyph[]; width: number }[];
  fontSize: number;
  lineHeight: number;
}

/** A glyph's advance at font size 1. */
export type MeasureGlyph = (glyph: Glyph) => number;

export function estimateGlyph({ character, bold }: Glyph): number {
  const code = character.codePointAt(0) ?? 0;
  if (code >= FIRST_WIDE_CHARACTER) return 1;
  return ((ARIAL_WIDTHS[code - 32] ?? 556) / 1000) * (bold ? BOLD_WIDENING : 1);
}

export function textOf(node: UiNode): UiComponent | undefined {
  return node.component('cc.Label') ?? node.component('cc.RichText');
}

function richGlyphs(text: UiComponent): Glyph[] {
  const styles: Omit<Glyph, 'character'>[] = [];
  const glyphs: Glyph[] = [];
  const entities: Record<string, string> = {
    '&lt;': '<',
    '&gt;': '>',
    '&amp;': '&',
    '&quot;': '"',
    '&apos;': "'",
  };
  for (const [token] of text.text('_string').matchAll(/<[^<>]*>|&\w{2,4};|./gsu)) {
    const style = styles.at(-1) ?? { scale: 1, bold: false };
    const [, closing, tag, value = ''] = /^<\s*(\/?)(\w*)\s*=?\s*([^\s>]*).*>$/s.exec(token) ?? [];
    if (tag === undefined)
      glyphs.push(...[...(entities[token] ?? token)].map((character) => ({ ...style, character })));
    else if (tag === 'br') glyphs.push({ ...style, character: '\n' });
    else if (closing) styles.pop();
    else if (tag === 'color') styles.push({ ...style, color: value });
    else if (tag === 'size') styles.push({ ...style, scale: Number(value) / text.number('_fontSize') || 1 });
    else if (tag !== 'img') styles.push({ ...style, bold: style.bold || tag === 'b' });
  }
  return glyphs;
}

function breakLines(glyphs: Glyph[], advance: MeasureGlyph, limit: number): TextBlock['lines'] {
  const lines: TextBlock['lines'] = [];
  let line: Glyph[] = [];
  let width = 0;
  const widthOf = (run: Glyph[]): number => run.reduce((sum, glyph) => sum + advance(glyph), 0);
  const endLine = (at: number): void => {
    const done = line.splice(0, at);
    lines.push({ glyphs: done, width: widthOf(done) });
    if (line[0]?.character === ' ') line = line.slice(1);
    width = widthOf(line);
  };
  for (const glyph of glyphs) {
    if (glyph.character === '\n') {
      endLine(line.length);
      continue;
    }
    line.push(glyph);
    width += advance(glyph);
    if (width <= limit + 0.5 || line.length === 1) continue;
    const wordStart = line.findLastIndex(({ character }) => !/[\w\u00c0-\u04ff.,!?']/.test(character)) + 1;
    endLine(wordStart > 0 && wordStart < line.length ? wordStart : line.length - 1);
  }
  endLine(line.length);
  return lines;
}

export function typeset(node: UiNode, text: UiComponent, measure: MeasureGlyph = estimateGlyph): TextBlock {
  const rich = text.is('cc.RichText');
  const bold = text.flag('_isBold');
  const glyphs = rich
    ? richGlyphs(text)
    : [...text.text('_string')].map((character) => ({ character, scale: 1, bold }));
  const overflow = text.number('_overflow');
  const wraps =
    overflow === OVERFLOW.resizeHeight || (overflow !== OVERFLOW.none && text.flag('_enableWrapText'));
  const limit = rich ? text.number('_maxWidth') || Infinity : wraps ? node.size[0] : Infinity;
  // A number too large for JSON reads as infinity, which would never shrink.
  const fullSize = Math.min(text.number('_fontSize'), MAX_FONT_SIZE);
  const atSize = (fontSize: number): TextBlock => ({
    lines: breakLines(glyphs, (glyph) => measure(glyph) * glyph.scale * fontSize, limit),
    fontSize,
    lineHeight: (text.number('_lineHeight') * fontSize) / fullSize || fontSize,
  });
  const fits = ({ lines, lineHeight }: TextBlock): boolean =>
    lines.length * lineHeight <= node.size[1] && lines.every(({ width }) => width <= node.size[0] + 0.5);
  let block = atSize(fullSize);
  while (overflow === OVERFLOW.shrink && block.fontSize > 1 && !fits(block)) {
    block = atSize(Math.ceil(block.fontSize * 0.97) - 1);
  }
  return block;
}

/** The engine ignores the saved size of a node that its text sizes. */
export function fitToText(node: UiNode, text: UiComponent): void {
  const overflow = text.number('_overflow');
  if (overflow === OVERFLOW.clamp || overflow === OVERFLOW.shrink) return;
  const { lines, lineHeight } = typeset(node, text);
  const outline = text.flag('_enableOutline') ? 2 * text.number('_outlineWidth') : 0;
  const widest = lines.reduce((most, { width }) => Math.max(most, width), 0);
  const estimate: Pair = [
    text.number('_maxWidth') || widest + outline,
    (lines.length + DESCENT) * lineHeight + outline,
  ];
  if (overflow === OVERFLOW.resizeHeight) estimate[0] = node.size[0];
  node.sizeEstimated = true;
  // Creator measured a project's own font when it saved, which beats an estimate from Arial.
  const plausible = estimate.every(
    (length, axis) => Math.abs((node.size[axis] ?? 0) - length) <= PLAUSIBLE_ERROR * length,
  );
  if (!(text.asset('_font') && plausible)) node.size = estimate;
}
