import { posix } from 'node:path';
import { readPicture, withImageParts } from './image-meta';
import { requireLoadable } from './json-assets';
import { type Meta, newMeta } from './metas';

const EXTENSIONS: Record<string, string> = {
  'animation-clip': 'anim',
  'animation-graph': 'animgraph',
  'animation-graph-variant': 'animgraphvari',
  'animation-mask': 'animask',
  'audio-clip': 'mp3 ogg wav aac m4a pcm',
  'auto-atlas': 'pac',
  'bitmap-font': 'fnt',
  buffer: 'bin',
  dragonbones: 'dbbin',
  effect: 'effect',
  'effect-header': 'chunk',
  fbx: 'fbx',
  gltf: 'gltf glb',
  image: 'png jpg jpeg webp bmp tga psd tif tiff hdr exr',
  javascript: 'js cjs mjs',
  json: 'json',
  'label-atlas': 'labelatlas',
  material: 'mtl',
  'physics-material': 'pmtl',
  prefab: 'prefab',
  'render-texture': 'rt',
  scene: 'scene',
  'spine-data': 'skel',
  'sprite-atlas': 'plist',
  terrain: 'terrain',
  text: 'txt md csv xml yaml yml html htm css ini conf tsx',
  'tiled-map': 'tmx',
  'ttf-font': 'ttf',
  typescript: 'ts',
  'video-clip': 'mp4',
};

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([importer, list]) =>
    list.split(' ').map((name) => [`.${name}`, importer]),
  ),
);

/** Importers whose meta holds things that only Creator can work out. */
const EDITOR_ONLY = new Set(
  'auto-atlas bitmap-font fbx gltf label-atlas particle render-texture spine-data sprite-atlas'.split(' '),
);
const KEEPS_SOURCE = new Set('* audio-clip buffer image tiled-map video-clip'.split(' '));
const READABLE_IMAGE = /\.(png|jpe?g|webp|bmp)$/i;

export function extensionOf(url: string): string {
  return posix.extname(url).toLowerCase();
}

export function importerByName(url: string): string {
  return BY_EXTENSION.get(extensionOf(url)) ?? '*';
}

function importerOf(url: string, content: Uint8Array): string {
  const importer = importerByName(url);
  if (url.endsWith('.d.ts')) return 'text';
  if (importer !== 'json' && importer !== 'sprite-atlas') return importer;
  const text = new TextDecoder().decode(content);
  if (importer === 'sprite-atlas') return text.includes('maxParticles') ? 'particle' : importer;
  if (/"skeleton"\s*:/.test(text) && /"bones"\s*:/.test(text)) return 'spine-data';
  if (/"armature"\s*:/.test(text)) return 'dragonbones';
  return /"SubTexture"\s*:/.test(text) ? 'dragonbones-atlas' : importer;
}

/**
 * The meta for a new file, or for a folder when `content` is null. An image becomes a sprite frame, which
 * serves as a texture too. `imported` is false where Creator has to finish the job.
 */
export function importedMeta(url: string, content: Uint8Array | null, uuid?: string): Meta {
  const { name, ext } = posix.parse(url);
  if (content) requireLoadable(url, extensionOf(url), content);
  const importer = content ? importerOf(url, content) : 'directory';
  const meta = newMeta(importer, name, uuid);
  if (EDITOR_ONLY.has(importer) || (importer === 'image' && !READABLE_IMAGE.test(url))) {
    return { ...meta, imported: false, files: [] };
  }
  if (KEEPS_SOURCE.has(importer) && ext) meta.files = ['.json', ext.toLowerCase()].sort();
  if (importer === 'ttf-font') meta.files.push(name + ext);
  if (importer === 'audio-clip') meta.userData = { downloadMode: 0 };
  if (importer === 'image') meta.userData = { type: 'sprite-frame', fixAlphaTransparencyArtifacts: false };
  if (url === 'db://assets/resources' && !content) {
    meta.userData = { isBundle: true, bundleConfigID: 'default', bundleName: 'resources', priority: 8 };
  }
  return content ? reimportedMeta(url, meta, content) : meta;
}

/** A meta brought in line with its file's content and its own settings. */
export function reimportedMeta(url: string, meta: Meta, content: Uint8Array): Meta {
  if (meta.importer !== 'image' || !READABLE_IMAGE.test(url)) return meta;
  return withImageParts(meta, readPicture(content, url), posix.parse(url).name);
}
