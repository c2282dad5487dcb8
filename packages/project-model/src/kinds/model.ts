import { unescape as percentDecoded } from 'node:querystring';
import { parseJsonText } from '../documents/json-text';
import { ModelError } from '../errors';
import { jsonAt } from '../json';
import { missingBeside, NO_WEB_PAGE } from './faults';
import { texture } from './image';
import { type Asset, type Kind, plainKind } from './kind';
import { imageNamesIn, mentionsInJson, mentionsOfFiles, spellingsOf } from './mentions';
import { CLIP_IMPORTER, splitOf, splitValues, withSplitValues } from './model-clips';
import { withModelParts } from './model-meta';
import { parseContent } from './saved';

const MODEL: Partial<Kind> = {
  needsCreator: true,
  signature: NO_WEB_PAGE,
  imageNames: imageNamesIn,
  keeps: () => true,
  reimport: (meta, content, url) =>
    withModelParts(meta, content, url, [
      modelClip,
      modelImage,
      modelMaterial,
      modelMesh,
      modelPrefab,
      modelSkeleton,
      texture,
    ]),
};

export function isModel(asset: Asset | undefined): boolean {
  return asset?.importer === fbx.importer || asset?.importer === glb.importer;
}

const FBX_FOOTER = Buffer.from('f85a8c6adef5d97eece90ce3758f290b', 'hex');

/** For a binary FBX. Each record at the top starts with where it ends, and zeros follow the last. */
function endsInRecord(file: Buffer): boolean {
  let at = 27;
  while (at + 4 <= file.length) {
    const end = file.readUInt32LE(at);
    if (end <= at) return false;
    at = end;
  }
  return true;
}

export const fbx: Kind = {
  ...plainKind('fbx', 'cc.Asset', '2.3.14'),
  ...MODEL,
  extensions: '.fbx',
  // Not every exporter writes the footer.
  isCutShort: (head, tail, whole) =>
    head.includes('Kaydara FBX Binary  \0\x1a\0') && !tail.includes(FBX_FOOTER) && endsInRecord(whole()),
  recognises: ({ fileType, text = '' }) => fileType === 'fbx' || /^; FBX \d/.test(text),
};

export const glb: Kind = {
  ...plainKind('gltf', 'cc.Asset', '2.3.14'),
  ...MODEL,
  extensions: '.glb',
  isCutShort: (head, _tail, _whole, size) =>
    head.indexOf('glTF') === 0 && size < (size < 12 ? 12 : head.readUInt32LE(8)),
  recognises: ({ fileType, json }) => fileType === 'glb' || jsonAt(json, 'asset', 'version') === '2.0',
};

export const gltf: Kind = {
  ...glb,
  extensions: '.gltf',
  validate(content, name) {
    if (jsonAt(parseContent(content, name), 'asset', 'version') === undefined)
      throw new ModelError('UNREADABLE_FILE', `${name} is no glTF: it has no asset.version.`);
  },
  imageNames: undefined,
  faults({ asset, text, hasBeside }) {
    parseJsonText(text(), asset.url);
    return [...text().matchAll(/"uri"\s*:\s*"(?!\w+:)([^"]+)"/g)].flatMap(([, uri = '']) =>
      spellingsOf(uri).some((path) => hasBeside(path))
        ? []
        : { ...missingBeside(percentDecoded(uri)), warning: uri.endsWith('.bin') ? undefined : true },
    );
  },
  mentions: mentionsOfFiles,
  refersByPath: true,
};

export const modelClip: Kind = {
  ...plainKind(CLIP_IMPORTER[0], 'cc.AnimationClip', CLIP_IMPORTER[1]),
  settings: {
    // Default, Normal, Loop, PingPong, Reverse, LoopReverse, PingPongReverse
    wrapMode: [2, [0, 1, 2, 22, 36, 38, 54]],
    speed: [1],
    sample: [30, { min: 1, max: 1000 }],
  },
  keeps: (_name, asset) => splitOf(asset) !== undefined,
  settingsElsewhere: { read: splitValues, write: withSplitValues },
};
export const modelImage: Kind = {
  ...plainKind('gltf-embeded-image', 'cc.ImageAsset', '1.0.3'),
  keeps: (name) => name === 'fixAlphaTransparencyArtifacts',
};
export const modelMaterial = plainKind('gltf-material', 'cc.Material', '1.0.14');
export const modelMesh = plainKind('gltf-mesh', 'cc.Mesh', '1.1.1');
export const modelPrefab = plainKind('gltf-scene', 'cc.Prefab', '1.0.14');
export const modelSkeleton = plainKind('gltf-skeleton', 'cc.Skeleton', '1.0.1');

// Parts that were taken out of a model.
const EXTRACTED: Partial<Kind> = { format: 'serialized', mentions: mentionsInJson, needsCreator: true };
export const extractedClip: Kind = {
  ...plainKind('instantiation-animation', 'cc.AnimationClip'),
  ...EXTRACTED,
  extensions: '.animation',
};
export const extractedMaterial: Kind = {
  ...plainKind('instantiation-material', 'cc.Material'),
  ...EXTRACTED,
  extensions: '.material',
};
export const extractedMesh = plainKind('instantiation-mesh', 'cc.Mesh');
export const extractedSkeleton = plainKind('instantiation-skeleton', 'cc.Skeleton');
