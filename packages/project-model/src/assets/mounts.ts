import { join, resolve, sep } from 'node:path';
import { parseJsonText } from '../documents/json-text';
import { attempt, ModelError } from '../errors';
import type { FileSource } from '../files/source';
import { jsonAt } from '../json';
import type { Asset } from '../kinds/kind';
import { ASSETS_URL, isHiddenFrom } from './paths';
import type { IndexProblem } from './types';

/** A folder that the asset database shows as `db://name`. */
export interface Mount {
  url: string;
  path: string;
  realPath: string;
  origin: Exclude<Asset['origin'], 'builtin'>;
}

export function projectMount(files: FileSource): Mount {
  const path = join(files.root, 'assets');
  return { url: ASSETS_URL, path, realPath: files.realPath(path) ?? path, origin: 'project' };
}

/** The asset folders that the project's extensions contribute, and what keeps others from being known. */
export function extensionMounts(files: FileSource): { mounts: Mount[]; problems: IndexProblem[] } {
  const [mounts, problems]: [Mount[], IndexProblem[]] = [[], []];
  const read = (url: string, work: (path: string) => void): void => {
    const path = join(files.root, url);
    const error = attempt(() => work(path));
    if (error instanceof ModelError) problems.push({ kind: 'unreadable', url, path, message: error.message });
  };
  read('extensions', (folder) => {
    for (const { name } of files.entries(folder) ?? [])
      read(`extensions/${name}`, (path) => mounts.push(...mountOf(files, path, name)));
  });
  return { mounts, problems };
}

function mountOf(files: FileSource, folder: string, name: string): Mount[] {
  const file = `extensions/${name}/package.json`;
  const manifest = parseJsonText(files.text(join(folder, 'package.json'), file) ?? '{}', file);
  const mounted = jsonAt(manifest, 'contributions', 'asset-db', 'mount', 'path');
  if (typeof mounted !== 'string') return [];
  const path = resolve(folder, mounted);
  const realPath = files.realPath(path);
  const url = `db://${jsonAt(manifest, 'name') ?? name}`;
  if (realPath === undefined || url === ASSETS_URL) return [];
  const isInside = (outer: string): boolean =>
    `${realPath}${sep}`.startsWith(`${files.realPath(outer)}${sep}`);
  const origin = isInside(files.root) ? 'extension' : isInside(folder) && 'linked';
  // Any file of a mount can be read, and keys are kept beside a manifest or in hidden folders.
  const holdsManifest = `${files.realPath(folder)}${sep}`.startsWith(realPath + sep);
  if (origin && !holdsManifest && !(origin === 'extension' && isHiddenFrom(files, realPath)))
    return [{ url, path, realPath, origin }];
  throw new ModelError(
    'UNREADABLE_FILE',
    `${file} mounts a folder that is outside the project, is hidden or holds the extension, so it is not read.`,
  );
}
