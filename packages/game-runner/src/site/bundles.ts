import type { JsonObject, Project } from '@cocos-mcp/project-model';
import { bundlesIn, isUnder, withSubAssets } from '@cocos-mcp/project-model/assets';
import { isCode, isFolder, isScene } from '@cocos-mcp/project-model/kinds';
import { loadPath } from '@cocos-mcp/project-model/references';

/** By name: the folder of each of the project's bundles. `main` has none. */
export function bundleFolders({ assets }: Project): Map<string, string | undefined> {
  const named = [...bundlesIn(assets)].map(([name, { url }]) => [name, url] as const);
  return new Map([...named, ['main', undefined]]);
}

/** A bundle's `config.json`, in the form of a debug build. `binary` are the uuids whose data is no JSON. */
export function bundleConfig(
  { assets }: Project,
  name: string,
  folder: string | undefined,
  binary: string[],
): JsonObject {
  const files = [...assets.all(), ...assets.linked()].filter(
    (asset) => !isFolder(asset) && !isCode(asset.url) && (folder === undefined || isUnder(asset.url, folder)),
  );
  const scenes = files.filter(isScene);
  const members = folder === undefined ? [] : files.filter((asset) => !isScene(asset)).flatMap(withSubAssets);
  const paths = members.map((asset) => [
    asset.uuid,
    [loadPath(asset, String(folder)), asset.type, ...(asset.parent ? [1] : [])],
  ]);
  return {
    name,
    debug: true,
    importBase: 'import',
    nativeBase: 'native',
    deps: [],
    redirect: [],
    packs: {},
    versions: {},
    uuids: [...new Set([...[...scenes, ...members].map(({ uuid }) => uuid), ...binary])],
    paths: Object.fromEntries(paths),
    scenes: Object.fromEntries(scenes.map(({ url, uuid }) => [url, uuid])),
    extensionMap: { '.cconb': binary },
  };
}
