// How many bytes things take in a release build. The figures are fitted to public builds of Creator 3.8.
import { join } from 'node:path';
import { attempt, ModelError } from '../errors';
import type { FileSource } from '../files/source';
import { jsonAt } from '../json';
import { pictureSize } from '../kinds/image-meta';
import type { Asset } from '../kinds/kind';
import { kindOf } from '../kinds/registry';
import type { Project } from '../project/project';
import { groupOf } from './build-options';
import type { Built } from './needs';

const KB = 1000;
/** A node or component of a scene or prefab. */
const OBJECT = 70;
/** An asset's line in its bundle's index. */
const ENTRY = 50;
/** Of the source, after the compiler and the minifier. */
const SCRIPT_SHARE = 0.62;
/** Of the JSON of a clip or another saved object, after the builder has compiled it. */
const DATA_SHARE = 0.2;
/** Of an image, after PNG, JPEG or WebP compression. This one is a guess. */
const LOSSY_SHARE = 0.3;
/** By the first that fits a built-in effect's url, or what one of the project includes. */
const EFFECTS: [RegExp, number][] = [
  [/^db:.*(standard|advanced\/)/, 1050 * KB],
  [/^db:.*(dcc|toon|terrain)/, 570 * KB],
  [/surfaces\//, 220 * KB],
  [/legacy\//, 60 * KB],
  [/^/, 20 * KB],
];
/** The engine's code, and with `internal` its own assets. */
const MODULES: [RegExp, code: number, internal?: number][] = [
  [/^base$/, 1700 * KB, 130 * KB],
  [/^3d$/, 150 * KB, 500 * KB],
  [/^particle$/, 120 * KB, 200 * KB],
  [/^custom-pipeline$/, 0, 50 * KB],
  [/^spine/, 350 * KB],
  [/^dragon-bones$/, 170 * KB],
  [/^tiled-map$/, 50 * KB],
  [/^physics-2d-box2d/, 270 * KB],
  [/^physics-cannon$/, 300 * KB],
  [/^physics-(ammo|physx)$/, 1500 * KB],
];
/** On the web, Spine has a copy for browsers without WebAssembly. A mini game has its adapter and its first screen. */
const EXTRA = { webSpine: 500 * KB, miniGame: 250 * KB };

export function moduleBytes(module: string, platform: string): { code: number; internal: number } {
  const [, code = 0, internal = 0] = MODULES.find(([pattern]) => pattern.test(module)) ?? [];
  const isMini = groupOf(platform) === 'miniGame';
  const extra = isMini ? module === 'base' && EXTRA.miniGame : module.startsWith('spine') && EXTRA.webSpine;
  return { code: code + Number(extra), internal };
}

function folderBytes(files: FileSource, path: string): number {
  const entries = files.entries(path)?.filter(({ kind }) => kind !== 'link');
  const inside = entries?.reduce((sum, { name }) => sum + folderBytes(files, join(path, name)), 0);
  return inside ?? files.info(path)?.size ?? 0;
}

/** What the project adds beside its bundles: its build template, and its splash screen's images, in Base64. */
export function startUpBytes({ files, root, settings }: Project, platform: string): number {
  const splash = ['logo', 'background'].flatMap((part) => {
    const { type, image } = Object(jsonAt(settings.stored('builder'), 'splash-setting', part));
    return type === 'custom' && /^project:\/\/(?!.*\.\.)/.test(image)
      ? join(root, image.slice('project://'.length))
      : [];
  });
  const templates = ['common', platform].map((name) => join(root, 'build-templates', name));
  return [...splash, ...templates].reduce(
    (sum, path) => sum + folderBytes(files, path) * (splash.includes(path) ? 4 / 3 : 1),
    0,
  );
}

export function fileBytes({ files }: Project, { path }: Asset): number {
  return (path && files.info(path)?.size) || 0;
}

export function scriptBytes(project: Project, script: Asset): number {
  return fileBytes(project, script) * (script.userData.isPlugin ? 1 : SCRIPT_SHARE);
}

function bitsPerPixel(format: string): number | undefined {
  const [, across, down] = /^astc_(\d+)x(\d+)/.exec(format) ?? [];
  if (across) return 128 / Number(across) / Number(down);
  if (!/^(etc|pvrtc)/.test(format)) return undefined;
  // `_a` keeps alpha in a second image.
  return (format.includes('2bits') ? 2 : 4) * (/_a$|^etc2_rgba/.test(format) ? 2 : 1);
}

/** With a preset, a build has the image once in each of its formats. `holder` is the image, or its auto atlas. */
export function imageBytes(project: Project, image: Asset, holder: Asset, platform: string): number {
  const bytes = fileBytes(project, image);
  const { compressSettings } = holder.userData;
  const id = jsonAt(compressSettings, 'useCompressTexture') && jsonAt(compressSettings, 'presetId');
  const presets = jsonAt(project.settings.stored('builder'), 'textureCompressConfig', 'userPreset');
  const group = groupOf(platform);
  const formats = Object.keys(
    jsonAt(presets, String(id), 'options', group === 'native' ? platform : group) ?? {},
  );
  if (formats.length === 0) return bytes;
  const size = attempt(() => pictureSize(project.files.requireBytes(String(image.path)), image.url));
  const pixels = size instanceof ModelError ? 0 : size.width * size.height;
  const sizes = formats.map((format) => (pixels * (bitsPerPixel(format) ?? 0)) / 8 || bytes * LOSSY_SHARE);
  return sizes.reduce((sum, each) => sum + each);
}

export function assetBytes(project: Project, asset: Asset, built: Built, platform: string): number {
  const { tree, data, native } = built;
  if (tree) return ENTRY + tree.root.objects().length * OBJECT;
  if (asset.type === 'cc.EffectAsset') {
    const text = asset.path ? (project.files.text(asset.path)?.match(/#include.*/g) ?? []).join() : asset.url;
    return EFFECTS.find(([pattern]) => pattern.test(text))?.[1] ?? 0;
  }
  const compiled = data === undefined ? 0 : Buffer.byteLength(JSON.stringify(data));
  const own =
    ENTRY +
    compiled * (kindOf(asset).format === 'serialized' || asset.type === 'cc.AnimationClip' ? DATA_SHARE : 1) +
    (native?.length ?? 0);
  if (asset.parent) return own;
  if (asset.type === 'cc.ImageAsset') return own + imageBytes(project, asset, asset, platform);
  return own + (data === undefined || jsonAt(data, '_native') ? fileBytes(project, asset) : 0);
}
