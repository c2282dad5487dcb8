import { posix } from 'node:path';
import { bundleNameOf, bundlePlaceOf } from '../assets/bundles';
import { attempt } from '../errors';
import { jsonAt } from '../json';
import { isFolder } from '../kinds/folder';
import type { Problem } from '../problem';
import type { AssetInput } from './rule';

/** Bundles that Creator's builder cannot make as they are set. */
export function bundleFolders({
  project: { assets, settings },
  asset,
}: AssetInput): Problem<'broken_asset'>[] {
  const name = isFolder(asset) ? bundleNameOf(asset) : undefined;
  if (name === undefined) return [];
  const id = String(asset.userData.bundleConfigID || 'default');
  const config = attempt(() => jsonAt(settings.stored('builder'), 'bundleConfig', 'custom', id));
  const around = bundlePlaceOf(assets, posix.dirname(asset.url), true)?.bundle;
  const twin = assets
    .all()
    .find((other) => isFolder(other) && other.url !== asset.url && bundleNameOf(other) === name);
  const faults = [
    id !== 'default' &&
      !config && {
        message: `The project has no bundle configuration ${JSON.stringify(id)}.`,
        cure: 'Set bundleConfigID to "default", or to one in settings/v2/packages/builder.json.',
        warning: true as const,
      },
    around && {
      message: `This bundle is inside the bundle ${around}, and bundles cannot nest.`,
      cure: 'Move it out, or switch isBundle off.',
    },
    twin && {
      message: `${twin.url} is the bundle ${name} too.`,
      cure: 'Give one of them another bundleName.',
    },
  ];
  return faults.flatMap((fault) => (fault ? { kind: 'broken_asset', ...fault } : []));
}
