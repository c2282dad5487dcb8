import { join, posix } from 'node:path';
import type { WebBuild } from '@cocos-mcp/game-runner';
import { jsonAt, type Project } from '@cocos-mcp/project-model';
import { listOf } from '@cocos-mcp/project-model/documents';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import { sumOf } from '../lists';
import type { BundleContents, Contents } from './contents';

const PLACES = new Map([
  ['subpackages', 'subpackage'],
  ['remote', 'remote'],
] as const);

/** A pack's bytes are its own, as the assets in it share their tables. */
export function builtContents({ assets }: Project, build: WebBuild): Contents {
  const sizes = build
    .names()
    .map((name) => [name, build.files.info(join(build.folder, name))?.size ?? 0] as const);
  const bytesOf = (files: typeof sizes): number => sumOf(files.map(([, bytes]) => bytes));
  const bundles = build.bundles().map((folder): BundleContents => {
    const files = sizes.filter(([name]) => name.startsWith(`${folder}/`));
    const { own, elsewhere } = build.entriesOf(folder);
    const items = new Map<Asset | string, number>(
      [...own.keys()].flatMap((uuid) => assets.byUuid(uuid) ?? []).map((asset) => [asset, 0]),
    );
    const code = files.filter(([name]) => posix.dirname(name) === folder && name.endsWith('.js'));
    for (const [name, bytes] of files) {
      const uuid = /\/(?:import|native)\/..\/([\w@-]+)/.exec(name)?.[1];
      const item = uuid && (assets.byUuid(uuid) ?? name);
      if (item) items.set(item, (items.get(item) ?? 0) + bytes);
    }
    const borrowed = [...elsewhere].flatMap(([uuid, from]) => {
      const asset = assets.byUuid(uuid);
      return asset ? [[asset, from] as const] : [];
    });
    return {
      name: posix.basename(folder),
      place: PLACES.get(posix.dirname(folder) as 'remote') ?? 'local',
      bytes: bytesOf(files),
      scripts: bytesOf(code),
      items,
      borrowed: new Map(borrowed),
    };
  });
  // The engine's WebAssembly may be a subpackage too.
  const game = build.json('game.json');
  const roots = listOf(jsonAt(game, 'subpackages') ?? jsonAt(game, 'subPackages')).map((each) =>
    jsonAt(each, 'root'),
  );
  const later = ['remote', 'subpackages', ...roots].map((root) => posix.join('.', String(root), '/'));
  return {
    platform: build.platform,
    bytes: bytesOf(sizes),
    mainPackage: bytesOf(sizes.filter(([name]) => !later.some((root) => name.startsWith(root)))),
    bundles,
  };
}
