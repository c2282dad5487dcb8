import { join, sep } from 'node:path';
import { attempt, ModelError } from '../errors';
import type { FileSource, FolderEntry } from '../files/source';
import type { Mount } from './mounts';
import { foldName, isHiddenFrom } from './paths';
import type { IndexProblem } from './types';

export const META = '.meta';

/** A folder's visible entries, matched with their metas. */
interface Listing {
  items: (FolderEntry & { hasMeta: boolean })[];
  /** Those that are folders or links. */
  inner: FolderEntry[];
  /** Names that have no meta, each with that of a meta that differs from it only in case. */
  bare: [name: string, twin?: string][];
  /** Names that have only a meta. */
  orphans: string[];
}

export interface AssetFolder extends Listing {
  url: string;
  path: string;
  origin: Mount['origin'];
}

export interface Walk {
  folders: AssetFolder[];
  /** Links, and what could not be listed. */
  problems: IndexProblem[];
}

/** A source gives the same array for as long as a folder stays the same. */
const listings = new WeakMap<readonly FolderEntry[], Listing>();

function listingOf(entries: readonly FolderEntry[]): Listing {
  const known = listings.get(entries);
  if (known) return known;
  const metas = new Set<string>();
  const visible: FolderEntry[] = [];
  for (const entry of entries) {
    if (entry.name.startsWith('.')) continue;
    if (entry.name.endsWith(META) && entry.kind !== 'folder') metas.add(entry.name.slice(0, -META.length));
    else visible.push(entry);
  }
  const items = visible.map(({ name, kind }) => ({ name, kind, hasMeta: metas.delete(name) }));
  const folded = new Map([...metas].map((name) => [foldName(name), name]));
  const bare = items.flatMap(({ name, hasMeta }): Listing['bare'] =>
    hasMeta ? [] : [[name, folded.get(foldName(name))]],
  );
  for (const [, twin] of bare) if (twin !== undefined) metas.delete(twin);
  const listing = { items, inner: visible.filter(({ kind }) => kind !== 'file'), bare, orphans: [...metas] };
  listings.set(entries, listing);
  return listing;
}

/** Every folder of the mounts, and of what is linked into them. Reads no meta. */
export function walkMounts(files: FileSource, mounts: readonly Mount[]): Walk {
  const walk: Walk = { folders: [], problems: [] };
  const entered = mounts.map(({ realPath }) => realPath);
  const report = (kind: IndexProblem['kind'], url: string, path: string, message: string): number =>
    walk.problems.push({ kind, url, path, message });

  const follow = (url: string, path: string): void => {
    const info = files.info(path);
    const real = `${files.realPath(path)}${sep}`;
    if (!info) report('unreadable', url, path, `${url} is a symbolic link that leads nowhere.`);
    else if (mounts.some(({ realPath }) => `${realPath}${sep}`.startsWith(real)))
      report('unreadable', url, path, `${url} is a symbolic link to a folder that holds it.`);
    else if (!info.isFolder && isHiddenFrom(files, real))
      report('unreadable', url, path, `${url} is a symbolic link to a hidden file.`);
    else {
      report('symlink', url, path, `${url} is a symbolic link, so it is read only for references.`);
      if (!info.isFolder || entered.some((folder) => real.startsWith(folder + sep))) return;
      entered.push(real.slice(0, -1));
      list(url, path, 'linked');
    }
  };
  const list = (url: string, path: string, origin: Mount['origin']): void => {
    const entries = files.entries(path) ?? [];
    if (entries.length === 0 && isSubmodule(files, path))
      report('unreadable', url, path, `${url} is a Git submodule that is not checked out.`);
    const listing = listingOf(entries);
    walk.folders.push({ url, path, origin, ...listing });
    for (const { name, kind } of listing.inner) visit(`${url}/${name}`, path + sep + name, kind, origin);
  };
  const visit = (url: string, path: string, kind: FolderEntry['kind'], origin: Mount['origin']): void => {
    const error = attempt(() => (kind === 'link' ? follow(url, path) : list(url, path, origin)));
    if (error instanceof ModelError)
      report(
        'unreadable',
        url,
        path,
        error.message.replace(path, () => url),
      );
  };
  for (const { url, path, origin } of mounts) visit(url, path, 'folder', origin);
  return walk;
}

/** The project may be anywhere in its repository. */
function isSubmodule(files: FileSource, path: string): boolean {
  for (let folder = files.root, last = ''; folder !== last; [last, folder] = [folder, join(folder, '..')]) {
    const declared =
      files.text(join(folder, '.gitmodules'))?.matchAll(/^\s*path\s*=\s*"?(.*?)"?\s*$/gm) ?? [];
    if ([...declared].some(([, name = '']) => join(folder, name) === path)) return true;
  }
  return false;
}
