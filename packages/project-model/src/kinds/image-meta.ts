import { createHash } from 'node:crypto';
import { imageSize } from 'image-size';
import { LRUCache } from 'lru-cache';
import { PNG } from 'pngjs';
import { ModelError } from '../errors';
import type { JsonObject } from '../json';
import type { Kind, Meta } from './kind';

export const TEXTURE_ID = '6c48a';
export const SPRITE_FRAME_ID = 'f9941';
const NORMAL_MAP_ID = '3c318';
/** Decoding more than the largest texture that devices load would only risk running out of memory. */
const MAX_DECODED_PIXELS = 8192 * 8192;
const PNG_END = Buffer.from('49454e44ae426082', 'hex');

interface Header {
  width: number;
  height: number;
  type?: string;
}

interface Picture {
  width: number;
  height: number;
  hasAlpha: boolean;
  /** For a PNG that has transparency: the highest alpha in each column and row. */
  alpha?: { columns: Uint8Array; rows: Uint8Array };
}

/** By content. A dry run, the plan of its write and the write itself each ask, and decoding is most of their time. */
const decoded = new LRUCache<string, Picture>({
  maxSize: 4 * 1024 * 1024,
  sizeCalculation: ({ alpha }) => 512 + (alpha ? alpha.columns.length + alpha.rows.length : 0),
});

function decoding<Result>(url: string, decode: () => Result): Result {
  try {
    return decode();
  } catch (error) {
    throw new ModelError('UNREADABLE_FILE', `${url} is not a readable image: ${(error as Error).message}.`);
  }
}

/** Of an image in any format, whatever its file is called. */
export function pictureHeader(content: Uint8Array, url: string): Header {
  // image-size reads on past the end of a view, and a small Buffer shares its memory with others.
  return decoding(url, () =>
    imageSize(content.length < content.buffer.byteLength ? new Uint8Array(content) : content),
  );
}

/** From the header alone, of an image in a format that the engine loads. */
export function pictureSize(content: Uint8Array, url: string): Header {
  const header = pictureHeader(content, url);
  if (['png', 'jpg', 'webp', 'bmp'].includes(header.type ?? '')) return header;
  throw new ModelError('UNREADABLE_FILE', `${url} is not a readable image: its format is ${header.type}.`);
}

export function readPicture(content: Uint8Array, url: string): Picture {
  const { width, height, type } = pictureSize(content, url);
  if (type !== 'png' || width * height > MAX_DECODED_PIXELS)
    return { width, height, hasAlpha: type !== 'jpg' };
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  // Some art tools put their own data after the image's end, which the decoder would reject.
  const image = bytes.subarray(0, bytes.indexOf(PNG_END) + PNG_END.length);
  const key = createHash('sha256').update(bytes).digest('base64');
  const known = decoded.get(key);
  if (known) return known;
  const png = decoding(url, () => PNG.sync.read(image, { checkCRC: false }));
  const picture = {
    width,
    height,
    hasAlpha: png.alpha,
    alpha: png.alpha ? alphaOf(png.data, width, height) : undefined,
  };
  decoded.set(key, picture);
  return picture;
}

function alphaOf(rgba: Uint8Array, width: number, height: number): Picture['alpha'] {
  const [columns, rows] = [new Uint8Array(width), new Uint8Array(height)];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const alpha = rgba[(y * width + x) * 4 + 3] as number;
      if (alpha > (columns[x] as number)) columns[x] = alpha;
      if (alpha > (rows[y] as number)) rows[y] = alpha;
    }
  }
  return { columns, rows };
}

/** The box around the pixels that show. */
function visibleBox({ width, height, alpha }: Picture, threshold: number): JsonObject & Box {
  const shows = (highest: number): boolean => !(highest < threshold);
  if (!alpha?.rows.some(shows)) return { trimX: 0, trimY: 0, width, height };
  const { columns, rows } = alpha;
  const [trimX, trimY] = [columns.findIndex(shows), rows.findIndex(shows)];
  return {
    trimX,
    trimY,
    width: columns.findLastIndex(shows) - trimX + 1,
    height: rows.findLastIndex(shows) - trimY + 1,
  };
}

interface Box {
  trimX: number;
  trimY: number;
  width: number;
  height: number;
}

