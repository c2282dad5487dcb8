import { didYouMean, Refusal } from '@cocos-mcp/contract';
import {
  type Asset,
  isJsonObject,
  type Json,
  type JsonObject,
  type Meta,
  withJsonAt,
} from '@cocos-mcp/project-model';
import { outlastsImport } from './derived-values';
import { splitValues, withSplitValues } from './model-clips';

/** A setting's default, which also gives its type, and the values or the range that it takes. */
type Setting = [
  fallback: boolean | number | string,
  allowed?: readonly (string | number)[] | { min: number; max: number },
];

const WRAP: Setting = ['clamp-to-edge', ['repeat', 'clamp-to-edge', 'mirrored-repeat']];
const FILTER: Setting = ['linear', ['nearest', 'linear']];
const PIXELS: Setting = [0, { min: 0, max: 16384 }];

const SETTINGS: Record<string, Record<string, Setting>> = {
  image: {
    type: ['texture', ['sprite-frame', 'texture', 'normal map', 'texture cube', 'raw']],
    flipVertical: [false],
    fixAlphaTransparencyArtifacts: [false],
  },
  texture: {
    wrapModeS: WRAP,
    wrapModeT: WRAP,
    minfilter: FILTER,
    magfilter: FILTER,
    mipfilter: ['none', ['none', 'nearest', 'linear']],
    anisotropy: [0, { min: 0, max: 16 }],
  },
  'sprite-frame': {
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
  directory: {
    isBundle: [false],
    bundleName: [''],
    priority: [1, { min: 1, max: 20 }],
    bundleConfigID: ['default'],
  },
  'gltf-animation': {
    // Default, Normal, Loop, PingPong, Reverse, LoopReverse, PingPongReverse
    wrapMode: [2, [0, 1, 2, 22, 36, 38, 54]],
    speed: [1],
    sample: [30, { min: 1, max: 1000 }],
  },
  'audio-clip': { downloadMode: [0, [0, 1]] },
  javascript: {
    isPlugin: [false],
    loadPluginInWeb: [true],
    loadPluginInNative: [true],
    loadPluginInEditor: [false],
  },
};

/** Written by importers, not chosen by people. */
const DERIVED = /^_|uuid|^(redirect|syncNodeName|name|moduleId)$/i;

/** An importer that has no table here offers the plain values that its meta holds. */
function settingsOf(importer: string, userData: JsonObject): Map<string, Setting> {
  const listed = Object.hasOwn(SETTINGS, importer) ? SETTINGS[importer] : undefined;
  if (listed) return new Map(Object.entries(listed));
  const stored = Object.entries(userData).filter(
    ([name, value]) => typeof value !== 'object' && !DERIVED.test(name),
  );
  return new Map(stored.map(([name, value]) => [name, [value as Setting[0]]]));
}

/** An image stands for its texture and sprite frame too, whose settings have names of their own. */
function partsOf(asset: Asset): Asset[] {
  return asset.importer === 'image'
    ? [asset, ...asset.subAssets.filter(({ importer }) => importer in SETTINGS)]
    : [asset];
}

/** Current values by name. With `all`, also those that are at their default. */
export function importerValues(asset: Asset, all: boolean = false): JsonObject {
  const values: JsonObject = {};
  const inSplit = splitValues(asset);
  for (const { importer, userData } of partsOf(asset)) {
    for (const [name, [fallback]] of settingsOf(importer, userData)) {
      const value = inSplit[name] ?? userData[name] ?? fallback;
      const isAlwaysShown = name === 'type' || name in inSplit || !(importer in SETTINGS);
      if (all || value !== fallback || isAlwaysShown) values[name] = value;
    }
  }
  return values;
}

export function checkImporterValues(asset: Asset, values: JsonObject): void {
  const type = values.type ?? asset.userData.type;
  const imageParts = {
    'sprite-frame': ['texture', 'sprite-frame'],
    texture: ['texture'],
    'normal map': ['texture'],
  }[String(type)];
  const importers = [asset.importer, ...((asset.importer === 'image' && imageParts) || [])];
  const known = new Map(importers.flatMap((importer) => [...settingsOf(importer, asset.userData)]));
  const lasting = [...known.keys()].filter((name) => outlastsImport(asset, name, asset.importer in SETTINGS));
  const takes = `It takes: ${lasting.join(', ') || 'nothing'}.`;
  for (const [name, value] of Object.entries(values)) {
    const setting = known.get(name);
    if (!setting) {
      const needsFrame = asset.importer === 'image' && name in (SETTINGS['sprite-frame'] ?? {});
      throw new Refusal(
        'UNKNOWN_PROPERTY',
        `${asset.url} has no setting ${JSON.stringify(name)}.${needsFrame ? '' : didYouMean(name, lasting)}`,
        needsFrame ? 'Set type to "sprite-frame" as well.' : takes,
      );
    }
    if (!lasting.includes(name)) {
      throw new Refusal(
        'UNKNOWN_PROPERTY',
        `${name} of ${asset.url} is the importer's own value, and the next import would replace it.`,
        `${takes} For the rest, change the file that it is imported from.`,
      );
    }
    const expected = expectation(setting, value);
    if (expected)
      throw new Refusal('INVALID_VALUE', `${name} takes ${expected}, not ${JSON.stringify(value)}.`);
  }
}

function expectation([fallback, allowed]: Setting, value: Json | undefined): string | undefined {
  if (allowed && 'min' in allowed) {
    const fits = typeof value === 'number' && value >= allowed.min && value <= allowed.max;
    return fits ? undefined : `a number from ${allowed.min} to ${allowed.max}`;
  }
  if (allowed) return allowed.includes(value as string) ? undefined : `one of ${allowed.join(', ')}`;
  return typeof value === typeof fallback ? undefined : `a ${typeof fallback}`;
}

/** The meta of an asset's file, with each value in the part that it belongs to, if that part exists yet. */
export function withImporterValues(meta: Meta, asset: Asset, values: JsonObject): Meta {
  let changed = withSplitValues(meta, asset, values);
  for (const part of partsOf(asset)) {
    const place = part.uuid
      .split('@')
      .slice(1)
      .flatMap((id) => ['subMetas', id]);
    for (const name of settingsOf(part.importer, part.userData).keys()) {
      const value = values[name];
      if (value !== undefined) changed = withJsonAt(changed, [...place, 'userData', name], value);
    }
  }
  return isJsonObject(changed) ? (changed as Meta) : meta;
}
