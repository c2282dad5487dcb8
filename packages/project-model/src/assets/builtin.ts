import table from '../../data/builtin-assets.json';
import type { JsonObject } from '../json';
import type { Asset } from '../kinds/kind';
import { assetOfMeta, withSubAssets } from './metas';

interface StoredAsset {
  /** A file's uuid, or what follows the `@` for a sub-asset. */
  id: string;
  importer: string;
  size?: number[];
  subAssets?: Record<string, StoredAsset>;
}

function metaOf({ id, importer, size, subAssets = {} }: StoredAsset): JsonObject {
  const [width, height] = size ?? [];
  const userData = size ? { width, height, rawWidth: width, rawHeight: height } : {};
  const subMetas = Object.entries(subAssets).map(([name, sub]) => [sub.id, { ...metaOf(sub), name }]);
  return { uuid: id, importer, userData, subMetas: Object.fromEntries(subMetas) };
}

const assets = Object.entries<StoredAsset>(table).map(([name, stored]) =>
  assetOfMeta(metaOf(stored), { url: `db://internal/${name}`, origin: 'builtin' }),
);

const byReference = new Map(
  assets.flatMap(withSubAssets).flatMap((asset): [string, Asset][] => [
    [asset.uuid, asset],
    [asset.url, asset],
  ]),
);

/** The engine's own assets, without sub-assets. */
export function builtinAssets(): readonly Asset[] {
  return assets;
}

/** By url or uuid. */
export function builtinAsset(reference: string): Asset | undefined {
  return byReference.get(reference);
}
