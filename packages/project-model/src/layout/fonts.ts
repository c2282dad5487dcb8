// The widths of characters in the project's own fonts.
import type * as Fontkit from 'fontkit';
import { LRUCache } from 'lru-cache';
import { attempt, ModelError } from '../errors';
import { jsonAt } from '../json';
import type { Asset } from '../kinds/kind';
import type { Project } from '../project/project';

/** Lengths are at font size 1. */
export interface Font {
  asset: Asset;
  /** The size at which a bitmap font's sheet was drawn. Undefined for a TTF. */
  sheetSize?: number;
  has(character: string): boolean;
  /** For a run of characters that it has: how far each moves the pen. Undefined where the font is damaged. */
  advances(characters: string[]): (number | undefined)[];
  /** How far the ink of a line's last character reaches past its advance, where that counts. */
  overhang(character: string): number;
}

const MAX_KEPT_BYTES = 64 * 1024 * 1024;
const opened = new LRUCache<string, { face?: Fontkit.Font }>({ maxSize: MAX_KEPT_BYTES });

const codeOf = (character: string): number => character.codePointAt(0) ?? 0;

/** One figure of a character of a bitmap font, such as `xAdvance`, in the pixels of its sheet. */
export function bitmapFigure({ userData }: Asset, character: string, ...keys: string[]): number {
  return Number(jsonAt(userData, '_fntConfig', 'fontDefDictionary', String(codeOf(character)), ...keys) ?? 0);
}

/** Creator keeps the parsed glyphs in the meta. */
function bitmapFont(asset: Asset): Font | undefined {
  const config = asset.userData._fntConfig;
  const sheetSize = Number(jsonAt(config, 'fontSize'));
  if (!(sheetSize > 0)) return undefined;
  const figure = (character: string, ...keys: string[]): number =>
    bitmapFigure(asset, character, ...keys) / sheetSize;
  const kerning = (left: string, right: string): number =>
    Number(jsonAt(config, 'kerningDict', String((codeOf(left) << 16) | codeOf(right))) ?? 0) / sheetSize;
  return {
    asset,
    sheetSize,
    has: (character) => jsonAt(config, 'fontDefDictionary', String(codeOf(character))) !== undefined,
    // The engine does not kern the last pair.
    advances: (run) =>
      run.map(
        (each, at) => figure(each, 'xAdvance') + (at + 2 < run.length ? kerning(each, run[at + 1] ?? '') : 0),
      ),
    overhang: (last) => figure(last, 'xOffset') + figure(last, 'rect', 'width') - figure(last, 'xAdvance'),
  };
}

/** fontkit reads a table or a glyph when it is first used, so any call can meet damage. */
function unlessDamaged<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function faceOf(bytes: Buffer): Fontkit.Font | undefined {
  const { create } = require('fontkit') as typeof Fontkit;
  return unlessDamaged(() => {
    const file = create(bytes);
    const face = 'fonts' in file ? file.fonts[0] : file;
    // This is what finds a file that is cut short.
    return face && face.layout('a').advanceWidth >= 0 && face.unitsPerEm > 0 ? face : undefined;
  });
}

/** With kerning and ligatures, as a browser's canvas measures it. */
function shapedAdvances(face: Fontkit.Font, run: string[]): number[] {
  const { positions, advanceWidth, direction } = face.layout(run.join(''));
  if (positions.length === run.length && direction === 'ltr')
    return positions.map(({ xAdvance }) => xAdvance);
  const alone = run.map((character) => face.glyphForCodePoint(codeOf(character)).advanceWidth);
  const total = alone.reduce((sum, width) => sum + width, 0);
  return alone.map((width) => (width * advanceWidth) / (total || 1));
}

function outlineFont({ files }: Project, asset: Asset): Font | undefined {
  const { path = '', url } = asset;
  const info = files.info(path);
  if (!info) return undefined;
  const key = `${path} ${info.size} ${info.changedAt}`;
  if (!opened.has(key)) {
    const bytes = attempt(() => files.bytes(path, url));
    if (!bytes || bytes instanceof ModelError) return undefined;
    opened.set(key, { face: faceOf(bytes) }, { size: Math.min(info.size + 1, MAX_KEPT_BYTES) });
  }
  const face = opened.get(key)?.face;
  return (
    face && {
      asset,
      has: (character) => unlessDamaged(() => face.hasGlyphForCodePoint(codeOf(character))) ?? false,
      advances: (run) =>
        unlessDamaged(() => shapedAdvances(face, run))?.map((units) => units / face.unitsPerEm) ??
        run.map(() => undefined),
      overhang: () => 0,
    }
  );
}

export function readFont(project: Project, uuid: string): Font | undefined {
  const asset = project.assets.byUuid(uuid);
  if (!asset?.path) return undefined;
  return asset.type === 'cc.TTFFont' ? outlineFont(project, asset) : bitmapFont(asset);
}
