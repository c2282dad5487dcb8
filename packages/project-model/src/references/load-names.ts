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

type Use = Passed & { text: string };
type Name = [name: string, counts: (use: Use) => boolean];

/** Any other function may be the game's own way to load. */
const TAKES_OTHER_NAMES =
  /^(find|getChild.*|(get|add|remove)Component.*|ccclass|menu|on|once|off|emit|log|warn|error|(get|set|remove)Item)$/;

function mayLoad({ text, callee = '' }: Use): boolean {
  return text.includes('/') || !TAKES_OTHER_NAMES.test(callee);
}

function startsPath({ text, open, callee = '' }: Use): boolean {
  return text.endsWith('/') || (open === true && (text.includes('/') || /load/i.test(callee)));
}

function startsPathOrFolder(use: Use): boolean {
  return startsPath(use) || /dir/i.test(use.callee ?? '');
}

function startsScene({ open = false, callee = '' }: Use): boolean {
  return open && /scene/i.test(callee);
}

export function* namesOf(project: ProjectParts, asset: Asset): Generator<Name> {
  const place = bundlePlaceOf(project.assets, asset.url, isFolder(asset));
  if (isScene(asset)) {
    const { name } = posix.parse(asset.url);
    for (const each of sceneNamesOf(asset.url)) yield [each, mayLoad];
    for (let end = 1; end < name.length; end++) yield [name.slice(0, end), startsScene];
  }
  if (kindOf(asset) === typescript) {
    for (const { name } of project.classes.inScript(asset.url)) {
      yield [name, ({ callee = '' }) => /Component|ClassByName/.test(callee)];
    }
  } else if (place?.path === '') {
    yield [place.bundle, ({ callee = '' }) => /bundle/i.test(callee)];
  } else if (place && !isFolder(asset)) {
    const { path } = place;
    const folder = asset.url.slice(0, -`/${path}${posix.extname(asset.url)}`.length);
    for (const part of withSubAssets(asset)) yield [loadPath(part, folder), mayLoad];
    for (let end = 1; end < path.length; end++) {
      yield [
        path.slice(0, end),
        path[end] === '/' || path[end - 1] === '/' ? startsPathOrFolder : startsPath,
      ];
    }
  }
}
