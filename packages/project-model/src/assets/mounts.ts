import { readFileSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { parseJsonText } from '../documents/json-text';
import { type Json, jsonAt } from '../json';
import { ASSETS_URL, entriesOf, realPathOf } from './paths';

/** A folder that the asset database shows as `db://name`. */
export interface Mount {
  url: string;
  path: string;
  realPath: string;
  origin: 'project' | 'extension';
}

export function projectMount(root: string): Mount {
  const path = join(root, 'assets');
  return { url: ASSETS_URL, path, realPath: realPathOf(path) ?? path, origin: 'project' };
}

/** The asset folders that the project's extensions contribute. */
export function extensionMounts(root: string): Mount[] {
  return entriesOf(join(root, 'extensions')).flatMap((entry): Mount[] => {
    const folder = join(root, 'extensions', entry.name);
    const manifest = manifestOf(folder);
    const mounted = jsonAt(manifest, 'contributions', 'asset-db', 'mount', 'path');
    if (typeof mounted !== 'string') return [];
    const path = resolve(folder, mounted);
    const realPath = realPathOf(path);
    const url = `db://${jsonAt(manifest, 'name') ?? entry.name}`;
    const inside = realPath && `${realPath}${sep}`.startsWith(`${realPathOf(root)}${sep}`);
    return inside && url !== ASSETS_URL ? [{ url, path, realPath, origin: 'extension' }] : [];
  });
}

/** Creator does not load an extension whose manifest is missing or broken. */
function manifestOf(folder: string): Json | undefined {
  try {
    return parseJsonText(readFileSync(join(folder, 'package.json'), 'utf8'), folder);
  } catch {
    return undefined;
  }
}
