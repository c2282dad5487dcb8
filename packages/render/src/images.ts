// Cuts what a picture shows out of the project's images. Only one image is decoded at a time.
import { createHash } from 'node:crypto';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { attempt, ModelError, type Project } from '@cocos-mcp/project-model';
import { mainUuid } from '@cocos-mcp/project-model/assets';
import { imageContent } from '@cocos-mcp/project-model/drawing';
import { type Asset, pictureHeader } from '@cocos-mcp/project-model/kinds';
import type { UiNode } from '@cocos-mcp/project-model/layout';
import type { Pair, Rect } from '@cocos-mcp/project-model/space';
import type { CanvasKit, Image, ImageInfo } from 'canvaskit-wasm';
import { LRUCache } from 'lru-cache';
import { requireWithin } from './limits';

/** How much of an upright frame is needed, and how finely. */
export interface FramePart {
  /** In the frame's pixels, from its top left. */
  crop: Rect;
  /** The pixels that it is reduced to. */
  size: Pair;
  /** Those that the largest picture needs. They are kept too, so that no other size decodes the image again. */
  finest?: Pair;
}

/** A Sprite's node, or the uuid of what else needs an image: a bitmap font, a frame, a texture, a tile set's image. */
export type ImageKey = UiNode | string;

export interface ImageUse {
  /** The first of these that is a readable image is used. */
  uuids: string[];
  /** Without one, the whole image is the frame. */
  frame?: Asset;
  partOf(frameSize: Pair): FramePart;
}

export interface Cutout extends FramePart {
  frameSize: Pair;
  /** Missing when none of it is in the picture. */
  pixels?: Uint8Array;
}

interface Sheet {
  asset: Asset;
  hash: string;
  size: Pair;
  cuts: Map<string, Cut>;
}

interface Cut {
  cutout: Cutout;
  origin: Pair;
  rotated: boolean;
}

const MAX_KEPT_BYTES = 128 * 1024 * 1024;
/** Room for the mipmaps of the largest image, so that they are made once for all its frames. */
const MIPMAP_BYTES = 128 * 1024 * 1024;

/** Kept between pictures, by the content of the file. */
const keptPixels = new LRUCache<string, Uint8Array>({
  maxSize: MAX_KEPT_BYTES,
  sizeCalculation: (pixels) => pixels.length + 512,
});

/** A sprite frame's figure from its meta. */
export function figure(frame: Asset | undefined, key: string): number {
  return Number(frame?.userData[key] ?? 0);
}

function pixelFormat(skia: CanvasKit, [width, height]: Pair): ImageInfo {
  const { ColorType, AlphaType, ColorSpace } = skia;
  return {
    width,
    height,
    colorType: ColorType.RGBA_8888,
    alphaType: AlphaType.Premul,
    colorSpace: ColorSpace.SRGB,
  };
}

/** The caller deletes it. */
export function imageOf(skia: CanvasKit, pixels: Uint8Array, size: Pair): Image {
  const image = skia.MakeImage(pixelFormat(skia, size), pixels, 4 * size[0]);
  if (!image) throw new Error(`There is no memory for an image of ${size.join('×')}.`);
  return image;
}

function read(project: Project, asset: Asset): { bytes: Buffer; hash: string } | undefined {
  const bytes = imageContent(project, asset);
  return bytes && { bytes, hash: createHash('sha1').update(bytes).digest('base64') };
}

/** Skia allocates whatever a header claims, so the header is checked first. */
function sheetOf(project: Project, asset: Asset): Sheet | undefined {
  const file = read(project, asset);
  const header = file && attempt(() => pictureHeader(file.bytes, asset.url));
  if (!header || header instanceof ModelError) return undefined;
  const size: Pair = [header.width, header.height];
  requireWithin('image', size[0] * size[1], `${asset.url}, at ${size.join('×')},`);
  return { asset, hash: file.hash, size, cuts: new Map() };
}

function keyOf({ hash }: Sheet, { cutout, origin, rotated }: Cut): string {
  return hash + JSON.stringify([cutout.frameSize, cutout.crop, cutout.size, cutout.finest, origin, rotated]);
}

function finestOf(cut: Cut): Cut {
  return { ...cut, cutout: { ...cut.cutout, size: cut.cutout.finest ?? cut.cutout.size } };
}

/** Nodes that need the same part of a sheet share one cutout. */
function planCut(sheet: Sheet, { frame, partOf }: ImageUse): Cutout | undefined {
  const side = (key: string): number => Math.min(Math.round(figure(frame, key)), Math.max(...sheet.size));
  const frameSize: Pair = frame ? [side('width'), side('height')] : sheet.size;
  if (!(frameSize[0] > 0 && frameSize[1] > 0)) return undefined;
  const cut: Cut = {
    cutout: { frameSize, ...partOf(frameSize) },
    origin: [figure(frame, 'trimX'), figure(frame, 'trimY')],
    rotated: Boolean(frame?.userData.rotated),
  };
  if (cut.cutout.size.includes(0)) return cut.cutout;
  const key = keyOf(sheet, cut);
  if (!sheet.cuts.has(key)) sheet.cuts.set(key, cut);
  return sheet.cuts.get(key)?.cutout;
}

