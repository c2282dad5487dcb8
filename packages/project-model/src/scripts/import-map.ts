// The aliases that scripts may import by. Creator takes them from the import map, and not from `tsconfig.json`.
import { dirname, join, resolve } from 'node:path';
import type { AssetIndex } from '../assets/asset-index';
import { parseJsonText } from '../documents/json-text';
import type { FileSource } from '../files/source';
import { isJsonObject, type JsonObject, jsonAt } from '../json';

/** A target is a url, a package, or an absolute path outside the assets. The longest prefix is first. */
export type ImportMap = [prefix: string, target: string][];

/** Its path in the project. */
export function importMapFile(projectSettings: JsonObject): string | undefined {
  return /^project:\/\/(.+)/.exec(String(jsonAt(projectSettings, 'script', 'importMap')))?.[1];
}

export function readImportMap(files: FileSource, assets: AssetIndex, projectSettings: JsonObject): ImportMap {
  const name = importMapFile(projectSettings);
  if (name === undefined) return [];
  const imports = jsonAt(parseJsonText(files.text(join(files.root, name), name) ?? '{}', name), 'imports');
  const placeOf = (target: string): string => {
    if (!target.startsWith('.')) return target;
    const path = resolve(files.root, dirname(name), target);
    return (assets.urlAt(path) ?? path) + (target.endsWith('/') ? '/' : '');
  };
  return Object.entries(isJsonObject(imports) ? imports : {})
    .map(([prefix, target]): [string, string] => [prefix, placeOf(String(target))])
    .sort(([a], [b]) => b.length - a.length);
}

export function withoutAlias(map: ImportMap, specifier: string): string {
  const [prefix = '', target] =
    map.find(([name]) => (name.endsWith('/') ? specifier.startsWith(name) : specifier === name)) ?? [];
  return target === undefined ? specifier : target + specifier.slice(prefix.length);
}
