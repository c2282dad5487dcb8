import { posix } from 'node:path';
import { listOf } from '../documents/document';
import { ModelError } from '../errors';
import { type Json, type JsonObject, jsonAt } from '../json';
import { NO_WEB_PAGE } from './faults';
import { readPicture, withImageParts } from './image-meta';
import { type Asset, type Kind, plainKind, type Setting, withSourceFile } from './kind';

/** In the order of the engine's numbers for them. */
const ENGINE_FORMATS = ['.png', '.jpg', '.jpeg', '.bmp', '.webp'];
const ENGINE_FILTERS = ['none', 'nearest', 'linear'];
const ENGINE_WRAPS = ['repeat', 'mirrored-repeat', 'clamp-to-edge'];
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
  extensions: ENGINE_FORMATS.join(' '),
  import: ({ asset, extension }) =>
    asset.userData.flipVertical
      ? undefined
      : { __type__: asset.type, content: { fmt: `${ENGINE_FORMATS.indexOf(extension)}`, w: 0, h: 0 } },
  recognises: ({ fileType = '', hex = '' }) =>
    /^(a?png|jpg|webp|bmp|gif|psd|tif|ktx|avif)$/.test(fileType) || SIGNATURE.test(hex),
  // A browser goes by the content, whatever the extension.
  signature: /^(.PNG|\xff\xd8|RIFF|BM|GIF8|.{4}ftyp)/s,
  // Some art tools put their own data after a PNG's end.
  isCutShort: (head, tail, whole) =>
    head.includes('PNG\r\n') && !tail.includes('IEND') && !whole().includes('IEND'),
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
  innerSettings: { 'compressSettings.useCompressTexture': [false], 'compressSettings.presetId': ['default'] },
  parts: ({ type }) => (Object.hasOwn(PARTS, String(type)) && PARTS[String(type)]) || {},
  checkSettings: checkBorders,
};

export const undecodedImage: Kind = {
  ...image,
  extensions: '.tga .psd .tif .tiff .hdr .exr',
  needsCreator: true,
  signature: NO_WEB_PAGE,
  reimport: undefined,
  import: undefined,
};

export const texture: Kind = {
  ...plainKind('texture', 'cc.Texture2D', '1.0.22'),
  import({ asset: { type, parent, userData } }) {
    if (!parent || !isImage(parent)) return undefined;
    return { __type__: type, content: { base: samplerOf(userData), mipmaps: [parent.uuid] } };
  },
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
  import: ({ asset, name }) => importedFrame(asset.userData, isImage(asset.parent) ? name : frameName(asset)),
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

export function samplerOf(data: JsonObject): string {
  const filter = (name: Json | undefined): number => ENGINE_FILTERS.indexOf(String(name));
  const wraps = [data.wrapModeS, data.wrapModeT].map((mode) =>
    ENGINE_WRAPS.indexOf(String(mode ?? 'repeat')),
  );
  const filters = [data.minfilter, data.magfilter].map((name) => filter(name ?? 'linear'));
  return [...filters, ...wraps, filter(data.mipfilter ?? 'none'), data.anisotropy ?? 0].join();
}

/** Of a frame in a sheet. It may hold slashes. */
export function frameName({ url, parent }: Asset): string {
  return url.slice(Number(parent?.url.length) + 1);
}

export function importedFrame(data: JsonObject, name: string): Json {
  const point = (key: string): Json => {
    const [x = 0, y = 0, z = 0] = listOf(jsonAt(data.vertices, key));
    return { x, y, z };
  };
  const hasMesh = listOf(jsonAt(data.vertices, 'rawPosition')).length > 0;
  const content = {
    name,
    atlas: data.atlasUuid ?? '',
    rect: { x: data.trimX ?? 0, y: data.trimY ?? 0, width: data.width, height: data.height },
    offset: { x: data.offsetX ?? 0, y: data.offsetY ?? 0 },
    originalSize: { width: data.rawWidth, height: data.rawHeight },
    rotated: data.rotated ?? false,
    capInsets: [data.borderLeft ?? 0, data.borderTop ?? 0, data.borderRight ?? 0, data.borderBottom ?? 0],
    vertices: hasMesh
      ? { ...(data.vertices as JsonObject), minPos: point('minPos'), maxPos: point('maxPos') }
      : undefined,
    packable: data.packable ?? true,
    pixelsToUnit: data.pixelsToUnit ?? 100,
    pivot: { x: data.pivotX ?? 0.5, y: data.pivotY ?? 0.5 },
    meshType: data.meshType ?? 0,
  };
  return compiledFrame(content, String(data.imageUuidOrDatabaseUri));
}

/** A built engine finds a frame's texture only in the compiled format. */
export function compiledFrame(content: Json, textureUuid: string): Json {
  const tables = [[textureUuid], ['_textureSource'], ['cc.SpriteFrame']];
  return [1, ...tables, 0, [content], [0], 0, [0], [0], [0]];
}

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