function cutPixels(skia: CanvasKit, image: Image, { cutout, origin, rotated }: Cut): Uint8Array {
  const { crop, size, frameSize } = cutout;
  const surface = skia.MakeSurface(...size);
  if (!surface) throw new Error(`There is no memory for an image of ${size.join('×')}.`);
  try {
    const canvas = surface.getCanvas();
    canvas.clear(skia.TRANSPARENT);
    canvas.scale(size[0] / crop[2], size[1] / crop[3]);
    canvas.translate(-crop[0], -crop[1]);
    if (rotated) {
      canvas.translate(0, frameSize[1]);
      canvas.rotate(-90, 0, 0);
    }
    const [width, height] = rotated ? [frameSize[1], frameSize[0]] : frameSize;
    const [from, to] = [skia.XYWHRect(...origin, width, height), skia.XYWHRect(0, 0, width, height)];
    canvas.drawImageRectOptions(image, from, to, skia.FilterMode.Linear, skia.MipmapMode.Nearest, null);
    return canvas.readPixels(0, 0, pixelFormat(skia, size)) as Uint8Array;
  } finally {
    surface.dispose();
  }
}

/** Gives a cut its pixels from its finest ones, whether those are new or were kept, so that a picture never varies. */
function reduce(skia: CanvasKit, key: string, { cutout }: Cut, finest: Uint8Array): void {
  const { size, finest: from = size } = cutout;
  cutout.pixels = finest;
  if (size.join() === from.join()) return;
  const image = imageOf(skia, finest, from);
  const whole = { frameSize: from, crop: [0, 0, ...from] as Rect, size };
  cutout.pixels = cutPixels(skia, image, { cutout: whole, origin: [0, 0], rotated: false });
  image.delete();
  keptPixels.set(key, cutout.pixels);
}

/** Leaves the cuts without pixels if the image does not decode. */
function decode(skia: CanvasKit, project: Project, sheet: Sheet, cuts: [string, Cut][]): void {
  const { asset, hash } = sheet;
  const file = read(project, asset);
  if (file?.hash !== hash)
    throw new ModelError('UNREADABLE_FILE', `${asset.url} changed while it was drawn.`, 'Ask again.');
  const image = skia.MakeImageFromEncoded(file.bytes);
  if (!image) return;
  const usualLimit = skia.getDecodeCacheLimitBytes();
  skia.setDecodeCacheLimitBytes(MIPMAP_BYTES);
  for (const [key, cut] of cuts) {
    const finest = cutPixels(skia, image, finestOf(cut));
    keptPixels.set(keyOf(sheet, finestOf(cut)), finest);
    reduce(skia, key, cut, finest);
  }
  image.delete();
  // A limit of nothing empties the cache.
  skia.setDecodeCacheLimitBytes(0);
  skia.setDecodeCacheLimitBytes(usualLimit);
}

/** The cutout for each use whose image can be read. Every limit is checked before anything is decoded. */
export async function loadCutouts(
  skia: CanvasKit,
  project: Project,
  uses: Map<ImageKey, ImageUse>,
): Promise<Map<ImageKey, Cutout>> {
  const sheets = new Map<string, Sheet | undefined>();
  const cutouts = new Map<ImageKey, Cutout>();
  for (const [key, use] of uses) {
    for (const uuid of use.uuids.map((each) =>
      project.assets.byUuid(each)?.type === 'cc.ImageAsset' ? each : mainUuid(each),
    )) {
      if (!sheets.has(uuid)) {
        const asset = project.assets.byUuid(uuid);
        sheets.set(uuid, asset && sheetOf(project, asset));
        await letOthersRun();
      }
      const sheet = sheets.get(uuid);
      const cutout = sheet && planCut(sheet, use);
      if (cutout) cutouts.set(key, cutout);
      if (sheet) break;
    }
  }
  const shown = [...sheets.values()].flatMap((sheet) => (sheet?.cuts.size ? [sheet] : []));
  const cuts = shown.flatMap((sheet) => [...sheet.cuts]);
  const areaOf = (all: { size: Pair }[]): number => all.reduce((sum, { size }) => sum + size[0] * size[1], 0);
  requireWithin('decoded', areaOf(shown));
  requireWithin('kept', areaOf(cuts.map(([, { cutout }]) => cutout)));

  // All that is kept is taken first, as what is decoded next may push it out.
  for (const [key, { cutout }] of cuts) cutout.pixels = keptPixels.get(key);
  for (const sheet of shown) {
    for (const [key, cut] of sheet.cuts) {
      const finest = cut.cutout.pixels ? undefined : keptPixels.get(keyOf(sheet, finestOf(cut)));
      if (finest) reduce(skia, key, cut, finest);
    }
    await letOthersRun();
  }
  for (const sheet of shown) {
    const missing = [...sheet.cuts].filter(([, { cutout }]) => !cutout.pixels);
    if (missing.length === 0) continue;
    decode(skia, project, sheet, missing);
    await letOthersRun();
  }
  return new Map([...cutouts].filter(([, { pixels, size }]) => pixels || size.includes(0)));
}
