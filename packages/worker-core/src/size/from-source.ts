import type { Project } from '@cocos-mcp/project-model';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import {
  assetBytes,
  imageBytes,
  moduleBytes,
  type Placement,
  scriptBytes,
  startUpBytes,
} from '@cocos-mcp/project-model/size';
import { sumOf } from '../lists';
import { activeModules } from '../settings/modules';
import type { BundleContents, Contents } from './contents';

export function estimatedContents(project: Project, placement: Placement, platform: string): Contents {
  const pages = new Map<Asset, number>();
  for (const [atlas, frames] of placement.packed)
    for (const frame of frames) pages.set(frame, imageBytes(project, frame.parent as Asset, atlas, platform));
  const bytesOf = (asset: Asset): number =>
    assetBytes(project, asset, placement.built(asset), platform) + (pages.get(asset) ?? 0);
  const bundles = placement.bundles.map(({ name, place, assets, borrowed, ...bundle }): BundleContents => {
    const items = new Map([...assets.keys()].map((asset) => [asset, bytesOf(asset)]));
    const scripts = sumOf(bundle.scripts.map((script) => scriptBytes(project, script)));
    const lenders = new Map([...borrowed].map(([asset, { from }]) => [asset, from.name]));
    return { name, place, bytes: scripts + sumOf(items.values()), scripts, items, borrowed: lenders };
  });
  const modules = activeModules(project.settings.stored('engine')).map((name) => moduleBytes(name, platform));
  const first = ['start-scene', 'main'].flatMap(
    (name) => bundles.find((bundle) => bundle.name === name) ?? [],
  );
  bundles.push({
    name: 'internal',
    place: first[0]?.place ?? 'local',
    bytes: sumOf(modules.map(({ internal }) => internal)),
    scripts: 0,
    items: new Map(),
    borrowed: new Map(),
  });
  const engine = sumOf([startUpBytes(project, platform), ...modules.map(({ code }) => code)]);
  // A mini game may not download code, so a remote bundle leaves its scripts behind.
  const early = bundles.map(
    ({ place, bytes, scripts }) => ({ local: bytes, remote: scripts, subpackage: 0 })[place],
  );
  return {
    platform,
    bytes: engine + sumOf(bundles.map(({ bytes }) => bytes)),
    mainPackage: engine + sumOf(early),
    bundles,
  };
}