/** For a frame of the image with this uuid, before it is measured. */
export function newFrameData(uuid: string): JsonObject {
  return {
    trimThreshold: 1,
    rotated: false,
    ...{ offsetX: 0, offsetY: 0, trimX: 0, trimY: 0, width: 0, height: 0, rawWidth: 0, rawHeight: 0 },
    ...{ borderTop: 0, borderBottom: 0, borderLeft: 0, borderRight: 0 },
    ...{ packable: true, pixelsToUnit: 100, pivotX: 0.5, pivotY: 0.5, meshType: 0, vertices: {} },
    ...{ isUuid: true, imageUuidOrDatabaseUri: `${uuid}@${TEXTURE_ID}`, atlasUuid: '', trimType: 'auto' },
  };
}

function frameData(picture: Picture, uuid: string, known: JsonObject | undefined): JsonObject {
  const data: JsonObject = { ...newFrameData(uuid), ...known };
  if (data.trimType !== 'custom') {
    Object.assign(data, visibleBox(picture, data.trimType === 'auto' ? Number(data.trimThreshold) : 0));
  }
  const { trimX, trimY, width, height } = data as unknown as Box;
  const [left, right, top, bottom] = [
    trimX,
    trimX + width,
    picture.height - trimY,
    picture.height - trimY - height,
  ];
  const [x, y] = [width / 2, height / 2];
  const uv = [left, top, right, top, left, bottom, right, bottom];
  const nuv = [left, bottom, right, bottom, left, top, right, top];
  return {
    ...data,
    offsetX: trimX + x - picture.width / 2,
    offsetY: picture.height / 2 - trimY - y,
    rawWidth: picture.width,
    rawHeight: picture.height,
    vertices:
      data.meshType !== 0
        ? data.vertices
        : {
            rawPosition: [-x, -y, 0, x, -y, 0, -x, y, 0, x, y, 0],
            indexes: [0, 1, 2, 2, 1, 3],
            uv,
            nuv: nuv.map((value, index) => value / (index % 2 ? picture.height : picture.width)),
            minPos: [-x, -y, 0],
            maxPos: [x, y, 0],
          },
  };
}

/** An image's meta with the sub-assets that its type and pixels call for. Their settings stay. */
export function withImageParts(
  meta: Meta,
  picture: Picture,
  displayName: string,
  kinds: Record<'texture' | 'spriteFrame', Kind>,
): Meta {
  const { uuid, userData, subMetas = {} } = meta;
  const type = userData.type;
  if (type !== 'sprite-frame' && type !== 'texture' && type !== 'normal map') return meta;
  const part = (id: string, { importer, version }: Kind, name: string, data: JsonObject): Meta => ({
    ...{ importer, uuid: `${uuid}@${id}`, displayName, id, name, userData: data },
    ...{ ver: version, imported: true, files: ['.json'], subMetas: {} },
    ...subMetas[id],
    ...{ displayName, userData: data },
  });
  const [textureId, textureName] =
    type === 'normal map' ? [NORMAL_MAP_ID, 'normalMap'] : [TEXTURE_ID, 'texture'];
  const wrap = type === 'sprite-frame' ? 'clamp-to-edge' : 'repeat';
  const parts = {
    [textureId]: part(textureId, kinds.texture, textureName, {
      ...{ wrapModeS: wrap, wrapModeT: wrap, imageUuidOrDatabaseUri: uuid, isUuid: true, visible: false },
      ...{ minfilter: 'linear', magfilter: 'linear', mipfilter: 'none', anisotropy: 0 },
      ...subMetas[textureId]?.userData,
    }),
  };
  if (type === 'sprite-frame') {
    const frame = frameData(picture, uuid, subMetas[SPRITE_FRAME_ID]?.userData);
    parts[SPRITE_FRAME_ID] = part(SPRITE_FRAME_ID, kinds.spriteFrame, 'spriteFrame', frame);
  }
  const [, redirected = ''] = String(userData.redirect).split('@');
  const redirect = `${uuid}@${redirected in parts ? redirected : textureId}`;
  return { ...meta, subMetas: parts, userData: { ...userData, hasAlpha: picture.hasAlpha, redirect } };
}
