import { win32 } from 'node:path';
import { ModelError } from '../errors';
import { isJsonObject, type Json, type JsonObject, jsonAt } from '../json';
import { subAssetId } from '../uuid';
import { spriteFrame } from './image';
import { newFrameData, TEXTURE_ID } from './image-meta';
import type { Meta } from './kind';
import { finished } from './library';
import { parsePlist } from './plist';

export interface Sheet {
  /** As the file names it, perhaps with a folder. */
  image: string;
  format: number;
  /** By name, in the file's order: what each frame's meta holds of it. */
  frames: Map<string, JsonObject>;
}

const OLDER_KEYS = ['frame', 'sourceSize', 'offset', 'rotated'];
const KEYS = [
  undefined,
  OLDER_KEYS,
  OLDER_KEYS,
  ['textureRect', 'spriteSourceSize', 'spriteOffset', 'textureRotated'],
];

/** From a text such as `{{0,0},{32,32}}`. */
function numbersIn(text: Json | undefined): number[] {
  return (String(text).match(/-?[\d.]+/g) ?? []).map((number) => Number(number) + 0);
}

export function readSheet(content: Uint8Array | string, url: string): Sheet {
  const plist = parsePlist(typeof content === 'string' ? content : new TextDecoder().decode(content), url);
  const stated = (key: string): Json | undefined => jsonAt(plist, 'metadata', key);
  const [image, format] = [
    stated('realTextureFileName') || stated('textureFileName'),
    Number(stated('format')),
  ];
  const fault = (reason: string): ModelError =>
    new ModelError(
      'UNREADABLE_FILE',
      `${url} is no sheet that Creator reads: ${reason}.`,
      'Export it in the cocos2d-x format.',
    );
  if (!image || !KEYS[format]) throw fault(image ? 'its format is not 1, 2 or 3' : 'it names no image');
  const listed = jsonAt(plist, 'frames');
  if (!isJsonObject(listed)) throw fault('it has no dictionary of frames');
  const frames = Object.entries(listed).map(([key, frame]): [string, JsonObject] => {
    const [rect, size, offset, rotated] = (KEYS[format] ?? []).map((name) => jsonAt(frame, name));
    const [[trimX, trimY, width, height], [rawWidth, rawHeight]] = [numbersIn(rect), numbersIn(size)];
    if (height === undefined || rawHeight === undefined) throw fault(`the frame ${key} has no size`);
    const [offsetX = 0, offsetY = 0] = numbersIn(offset);
    const box = {
      rotated: rotated === true,
      offsetX,
      offsetY,
      trimX,
      trimY,
      width,
      height,
      rawWidth,
      rawHeight,
    };
    if (!Object.values(box).every((value) => Number.isFinite(Number(value))))
      throw fault(`the frame ${key} has a figure that is no number`);
    return [key.replace(/\.[^.]+$/, ''), box];
  });
  return { image: String(image), format, frames: new Map(frames) };
}

/** Creator looks beside the file, whatever folder is named. */
export function imageOfSheet(content: Uint8Array, url: string): string[] {
  return [win32.basename(readSheet(content, url).image)];
}

/** Creator writes the slashes of a name as dashes. */
export function subAssetName(frame: string): string {
  return frame.replace(/[\\/@]/g, '-');
}

/** A sheet's meta with a sprite frame for each name. Their ids, borders and `packable` stay. */
export function withSheetFrames(meta: Meta, content: Uint8Array, url: string, imageUuid?: string): Meta {
  const { image, format, frames } = readSheet(content, url);
  const textureUuid = `${imageUuid}@${TEXTURE_ID}`;
  const stored = new Map(Object.entries(meta.subMetas ?? {}).map(([id, part]) => [part.name, { id, part }]));
  const known = (frame: string): { id: string; part: Meta } | undefined =>
    stored.get(frame) ?? stored.get(subAssetName(frame));
  const parts = [...frames].map(([name, box]): [string, Meta] => {
    const { id = subAssetId(name), part } = known(name) ?? {};
    const vertices = { rawPosition: [], indexes: [], uv: [], nuv: [], minPos: [], maxPos: [] };
    const userData = {
      ...(part?.userData ?? { ...newFrameData(String(imageUuid)), vertices }),
      ...box,
      ...{ imageUuidOrDatabaseUri: textureUuid, atlasUuid: meta.uuid },
    };
    const head = {
      importer: spriteFrame.importer,
      uuid: `${meta.uuid}@${id}`,
      displayName: '',
      id,
      name,
      userData,
    };
    return [
      id,
      {
        ...(part ?? { ...head, ver: spriteFrame.version, imported: true, files: ['.json'], subMetas: {} }),
        userData,
      },
    ];
  });
  // Creator makes one of two equal ids longer, and may respell a name with a slash, so such a sheet is left to it.
  const isRespelt = (name: string): boolean => !known(name) && subAssetName(name) !== name;
  if (new Map(parts).size < parts.length || [...frames.keys()].some(isRespelt))
    return { ...meta, imported: false };
  const userData = { atlasTextureName: image, format, uuid: meta.uuid, textureUuid };
  return { ...finished(meta, userData), subMetas: Object.fromEntries(parts) };
}
