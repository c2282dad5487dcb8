import { posix } from 'node:path';
import { ModelError } from '../errors';
import type { JsonObject } from '../json';
import { readPicture, withImageParts } from './image-meta';
import { type Asset, type Kind, plainKind, type Setting, withSourceFile } from './kind';

const WRAP: Setting = ['clamp-to-edge', ['repeat', 'clamp-to-edge', 'mirrored-repeat']];
const FILTER: Setting = ['linear', ['nearest', 'linear']];
const PIXELS: Setting = [0, { min: 0, max: 16384 }];
const PARTS: Record<string, Record<string, string>> = {
  'sprite-frame': { texture: 'texture', spriteFrame: 'sprite-frame' },
  texture: { texture: 'texture' },
  'normal map': { normalMap: 'texture' },
};
const BORDERS = [
  { sides: ['borderLeft', 'borderRight'], trimmed: 'width', raw: 'rawWidth' },
  { sides: ['borderTop', 'borderBottom'], trimmed: 'height', raw: 'rawHeight' },
];
/** HDR, EXR, TGA, ASTC, PKM and PVR, which `file-type` does not know. */
const SIGNATURE =
  /^(233f(52414449414e4345|52474245)|762f3101|..0[01]0[1239ab].{26}(08|0f|10|18|20)|13aba15c|504b4d20|50565203)/;

export const image: Kind = {
  ...plainKind('image', 'cc.ImageAsset', '1.0.27'),
  extensions: '.png .jpg .jpeg .webp .bmp',
  recognises: ({ fileType = '', hex = '' }) =>
    /^(a?png|jpg|webp|bmp|gif|psd|tif|ktx|avif)$/.test(fileType) || SIGNATURE.test(hex),
  libraryFiles: withSourceFile,
  // A sprite frame serves as a texture too.
  userData: () => ({ type: 'sprite-frame', fixAlphaTransparencyArtifacts: false }),
  reimport: (meta, content, url) =>
    withImageParts(meta, readPicture(content, url), posix.parse(url).name, PART_KINDS),
  selfContainedMeta: true,
  settings: {
    type: ['texture', ['sprite-frame', 'texture', 'normal map', 'texture cube', 'raw']],
    flipVertical: [false],
    fixAlphaTransparencyArtifacts: [false],
  },
  parts: ({ type }) => (Object.hasOwn(PARTS, String(type)) && PARTS[String(type)]) || {},
  checkSettings: checkBorders,
};

export const undecodedImage: Kind = {
  ...image,
  extensions: '.tga .psd .tif .tiff .hdr .exr',
  needsCreator: true,
  reimport: undefined,
};

export const texture: Kind = {
  ...plainKind('texture', 'cc.Texture2D', '1.0.22'),
  settings: {
    wrapModeS: WRAP,
    wrapModeT: WRAP,
    minfilter: FILTER,
    magfilter: FILTER,
    mipfilter: ['none', ['none', 'nearest', 'linear']],
    anisotropy: [0, { min: 0, max: 16 }],
  },
};

export const spriteFrame: Kind = {
  ...plainKind('sprite-frame', 'cc.SpriteFrame', '1.0.12'),
  settings: {
    trimType: ['auto', ['auto', 'custom', 'none']],
    trimThreshold: [1, { min: 0, max: 255 }],
    borderTop: PIXELS,
    borderBottom: PIXELS,
    borderLeft: PIXELS,
    borderRight: PIXELS,
    packable: [true],
    pixelsToUnit: [100, { min: 0.001, max: 100_000 }],
    pivotX: [0.5],
    pivotY: [0.5],
  },
  // A sheet's file has the last word on all else.
  keeps: (name, { parent }) => parent?.importer !== 'sprite-atlas' || /^(border|packable)/.test(name),
  checkSettings: checkBorders,
};

const PART_KINDS = { texture, spriteFrame };

export function isImage(asset: Asset | undefined): boolean {
  return asset?.importer === image.importer;
}

/** The data of a sprite frame, or of an image's. */
export function frameOf(asset: Asset): JsonObject | undefined {
  return (isImage(asset) ? asset.subAssets : [asset]).find(
    ({ importer }) => importer === spriteFrame.importer,
  )?.userData;
}

/** Each import of an image cuts its frame's borders down to its size. */
function checkBorders(asset: Asset, values: JsonObject, measured: Asset = asset): void {
  if (!isImage(asset.parent ?? asset)) return;
  const keepsTrim = measured === asset && !('trimType' in values || 'trimThreshold' in values);
  for (const { sides, trimmed, raw } of BORDERS) {
    const size = Number(frameOf(measured)?.[keepsTrim ? trimmed : raw]);
    const total = sides.reduce((sum, side) => sum + Number(values[side] ?? frameOf(asset)?.[side] ?? 0), 0);
    if (sides.some((side) => side in values) && total > size) {
      throw new ModelError(
        'INVALID_VALUE',
        `${sides.join(' and ')} add up to ${total}, and the import would cut them to the frame's ${trimmed}, ${size}.`,
      );
    }
  }
}
