import { posix } from 'node:path';
import { attempt, ModelError, type Project } from '@cocos-mcp/project-model';
import { bundleNameOf, bundlePlaceOf, isUnder } from '@cocos-mcp/project-model/assets';
import { holdsSavedData, isCode, isFolder, isScene, kindOfFile } from '@cocos-mcp/project-model/kinds';
import {
  type BlindSpot,
  fileAssetOf,
  type ScriptLoad,
  scriptLoads,
} from '@cocos-mcp/project-model/references';
import { blindSpotsOf, causesOf } from './blind-spots';
import { assetsOf, type Entry } from './entries';

/** What a move does to the things that go by path and not by uuid. */
export function moveEffects(project: Project, moved: readonly Entry[], from: string, to: string): string[] {
  // A move keeps uuids, so another file that cannot be opened is no reason to refuse it.
  const effects = attempt(() => effectsOf(project, moved, from, to));
  const unread =
    effects instanceof ModelError
      ? [effects.message]
      : causesOf(blindSpotsOf(project).filter((spot) => mayNamePaths(project, spot)));
  return [
    ...(effects instanceof ModelError ? [] : effects),
    ...unread.map((cause) => `References by path were not checked. ${cause}`),
  ];
}

function mayNamePaths({ assets, files }: Project, { url }: BlindSpot): boolean {
  const path = assets.fileAt(url);
  if (path !== undefined && files.info(path)?.size === 0) return false;
  return !holdsSavedData({ url });
}

function effectsOf(project: Project, moved: readonly Entry[], from: string, to: string): string[] {
  const placeOf = (url: string): string => (isUnder(url, from) ? to + url.slice(from.length) : url);
  const assets = assetsOf(moved);
  const effects = scriptLoads(project, assets).flatMap((load) => {
    const outcome = loadOutcome(project, load, from, placeOf(load.asset.url));
    return outcome
      ? `${placeOf(load.script)}:${load.line} loads ${JSON.stringify(load.text)}${load.open ? '+…' : ''}: ${outcome}.`
      : [];
  });
  for (const asset of assets) {
    const links = [
      ...project.references.usersOf(asset).map(({ url }) => [url, asset.url] as const),
      ...project.references
        .dependencies(asset)
        .assets.map((used) => [asset.url, fileAssetOf(used).url] as const),
    ];
    for (const [user, used] of links) {
      const [verb, kinds] = isCode(user)
        ? ['imports', importKinds(project, user, used)]
        : ['names', kindOfFile(user).refersByPath ? [pathBetween] : []];
      for (const spell of kinds) {
        const path = spell(placeOf(user), placeOf(used));
        if (path === spell(user, used)) continue;
        effects.push(
          `${placeOf(user)} ${verb} ${posix.basename(used)} by path, which becomes ${JSON.stringify(path.replace(/\.ts$/, ''))}.`,
        );
      }
    }
  }
  return [...new Set(effects)];
}

type Spelling = (user: string, used: string) => string;

/** The ways in which a script imports a file: by url, or by a path from itself. */
function importKinds({ scripts }: Project, script: string, used: string): Spelling[] {
  return scripts.specifiers(script).flatMap((specifier) => {
    const spell: Spelling = specifier.startsWith('db://') ? (_user, url) => url : pathBetween;
    return scripts.resolve(specifier, script) === used || specifier === spell(script, used) ? spell : [];
  });
}

function pathBetween(user: string, used: string): string {
  const path = posix.relative(posix.dirname(user.slice(4)), used.slice(4));
  return path.startsWith('../') ? path : `./${path}`;
}

function loadOutcome(
  project: Project,
  { asset, text }: ScriptLoad,
  from: string,
  url: string,
): string | undefined {
  if (isCode(url)) return undefined;
  const { name } = posix.parse(url);
  if (isScene(asset) && text === posix.parse(asset.url).name) {
    return name === text ? undefined : `the scene becomes ${JSON.stringify(name)}`;
  }
  if (isFolder(asset)) {
    const bundle = bundleNameOf({ ...asset, url });
    return bundle === text ? undefined : `the bundle becomes ${JSON.stringify(bundle)}`;
  }
  const before = bundlePlaceOf(project.assets, asset.url);
  const bundleStays = bundlePlaceOf(project.assets, from, true)?.path;
  // A bundle that moves as a whole keeps its paths, but `resources` works only in its own place.
  if (!bundleStays && before?.bundle !== 'resources') return undefined;
  const after = bundlePlaceOf(project.assets, url);
  if (!after) return `${posix.basename(url)} leaves the bundle ${before?.bundle}, so no path loads it`;
  if (after.bundle === before?.bundle && after.path === before.path) return undefined;
  return `the path becomes ${JSON.stringify(after.path)}${after.bundle === before?.bundle ? '' : ` in the bundle ${after.bundle}`}`;
}
