import { posix } from 'node:path';
import { bundlePlaceOf } from '../assets/bundles';
import { withSubAssets } from '../assets/metas';
import { attempt, ModelError } from '../errors';
import { isScene } from '../kinds/document';
import { isFolder } from '../kinds/folder';
import type { Asset } from '../kinds/kind';
import { kindOf } from '../kinds/registry';
import { typescript } from '../kinds/script';
import { append } from '../maps';
import type { ScriptString } from '../scripts/literals';
import type { ScriptSources } from '../scripts/sources';
import { loadPath } from './load-paths';
import type { ProjectParts } from './reference-graph';

/** A string in a script by which the game may load an asset while it runs. */
export interface ScriptLoad extends ScriptString {
  script: string;
  asset: Asset;
}

type Spelt = Omit<ScriptLoad, 'asset'>;

const LOADS = /load|open|show|play|res|get|spawn|create/i;

type Name = [name: string, counts: (string: ScriptString) => boolean];

function mayLoad({ text, callee }: ScriptString): boolean {
  if (text.includes('/') || callee === undefined) return true;
  return LOADS.test(callee) && !/^getChild|^getComponent/.test(callee);
}

function startsPath({ text, open, callee = '' }: ScriptString): boolean {
  return text.endsWith('/') || (open === true && (text.includes('/') || /load/i.test(callee)));
}

function startsPathOrFolder(string: ScriptString): boolean {
  return startsPath(string) || /dir/i.test(string.callee ?? '');
}

/** The names by which scripts can ask for an asset. */
function* namesOf(project: ProjectParts, asset: Asset): Generator<Name> {
  const place = bundlePlaceOf(project.assets, asset.url, isFolder(asset));
  const scene = isScene(asset) ? posix.parse(asset.url).name : '';
  if (scene) yield [scene, mayLoad];
  for (let end = 1; end < scene.length; end++)
    yield [scene.slice(0, end), ({ open = false, callee = '' }) => open && /scene/i.test(callee)];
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

/** A script that cannot be read is one of the reference graph's blind spots. */
function stringsOf(scripts: ScriptSources, url: string): ScriptString[] {
  const literals = attempt(() => scripts.literals(url));
  return literals instanceof ModelError ? [] : literals.strings;
}

function stringsByText({ scripts }: ProjectParts, among?: Spelt[]): Map<string, Spelt[]> {
  const byText = new Map<string, Spelt[]>();
  const all =
    among ??
    scripts.urls().flatMap((script) => stringsOf(scripts, script).map((each) => ({ ...each, script })));
  for (const string of all) append(byText, string.text, string);
  return byText;
}

/** The strings that name one of these assets: a bundle path or its start, a scene's name, a class's name. */
export function scriptLoads(project: ProjectParts, assets: readonly Asset[], among?: Spelt[]): ScriptLoad[] {
  const loads: ScriptLoad[] = [];
  let strings: ReturnType<typeof stringsByText> | undefined;
  for (const asset of assets) {
    for (const [name, counts] of namesOf(project, asset)) {
      strings ??= stringsByText(project, among);
      for (const string of strings.get(name) ?? []) {
        if (string.script !== asset.url && counts(string)) loads.push({ ...string, asset });
      }
    }
  }
  return loads;
}
