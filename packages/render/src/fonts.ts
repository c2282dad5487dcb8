// Labels are drawn with the project's font where they name one, and otherwise with this machine's.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CanvasKit, Font, Typeface } from 'canvaskit-wasm';
import type { RenderContext } from './context';
import { requireWithin } from './limits';

const windowsFont = (name: string): string => join(process.env.WINDIR ?? 'C:\\Windows', 'Fonts', name);

/** Tried in order for each character: Arial or its like, then Chinese, Japanese and Korean, then symbols. */
export const SYSTEM_FONTS = [
  windowsFont('arial.ttf'),
  '/System/Library/Fonts/Supplemental/Arial.ttf',
  '/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf',
  '/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf',
  windowsFont('msyh.ttc'),
  windowsFont('simsun.ttc'),
  windowsFont('malgun.ttf'),
  '/System/Library/Fonts/Hiragino Sans GB.ttc',
  '/System/Library/Fonts/STHeiti Medium.ttc',
  '/System/Library/Fonts/Supplemental/Arial Unicode.ttf',
  '/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc',
  '/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc',
  '/usr/share/fonts/truetype/wqy/wqy-microhei.ttc',
  windowsFont('seguisym.ttf'),
  windowsFont('seguiemj.ttf'),
  '/System/Library/Fonts/Apple Symbols.ttf',
  '/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf',
];

const BOLD_FONTS = [
  windowsFont('arialbd.ttf'),
  '/System/Library/Fonts/Supplemental/Arial Bold.ttf',
  '/usr/share/fonts/truetype/liberation/LiberationSans-Bold.ttf',
];

/** Fonts are made at this size and scaled when drawn. */
export const FONT_SIZE = 64;

/** Kept between pictures: a Chinese font is some 20 MB. */
const systemTypefaces = new WeakMap<CanvasKit, Map<string, Typeface | null>>();

function typefaceOf({ skia }: RenderContext, bytes: Buffer | undefined): Typeface | null {
  return bytes ? skia.Typeface.MakeTypefaceFromData(new Uint8Array(bytes).buffer) : null;
}

function typefaceAt(context: RenderContext, path: string): Typeface | null {
  if (!SYSTEM_FONTS.includes(path) && !BOLD_FONTS.includes(path)) {
    const { files } = context.project;
    context.fontBytes += files.info(path)?.size ?? 0;
    requireWithin('fonts', context.fontBytes);
    const typeface = typefaceOf(context, files.bytes(path));
    return typeface && context.own(typeface);
  }
  const loaded = systemTypefaces.get(context.skia) ?? new Map<string, Typeface | null>();
  systemTypefaces.set(context.skia, loaded);
  if (!loaded.has(path))
    loaded.set(path, typefaceOf(context, existsSync(path) ? readFileSync(path) : undefined));
  return loaded.get(path) ?? null;
}

function fontAt(context: RenderContext, path: string): Font | undefined {
  return context.once(`font ${path}`, () => {
    const typeface = typefaceAt(context, path);
    if (!typeface) return undefined;
    const font = context.own(new context.skia.Font(typeface, FONT_SIZE));
    font.setSubpixel(true);
    font.setLinearMetrics(true);
    font.setHinting(context.skia.FontHinting.None);
    return font;
  });
}

interface GlyphSource {
  font: Font;
  /** At size 1. */
  advance: number;
  /** Bold was asked for, and the font is not. */
  embolden: boolean;
}

/** The first font that has a character. */
export function fontFor(
  context: RenderContext,
  character: string,
  bold: boolean = false,
  ownFont?: string,
): GlyphSource | undefined {
  return context.once(`glyph ${character} ${bold} ${ownFont}`, () => {
    for (const path of [...(ownFont ? [ownFont] : []), ...(bold ? BOLD_FONTS : []), ...SYSTEM_FONTS]) {
      const font = fontAt(context, path);
      const ids = font?.getGlyphIDs(character);
      if (!font || !ids?.[0]) continue;
      return {
        font,
        advance: (font.getGlyphWidths(ids)[0] ?? 0) / FONT_SIZE,
        embolden: bold && !BOLD_FONTS.includes(path),
      };
    }
    return undefined;
  });
}
