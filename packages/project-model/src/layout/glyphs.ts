// How much room each character of a text takes: from the project's font, or else as in Arial.
import type { Font } from './fonts';
import { type Run, runsOf, type Style } from './runs';
import type { UiComponent } from './ui-node';

/** Arial's advances in thousandths of the font size, from the space to the tilde. */
const ARIAL_WIDTHS = [
  278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556, 556, 556,
  556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667, 611, 778, 722, 278,
  500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469,
  556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500,
  278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];
const FIRST_WIDE_CHARACTER = 0x2460;
const BOLD_WIDENING = 1.07;
const CACHE_CHARACTERS = 2;
/** The engine makes room for a slant of 12 degrees. */
export const ITALIC_SLANT = Math.tan((12 * Math.PI) / 180);
/** Joiners, variation selectors and the like take no room. */
export const INVISIBLE = /[\p{Cc}\p{Cf}\p{Variation_Selector}]/u;

/** Lengths are at the text's full size. */
export interface Glyph {
  character: string;
  style: Style;
  advance: number;
  /** What it adds to a line that ends with it. */
  overhang: number;
  /** The project's font has no such character. */
  lacking: boolean;
}

/** The advance at font size 1 of a character in a system font. */
export type MeasureGlyph = (character: string, bold: boolean) => number;

export function estimateGlyph(character: string, bold: boolean): number {
  const code = character.codePointAt(0) ?? 0;
  if (code >= FIRST_WIDE_CHARACTER) return 1;
  return ((ARIAL_WIDTHS[code - 32] ?? 556) / 1000) * (bold ? BOLD_WIDENING : 1);
}

/** Whether the engine sets it letter by letter from a sheet, and not as one picture. */
export function isLettered(text: UiComponent): boolean {
  return (
    text.is('cc.Label') &&
    (text.font?.sheetSize !== undefined || text.number('_cacheMode') === CACHE_CHARACTERS)
  );
}

/** The width of a Label's outline, where it is drawn. */
export function outlineOf(text: UiComponent): number {
  return text.flag('_enableOutline') && !text.font?.sheetSize ? text.number('_outlineWidth') : 0;
}

/** Each stretch of characters that the font has is shaped as a whole. */
function advancesIn(font: Font, characters: string[]): (number | undefined)[] {
  const advances: (number | undefined)[] = [];
  for (let start = 0; start < characters.length; start = advances.length) {
    let end = start;
    while (end < characters.length && characters[end] !== '\n' && font.has(characters[end] ?? '')) end++;
    for (const advance of end > start ? font.advances(characters.slice(start, end)) : [undefined])
      advances.push(advance);
  }
  return advances;
}

function glyphsIn({ text: string, style }: Run, text: UiComponent, measure: MeasureGlyph): Glyph[] {
  const { font } = text;
  const { fontSize, image } = style;
  if (image)
    return [{ character: string, style, advance: image.size[0], overhang: 0, lacking: !image.frame }];
  const characters = [...string];
  const lettered = isLettered(text);
  const cached = lettered && !font?.sheetSize;
  const own =
    font && (cached ? characters.flatMap((each) => advancesIn(font, [each])) : advancesIn(font, characters));
  const spacing = lettered ? text.number('_spacingX') : 0;
  const glyphs = characters.map((character, at): Glyph => {
    const isBlank = INVISIBLE.test(character);
    const lacking = font !== undefined && own?.[at] === undefined && !isBlank;
    // A bitmap font skips what it lacks, where a browser turns to a system font.
    if (isBlank || (lacking && font.sheetSize)) return { character, style, advance: 0, overhang: 0, lacking };
    const width = (own?.[at] ?? measure(character, style.bold && !lettered)) * fontSize;
    const advance = width + spacing + (cached ? 2 * outlineOf(text) : 0);
    return {
      character,
      style,
      advance,
      overhang: (font?.overhang(character) ?? 0) * fontSize - spacing,
      lacking,
    };
  });
  // Each run of a RichText is a Label of its own, with the room that its effects take.
  const last = text.is('cc.RichText') ? glyphs.at(-1) : undefined;
  if (last) last.advance += 2 * (style.outline?.width ?? 0) + (style.italic ? ITALIC_SLANT * fontSize : 0);
  return glyphs;
}

export function glyphsOf(text: UiComponent, measure: MeasureGlyph = estimateGlyph): Glyph[] {
  return runsOf(text).flatMap((run) => glyphsIn(run, text, measure));
}
