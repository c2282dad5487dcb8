import { posix } from 'node:path';
import { urlFrom } from '../assets/paths';
import type { Json } from '../json';
import type { Inspection } from '../kinds/faults';
import type { Asset } from '../kinds/kind';
import { kindOf } from '../kinds/registry';
import { fileAssetOf } from '../references/reference-graph';
import type { Project } from './project';

/** What a kind gets to see of an asset and its surroundings. */
export function inspectionOf({ files, assets, references }: Project, asset: Asset): Inspection {
  const file = fileAssetOf(asset);
  const { name, ext } = posix.parse(file.url);
  return {
    asset,
    name,
    extension: ext.toLowerCase(),
    text: ({ path = '', url } = file) => new TextDecoder().decode(files.requireBytes(path, url)),
    beside: (path, { url } = file) => references.namedBy(url, path),
    packed: () => references.packedIn(asset),
    byUuid: (uuid) => assets.byUuid(uuid),
    usersOf: (used) => references.usersOf(used).map(({ url }) => url),
    hasBeside: (path, { url } = file) =>
      (references.namedBy(url, path) ?? assets.sourceAt(urlFrom(url, path))) !== undefined,
  };
}

/** An asset as the engine loads it, made from today's files. Nothing when only Creator can import it. */
export function importAsset(project: Project, asset: Asset): Json | undefined {
  return fileAssetOf(asset).path === undefined
    ? undefined
    : kindOf(asset).import?.(inspectionOf(project, asset));
}
