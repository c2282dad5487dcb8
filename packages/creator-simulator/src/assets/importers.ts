import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { extname, join, parse } from 'node:path';
import type { JsonObject } from '@cocos-mcp/project-model';
import { newMeta } from '@cocos-mcp/project-model/assets';
import { kindNamed, type Meta } from '@cocos-mcp/project-model/kinds';
import { imageSize } from 'image-size';
import { PNG } from 'pngjs';
import { type Bag, valueAt } from '../bag';
import { isPlainSheet, sheetMeta } from './sheets';

const EXTENSIONS: Record<string, string[]> = {
  scene: ['.scene'],
  prefab: ['.prefab'],
  typescript: ['.ts'],
  javascript: ['.js', '.mjs', '.cjs'],
  image: ['.png', '.jpg', '.jpeg', '.webp', '.bmp'],
  'audio-clip': ['.mp3', '.wav', '.ogg', '.aac', '.m4a'],
  json: ['.json'],
  text: ['.txt', '.md', '.csv', '.xml', '.yaml', '.yml', '.html', '.css', '.ini'],
  material: ['.mtl'],
  'physics-material': ['.pmtl'],
  'animation-clip': ['.anim'],
  'animation-graph': ['.animgraph'],
  'auto-atlas': ['.pac'],
  effect: ['.effect'],
  'ttf-font': ['.ttf'],
  buffer: ['.bin'],
};
const TEXTURE = '6c48a';
const SPRITE_FRAME = 'f9941';

/** The meta of a file that has none, or whose meta repeats another's uuid. */
export function firstMeta(file: string, project: string, copied: Meta | undefined): Meta {
  if (copied)
    return { ...JSON.parse(JSON.stringify(copied).replaceAll(copied.uuid, randomUUID())), imported: false };
  const extension = extname(file).toLowerCase();
  const byExtension = Object.keys(EXTENSIONS).find((name) => EXTENSIONS[name]?.includes(extension));
  const importer = statSync(file).isDirectory()
    ? 'directory'
    : (byExtension ?? (isPlainSheet(file) ? 'sprite-atlas' : '*'));
  const defaults = join(project, '.creator', 'default-meta.json');
  const userData = existsSync(defaults)
    ? valueAt(JSON.parse(readFileSync(defaults, 'utf8')), [importer])
    : undefined;
  return {
    ...newMeta(importer, parse(file).name),
    imported: false,
    files: [],
    userData: (userData ?? {}) as JsonObject,
  };
}

/** Import forces a document's names to the file's, and a scene's id to its uuid. Undefined when they already are. */
export function normalisedText(file: string, meta: Meta): string | undefined {
  if (meta.importer !== 'scene' && meta.importer !== 'prefab') return undefined;
  const elements = JSON.parse(readFileSync(file, 'utf8').trim()) as Bag[];
  const [asset, root] = elements;
  if (!asset || !root) throw new Error('The file holds no scene or prefab');
  const { name } = parse(file);
  const [key, value] = meta.importer === 'scene' ? ['_id', meta.uuid] : ['_name', name];
  if (asset._name === name && root[key] === value) return undefined;
  asset._name = name;
  root[key] = value;
  return JSON.stringify(elements, null, 2);
}

/** The box around the pixels that can be seen. */
function visibleBox({ width, height, data }: PNG): JsonObject {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (!data[pixel * 4 + 3]) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
  }
  if (right === 0) return {};
  const offset = { offsetX: (left + right - width) / 2, offsetY: (height - top - bottom) / 2 };
  return { ...offset, trimX: left, trimY: top, width: right - left, height: bottom - top };
}

function imageMeta(file: string, meta: Meta): Meta {
  const bytes = readFileSync(file);
  const { width, height, type: format } = imageSize(bytes);
  const png = format === 'png' ? PNG.sync.read(bytes) : undefined;
  const type = meta.userData.type ?? 'texture';
  const sub = (
    id: string,
    importer: string,
    name: string,
    defaults: JsonObject,
    measured: JsonObject,
  ): Meta => ({
    ...newMeta(importer, name, `${meta.uuid}@${id}`),
    displayName: parse(file).name,
    id,
    name,
    userData: { ...defaults, ...meta.subMetas[id]?.userData, isUuid: true, ...measured },
  });
  const wrap = type === 'sprite-frame' ? 'clamp-to-edge' : 'repeat';
  const sampling = {
    wrapModeS: wrap,
    wrapModeT: wrap,
    minfilter: 'linear',
    magfilter: 'linear',
    mipfilter: 'none',
    anisotropy: 0,
  };
  const subMetas: Meta['subMetas'] = {};
  if (type !== 'raw') {
    subMetas[TEXTURE] = sub(TEXTURE, 'texture', 'texture', sampling, {
      visible: false,
      imageUuidOrDatabaseUri: meta.uuid,
    });
  }
  if (type === 'sprite-frame') {
    const trimType = meta.subMetas[SPRITE_FRAME]?.userData.trimType ?? 'auto';
    const borders = { borderTop: 0, borderBottom: 0, borderLeft: 0, borderRight: 0 };
    const defaults = {
      trimType,
      trimThreshold: 1,
      rotated: false,
      ...borders,
      packable: true,
      pixelsToUnit: 100,
    };
    const whole = { offsetX: 0, offsetY: 0, trimX: 0, trimY: 0, width, height };
    const box = trimType === 'custom' ? {} : { ...whole, ...(png && trimType === 'auto' && visibleBox(png)) };
    const measured = {
      ...box,
      rawWidth: width,
      rawHeight: height,
      imageUuidOrDatabaseUri: `${meta.uuid}@${TEXTURE}`,
    };
    const pivot = { pivotX: 0.5, pivotY: 0.5, meshType: 0, atlasUuid: '' };
    subMetas[SPRITE_FRAME] = sub(
      SPRITE_FRAME,
      'sprite-frame',
      'spriteFrame',
      { ...defaults, ...pivot },
      measured,
    );
  }
  const userData = {
    fixAlphaTransparencyArtifacts: false,
    ...meta.userData,
    type,
    redirect: `${meta.uuid}@${TEXTURE}`,
  };
  return {
    ...meta,
    files: ['.json', extname(file)],
    subMetas,
    userData: { ...userData, hasAlpha: Boolean(png && 'alpha' in png && png.alpha) },
  };
}

/** The meta after a successful import. Throws when the file cannot be imported. */
export function importedMeta(file: string, given: Meta): Meta {
  const { name } = parse(file);
  const fresh = newMeta(given.importer, name, given.uuid);
  const defaults = given.importer === 'auto-atlas' ? kindNamed(given.importer)?.userData?.('') : {};
  const userData = { ...defaults, ...given.userData, ...fresh.userData };
  const meta = {
    ...fresh,
    ...given,
    imported: true,
    files: given.importer === 'animation-clip' ? ['.bin'] : given.files?.length ? given.files : fresh.files,
    userData,
  };
  if (given.importer === 'json') JSON.parse(readFileSync(file, 'utf8').trim());
  if (given.importer === 'sprite-atlas' && isPlainSheet(file)) return sheetMeta(file, meta);
  return given.importer === 'image' ? imageMeta(file, meta) : meta;
}
