import { posix } from 'node:path';
import { bundlePlaceOf } from '../assets/bundles';
import type { Asset } from '../assets/types';
import type { Project } from '../project/project';
import type { ScriptString } from '../scripts/module';

/** A string in a script by which the game may load an asset while it runs. */
export interface ScriptLoad extends ScriptString {
  script: string;
  asset: Asset;
}

const LOADS = /load|open|show|play|res|get|spawn|create/i;

/** The names by which scripts can ask for an asset, and the test that a string has to pass for each. */
function namesOf(project: Project, asset: Asset): [string, (string: ScriptString) => boolean][] {
  const isFolder = asset.importer === 'directory';
  const place = bundlePlaceOf(project.assets, asset.url, isFolder);
  const names: ReturnType<typeof namesOf> = [];
  const mayLoad = ({ text, callee }: ScriptString): boolean =>
    text.includes('/') ||
    callee === undefined ||
    (LOADS.test(callee) && !/^getChild|^getComponent/.test(callee));
  if (asset.importer === 'scene') names.push([posix.parse(asset.url).name, mayLoad]);
  if (asset.importer === 'typescript') {
    const byName = ({ callee = '' }: ScriptString): boolean => /Component|ClassByName/.test(callee);
    for (const { name } of project.classes.inScript(asset.url)) names.push([name, byName]);
  } else if (place?.path === '') {
    names.push([place.bundle, ({ callee = '' }) => /bundle/i.test(callee)]);
  } else if (place && !isFolder) {
    for (const { url } of [asset, ...asset.subAssets])
      names.push([place.path + url.slice(asset.url.length), mayLoad]);
    for (let end = 1; end < place.path.length; end++) {
      const start = place.path.slice(0, end);
      const wholeFolder = place.path[end] === '/' || start.endsWith('/');
      names.push([
        start,
        ({ open, callee = '' }) =>
          (open === true && (start.includes('/') || /load/i.test(callee))) ||
          (wholeFolder && /dir/i.test(callee)),
      ]);
    }
  }
  return names;
}

/** The strings that name one of these assets: a bundle path or its start, a scene's name, a class's name. */
export function scriptLoads(project: Project, assets: readonly Asset[]): ScriptLoad[] {
  const wanted = assets.flatMap((asset) =>
    namesOf(project, asset).map(([name, test]) => ({ asset, name, test })),
  );
  if (wanted.length === 0) return [];
  const strings = new Map<string, (ScriptString & { script: string })[]>(
    wanted.map(({ name }) => [name, []]),
  );
  for (const script of project.scripts.urls()) {
    for (const string of project.scripts.module(script)?.strings ?? [])
      strings.get(string.text)?.push({ ...string, script });
  }
  return wanted.flatMap(({ asset, name, test }) =>
    (strings.get(name) ?? []).flatMap((string) =>
      string.script !== asset.url && test(string) ? { ...string, asset } : [],
    ),
  );
}
