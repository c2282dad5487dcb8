import { join, posix, relative, sep } from 'node:path';
import { ModelError } from '../errors';
import type { FileSource, FolderEntry } from '../files/source';

export const ASSETS_URL = 'db://assets';

function outside(url: string, reason: string): ModelError {
  const below = /^(?:\.?\/)?assets((?:\/[^./][^/:]*)+)$/.exec(url.replaceAll('\\', '/'))?.[1];
  return new ModelError(
    'PATH_OUTSIDE_PROJECT',
    `${JSON.stringify(url)} ${reason}.`,
    below
      ? `Use its url: ${ASSETS_URL}${below}`
      : 'Use a url such as db://assets/folder/name.ext, with forward slashes.',
  );
}

/** Windows drops trailing dots and spaces, and reads a colon as a drive or a stream. */
function leavesFolder(name: string): boolean {
  return /^[. ]*$|[\\:\0]/.test(name);
}

/** For a real path. The folders that hold the project itself do not count, nor that of pnpm's packages. */
export function isHiddenFrom(files: FileSource, path: string): boolean {
  const names = relative(files.realPath(files.root) ?? files.root, path).split(sep);
  return names.some((name) => name.startsWith('.') && name !== '..' && name !== '.pnpm');
}

/** Creator skips such names, and they are where `.env` and `.git` keep secrets and hooks. */
export function isHidden(url: string): boolean {
  return url.includes('/.');
}

/** The names below `db://assets`. */
function namesOf(url: string): string[] {
  if (url !== ASSETS_URL && !url.startsWith(`${ASSETS_URL}/`))
    throw outside(url, `is not under ${ASSETS_URL}`);
  const names = url.replace(/\/$/, '').split('/').slice(3);
  if (names.some(leavesFolder)) throw outside(url, 'has "..", a backslash, a colon or an empty name in it');
  if (isHidden(url)) throw outside(url, 'is hidden, so it is no asset');
  return names;
}

/** Two names that Windows and macOS take for the same one fold to the same text. */
export function foldName(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** What a name leads to on Windows and macOS: the entry that is spelt so, or else one in another case. */
function entryNamed(entries: readonly FolderEntry[], name: string): FolderEntry | undefined {
  const folded = foldName(name);
  return (
    entries.find((entry) => entry.name === name) ?? entries.find((entry) => foldName(entry.name) === folded)
  );
}

export function guardedPath(files: FileSource, url: string): string {
  const names = ['assets', ...namesOf(url)];
  const path = join(files.root, ...names);
  const real = join(files.realPath(files.root) ?? files.root, ...names);
  // A meta has no meta of its own.
  const isPlain =
    files.realPath(path) === real &&
    (path.endsWith('.meta') || files.realPath(`${path}.meta`) === `${real}.meta`);
  if (!isPlain) checkEachName(files, names, url);
  return path;
}

/** For a file beside the assets, by its path from the project's folder. A cloned repository can link it anywhere. */
export function unlinkedPath(files: FileSource, name: string): string {
  let path = files.root;
  for (const part of name.split('/')) {
    if (entryNamed(files.entries(path) ?? [], part)?.kind === 'link')
      throw new ModelError(
        'PATH_OUTSIDE_PROJECT',
        `${name} is behind a symbolic link, so it is not written.`,
        'Put a copy in the place of the link, or edit the file by hand.',
      );
    path = join(path, part);
  }
  return path;
}

function checkEachName(files: FileSource, names: string[], url: string): void {
  let folder = files.root;
  for (const [depth, name] of names.entries()) {
    const entries = files.entries(folder) ?? [];
    const entry = entryNamed(entries, name);
    const spelt = [...names.slice(0, depth), entry?.name ?? name].join('/');
    if (entry?.kind === 'link' || entryNamed(entries, `${name}.meta`)?.kind === 'link')
      throw outside(url, `goes through the symbolic link ${spelt}`);
    if (!entry) return;
    if (entry.name !== name) {
      const existing = `db://${spelt}`;
      const looksAlike = entry.name.normalize() === name.normalize();
      throw new ModelError(
        'INVALID_ARGUMENT',
        looksAlike
          ? `${url} differs from ${existing} only in how an accent is stored, and macOS takes them for the same.`
          : `${url} differs only in case from ${existing}, and Windows and macOS take them for the same.`,
        `Spell it ${existing}, or choose another name.`,
      );
    }
    folder = join(folder, name);
  }
}

/** Where a relative path leads from the file at a url. */
export function urlFrom(url: string, path: string): string {
  return `db://${posix.join(url.slice('db://'.length), '..', path)}`;
}

/** A folder counts as under itself. */
export function isUnder(url: string, folder: string): boolean {
  return `${url}/`.startsWith(`${folder}/`);
}
