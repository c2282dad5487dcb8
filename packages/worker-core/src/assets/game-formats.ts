import { isUtf8 } from 'node:buffer';
import { isJsonObject, type Json, jsonAt, listOf } from '@cocos-mcp/project-model';

/** As `file-type` names them. Not `mp1`, which it also takes UTF-16 text for. */
const BINARY_FORMATS = new Set(
  [
    'png apng jpg webp bmp gif psd tif ktx avif',
    'mp3 ogg oga opus wav aac m4a flac mp4 m4v mov webm',
    'ttf otf ttc woff woff2 glb fbx',
  ].flatMap((names) => names.split(' ')),
);

/** How the binary formats that `file-type` does not know start, in hexadecimal. */
const SIGNATURES = {
  hdr: /^233f(52414449414e4345|52474245)/,
  exr: /^762f3101/,
  tga: /^..0[01]0[1239ab].{26}(08|0f|10|18|20)/,
  astc: /^13aba15c/,
  pkm: /^504b4d20/,
  pvr: /^50565203/,
  dragonBones: /^44424454/,
  // A hash, and then the version as text.
  spine: /^(.{16}|1c.{54})0[4-f]3[2-4]2e3\d2e/,
};

const BITMAP_FONT_LINE = /^(info|common|page|chars?|kernings?)\s+\w+=/;
const ATLAS_HEADER = /^.+\.(png|jpe?g|webp)\n\s*(size|format|filter):/i;

function hasSignature(bytes: Buffer): boolean {
  const start = bytes.toString('hex', 0, 48);
  return Object.values(SIGNATURES).some((signature) => signature.test(start));
}

function parsed(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isGameJson(json: Json): boolean {
  const has = (...keys: string[]): boolean => keys.every((key) => typeof jsonAt(json, key) === 'object');
  const formats = {
    gltf: jsonAt(json, 'asset', 'version') === '2.0',
    spine: has('skeleton', 'bones'),
    dragonBones: has('armature') || has('SubTexture'),
    spriteSheet: has('frames', 'meta'),
    tiled: has('layers', 'tilesets'),
    cocos: String(jsonAt(listOf(json)[0] ?? json, '__type__')).startsWith('cc.'),
  };
  return Object.values(formats).includes(true);
}

/** Not every plist is an atlas or a particle system: iOS keeps service keys in them. */
async function isGameXml(text: string): Promise<boolean> {
  const { XMLParser, XMLValidator } = await import('fast-xml-parser');
  if (XMLValidator.validate(text) !== true) return false;
  const xml: Json = new XMLParser({ ignoreAttributes: false, processEntities: false }).parse(text);
  const keys = listOf(jsonAt(xml, 'plist', 'dict', 'key'));
  return (
    (keys.includes('frames') && keys.includes('metadata')) ||
    keys.includes('maxParticles') ||
    ['map', 'tileset'].some((root) => jsonAt(xml, root, '@_tilewidth') !== undefined) ||
    isJsonObject(jsonAt(xml, 'font', 'chars'))
  );
}

async function isGameText(text: string): Promise<boolean> {
  if (text.startsWith('<')) return isGameXml(text);
  const json = parsed(text);
  if (json !== undefined) return isGameJson(json);
  return (
    text.split(/\n\s*/).every((line) => BITMAP_FONT_LINE.test(line)) ||
    ATLAS_HEADER.test(text) ||
    /^; FBX \d/.test(text) ||
    /^\s*CC(Effect|Program\s+\S+)\s*%\{/.test(text.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, ''))
  );
}

function textOf(bytes: Buffer): string {
  return bytes.toString().replaceAll('\r\n', '\n').trim();
}

/** Whether the content is an image, sound, video, font, model or another format of games. A name proves nothing. */
export async function isGameFormat(bytes: Buffer): Promise<boolean> {
  // Text comes first, as a password can start with the two letters that mark a bitmap.
  if (isUtf8(bytes) && !bytes.includes(0)) return isGameText(textOf(bytes));
  const { fileTypeFromBuffer } = await import('file-type/core');
  return BINARY_FORMATS.has((await fileTypeFromBuffer(bytes))?.ext ?? '') || hasSignature(bytes);
}

/** A glTF's buffer has no signature, so its model has to vouch for it. */
export function isBufferOf(gltf: Buffer, name: string, size: number): boolean {
  return listOf(jsonAt(parsed(textOf(gltf)), 'buffers')).some(
    (buffer) =>
      [name, encodeURI(name)].includes(String(jsonAt(buffer, 'uri'))) &&
      jsonAt(buffer, 'byteLength') === size,
  );
}
