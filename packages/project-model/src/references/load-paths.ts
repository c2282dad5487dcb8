import { posix } from 'node:path';
import type { Asset } from '../kinds/kind';
import { kindOf } from '../kinds/registry';
import { fileAssetOf } from './reference-graph';

/** What `bundle.load` takes for an asset in the bundle's folder: no extension, and a sub-asset's name after it. */
export function loadPath(asset: Asset, folder: string): string {
  const { url } = fileAssetOf(asset);
  const stem = url.slice(folder.length + 1, url.length - posix.extname(url).length);
  const part = asset.url.slice(url.length);
  // A model names its parts like files.
  return stem + (kindOf(fileAssetOf(asset)).type === 'cc.Asset' ? part.replace(/\.\w+$/, '') : part);
}
