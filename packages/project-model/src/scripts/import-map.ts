// The aliases that scripts may import by. Creator takes them from the import map, and not from `tsconfig.json`.
import { dirname, join, resolve } from 'node:path';
import type { AssetIndex } from '../assets/asset-index';
import { parseJsonText } from '../documents/json-text';
import type { FileSource } from '../files/source';
import { isJsonObject, type Json, type JsonObject, jsonAt } from '../json';

interface Alias {
  prefix: string;
  /** A url, a package, or an absolute path outside the assets. */
  target: string;
  /** The start of the urls of the scripts that it holds for. */
  scope: string;
}

/** The narrowest scope first, and in it the longest prefix. */
export type ImportMap = Alias[];

/** Its path in the project. */
export function importMapFile(projectSettings: JsonObject): string | undefined {
  return /^project:\/\/(.+)/.exec(String(jsonAt(projectSettings, 'script', 'importMap')))?.[1];
}

export function readImportMap(files: FileSource, assets: AssetIndex, projectSettings: JsonObject): ImportMap {
  const name = importMapFile(projectSettings);
  if (name === undefined) return [];
  const map = parseJsonText(files.text(join(files.root, name), name) ?? '{}', name);
  const placeOf = (target: string): string => {
    if (!target.startsWith('.')) return target;
    const path = resolve(files.root, dirname(name), target);
    return (assets.urlAt(path) ?? path) + (target.endsWith('/') ? '/' : '');
  };
  const scopes: [string, Json | undefined][] = [
    ['', jsonAt(map, 'imports')],
    ...entriesOf(jsonAt(map, 'scopes')),
  ];
  return scopes
    .flatMap(([scope, imports]) =>
      entriesOf(imports).map(([prefix, target]) => ({
        prefix,
        target: placeOf(String(target)),
        scope: placeOf(scope),
      })),
    )
    .sort((a, b) => b.scope.length - a.scope.length || b.prefix.length - a.prefix.length);
}

function entriesOf(value: Json | undefined): [string, Json | undefined][] {
  return Object.entries(isJsonObject(value) ? value : {});
}

export function withoutAlias(map: ImportMap, specifier: string, importer: string): string {
  const alias = map.find(
    ({ prefix, scope }) =>
      importer.startsWith(scope) &&
      (prefix.endsWith('/') ? specifier.startsWith(prefix) : specifier === prefix),
  );
  return alias ? alias.target + specifier.slice(alias.prefix.length) : specifier;
}
