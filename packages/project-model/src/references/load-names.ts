// The names by which a running game can ask for an asset.
import { posix } from 'node:path';
import { bundlePlaceOf } from '../assets/bundles';
import { withSubAssets } from '../assets/metas';
import { isScene, sceneNamesOf } from '../kinds/document';
import { isFolder } from '../kinds/folder';
import type { Asset } from '../kinds/kind';
import { kindOf } from '../kinds/registry';
import { typescript } from '../kinds/script';
import type { Passed } from '../scripts/value-flow';
import { loadPath } from './load-paths';
import type { ProjectParts } from './reference-graph';

/** A text in a script, or one that `isSaved` as data. The name of its property then stands for the `callee`. */
type Use = Passed & { text: string; isSaved?: boolean };
export type Name = [name: string, counts: (use: Use) => boolean];

/** Any other function may be the game's own way to load. */
const LOADS_NOTHING = /^(find|getChild.*|ccclass|menu|log|warn|error)$/;
/** Their first argument is the name of an event, a key or a class. */
const STARTS_WITH_OTHER_NAME = /^(on|once|off|emit|(get|set|remove)Item|(get|add|remove)Component.*)$/;

/** What the engine's own loaders take. */
const ENGINE_LOADS: Record<string, 'scene' | 'path' | 'bundle'> = {
  'director.loadScene': 'scene',
  'director.preloadScene': 'scene',
  'assetManager.loadBundle': 'bundle',
  'assetManager.getBundle': 'bundle',
  'resources.load': 'path',
  'resources.loadDir': 'path',
  'resources.preload': 'path',
};

function mayBe(what: (typeof ENGINE_LOADS)[string], { text, owner, callee = '', position }: Use): boolean {
  const taken = ENGINE_LOADS[`${owner}.${callee}`];
  if (taken) return taken === what;
  return (
    text.includes('/') || !(LOADS_NOTHING.test(callee) || (!position && STARTS_WITH_OTHER_NAME.test(callee)))
  );
}

function startsPath({ text, open, callee = '' }: Use): boolean {
  return text.endsWith('/') || (open === true && (text.includes('/') || /load/i.test(callee)));
}

function startsPathOrFolder(use: Use): boolean {
  return startsPath(use) || /dir|folder/i.test(use.callee ?? '');
}

/** `'Stage' + n` is likely `Stage2` wherever it goes, unless it is shown. */
function startsNumbered(name: string, { text, open, isTail, holder }: Use): boolean {
  return open === true && !isTail && holder !== '.string' && /^\d+$/.test(name.slice(text.length));
}

function* startsOf(name: string, what: 'scene' | 'path'): Generator<Name> {
  for (let end = 1; end < name.length; end++) {
    const isFolder = name[end] === '/' || name[end - 1] === '/';
    const starts = what === 'scene' ? startsScene : isFolder ? startsPathOrFolder : startsPath;
    yield [name.slice(0, end), (use) => mayBe(what, use) && (starts(use) || startsNumbered(name, use))];
  }
}

function startsScene({ open = false, callee = '' }: Use): boolean {
  return open && /scene/i.test(callee);
}

export function* namesOf(project: ProjectParts, asset: Asset): Generator<Name> {
  const place = bundlePlaceOf(project.assets, asset.url, isFolder(asset));
  if (isScene(asset)) {
    for (const name of sceneNamesOf(asset.url)) yield [name, (use) => mayBe('scene', use)];
    yield* startsOf(posix.parse(asset.url).name, 'scene');
  }
  if (kindOf(asset) === typescript) {
    for (const { name } of project.classes.inScript(asset.url))
      yield [name, ({ callee = '', isSaved }) => isSaved || /Component|ClassByName/.test(callee)];
  } else if (place?.path === '') {
    yield [place.bundle, (use) => mayBe('bundle', use)];
  } else if (place && !isFolder(asset)) {
    const folder = asset.url.slice(0, -`/${place.path}${posix.extname(asset.url)}`.length);
    for (const part of withSubAssets(asset)) yield [loadPath(part, folder), (use) => mayBe('path', use)];
    yield* startsOf(place.path, 'path');
  }
}
