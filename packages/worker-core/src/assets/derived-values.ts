import { Refusal } from '@cocos-mcp/contract';
import type { Asset, JsonObject } from '@cocos-mcp/project-model';
import { splitOf } from './model-clips';

const ANY = /./;
const SAMPLER = 'wrapMode[ST]|(min|mag|mip)filter|anisotropy';

/**
 * For importers that have no table of settings: the stored values that they read. They work out the others at each
 * import, and so does every importer that is not here, for all we know.
 */
const READ_BY_IMPORTER = new Map<string, RegExp>(
  Object.entries({
    'auto-atlas': ANY,
    'erp-texture-cube': new RegExp(`^(${SAMPLER}|faceSize|mipBakeMode)$`),
    fbx: ANY,
    gltf: ANY,
    'gltf-embeded-image': /^fixAlphaTransparencyArtifacts$/,
    json: /^json5$/,
    'label-atlas': /^(itemWidth|itemHeight|startChar)$/,
    prefab: /^persistent$/,
    'render-texture': new RegExp(`^(${SAMPLER}|width|height)$`),
    scene: /^asyncLoadAssets$/,
    'texture-cube': ANY,
  }),
);

/** Whether a value that is set in the asset's meta outlasts the next import. `isListed`: its importer has a table. */
export function outlastsImport(asset: Asset, name: string, isListed: boolean): boolean {
  if (asset.importer === 'gltf-animation') return splitOf(asset) !== undefined;
  if (asset.parent?.importer === 'sprite-atlas') return /^(border|packable)/.test(name);
  return isListed || READ_BY_IMPORTER.get(asset.importer)?.test(name) === true;
}

const BORDERS = [
  { sides: ['borderLeft', 'borderRight'], trimmed: 'width', raw: 'rawWidth' },
  { sides: ['borderTop', 'borderBottom'], trimmed: 'height', raw: 'rawHeight' },
];

function frameOf(asset: Asset): JsonObject | undefined {
  return [asset, ...asset.subAssets].find(
    ({ importer, parent }) => importer === 'sprite-frame' && parent?.importer === 'image',
  )?.userData;
}

/** Each import cuts a frame's borders down to its size. `measured` is the image that replaces the asset's, if any. */
export function checkBorders(asset: Asset, values: JsonObject, measured: Asset = asset): void {
  const stored = frameOf(asset);
  const keepsTrim = measured === asset && !('trimType' in values || 'trimThreshold' in values);
  for (const { sides, trimmed, raw } of BORDERS) {
    const size = Number(frameOf(measured)?.[keepsTrim ? trimmed : raw]);
    const total = sides.reduce((sum, side) => sum + Number(values[side] ?? stored?.[side] ?? 0), 0);
    if (sides.some((side) => side in values) && total > size) {
      throw new Refusal(
        'INVALID_VALUE',
        `${sides.join(' and ')} add up to ${total}, and the import would cut them to the frame's ${trimmed}, ${size}.`,
      );
    }
  }
}
