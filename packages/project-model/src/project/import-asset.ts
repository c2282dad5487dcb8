import { posix } from 'node:path';
import type { Json } from '../json';
import type { Asset } from '../kinds/kind';
import { kindOf } from '../kinds/registry';
import { fileAssetOf } from '../references/reference-graph';
import type { Project } from './project';

/** An asset as the engine loads it, made from today's files. Nothing when only Creator can import it. */
export function importAsset({ files, references }: Project, asset: Asset): Json | undefined {
  const file = fileAssetOf(asset);
  if (file.path === undefined) return undefined;
  const { name, ext } = posix.parse(file.url);
  return kindOf(asset).import?.({
    asset,
    name,
    extension: ext.toLowerCase(),
    text: ({ path = '', url } = file) => new TextDecoder().decode(files.requireBytes(path, url)),
    beside: (path, { url } = file) => references.namedBy(url, path),
    packed: () => references.packedIn(asset),
  });
}
