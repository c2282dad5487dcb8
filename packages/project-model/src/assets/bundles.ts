import { posix } from 'node:path';
import { isFolder as isFolderAsset, RESOURCES_URL } from '../kinds/folder';
import type { Asset } from '../kinds/kind';
import type { AssetIndex } from './asset-index';

interface BundlePlace {
  bundle: string;
  /** What `bundle.load` takes: from the bundle's folder, without the extension. Empty for the folder itself. */
  path: string;
}

export function bundleNameOf(folder: Asset): string | undefined {
  const { isBundle, bundleName } = folder.userData;
  if (folder.url === RESOURCES_URL) return 'resources';
  return isBundle === true ? String(bundleName || posix.basename(folder.url)) : undefined;
}

/** By name: the folder of each of the project's bundles. `main` has none. */
export function bundlesIn(assets: AssetIndex): Map<string, Asset> {
  const folders = [...assets.all(), ...assets.linked()].filter(isFolderAsset);
  return new Map(
    folders.flatMap((folder) => {
      const name = bundleNameOf(folder);
      return name === undefined ? [] : [[name, folder] as const];
    }),
  );
}

/** Where a url is, or would be, in an asset bundle such as `resources`. */
export function bundlePlaceOf(
  assets: AssetIndex,
  url: string,
  isFolder: boolean = false,
): BundlePlace | undefined {
  const stem = isFolder ? url : url.slice(0, url.length - posix.extname(url).length);
  for (let folder = url; folder.split('/').length > 3; folder = folder.slice(0, folder.lastIndexOf('/'))) {
    const asset = assets.byUrl(folder);
    const bundle = folder === RESOURCES_URL ? 'resources' : asset && bundleNameOf(asset);
    if (bundle) return { bundle, path: stem.slice(folder.length + 1) };
  }
  return undefined;
}
