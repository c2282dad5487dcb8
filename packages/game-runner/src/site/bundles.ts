import { posix } from 'node:path';
import type { JsonObject, Project } from '@cocos-mcp/project-model';
import { bundleNameOf, isUnder, withSubAssets } from '@cocos-mcp/project-model/assets';
import { type Asset, isCode, isFolder, isScene, kindOf } from '@cocos-mcp/project-model/kinds';
import { fileAssetOf } from '@cocos-mcp/project-model/references';

/** What `bundle.load` takes for an asset in the bundle's folder: no extension, and a sub-asset's name after it. */
function loadPath(asset: Asset, folder: string): string {
  const { url } = fileAssetOf(asset);
  const stem = url.slice(folder.length + 1, url.length - posix.extname(url).length);
  const part = asset.url.slice(url.length);
  // A model names its parts like files.
  return stem + (kindOf(fileAssetOf(asset)).type === 'cc.Asset' ? part.replace(/\.\w+$/, '') : part);
}

/** By name: the folder of each of the project's bundles. `main` has none. */
export function bundleFolders({ assets }: Project): Map<string, string | undefined> {
  const named = [...assets.all(), ...assets.linked()].flatMap((asset) => {
    const name = isFolder(asset) ? bundleNameOf(asset) : undefined;
    return name === undefined ? [] : [[name, asset.url] as const];
  });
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
