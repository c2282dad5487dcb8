import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderId, isRecord, type ProjectFolder } from '@cocos-mcp/contract';
import { readState, writeState } from '../client/state';
import { isInLinkedWorktree } from '../client/worktrees';

export interface KnownFolder extends ProjectFolder {
  /** Its `folderId`. */
  id: string;
  worktree: boolean;
}

const FILE = 'folders.json';
const MAX_FOLDERS = 1000;

export function describeFolder({ uuid, path }: ProjectFolder): KnownFolder {
  return { uuid, path, id: folderId({ uuid, path }), worktree: isInLinkedWorktree(path) };
}

/** The folders that have been served, oldest first. They are stored, so that a restart gives no id to another. */
export class KnownFolders {
  private folders: KnownFolder[];

  constructor(private readonly home: string) {
    this.folders = withoutVanished(load(home));
  }

  withUuid(uuid: string): KnownFolder[] {
    return this.folders.filter((folder) => folder.uuid === uuid);
  }

  add({ uuid, path }: ProjectFolder): KnownFolder {
    const known = this.folders.find((folder) => folder.uuid === uuid && folder.path === path);
    if (known) return known;
    if (this.folders.length >= MAX_FOLDERS)
      this.folders = withoutVanished(this.folders).slice(1 - MAX_FOLDERS);
    const added = describeFolder({ uuid, path });
    this.folders.push(added);
    try {
      writeState(this.home, FILE, { folders: this.folders.map(({ id, ...stored }) => stored) });
    } catch {
      // On a full disk this Manager still knows, and the next new folder stores them all.
    }
    return added;
  }
}

/** A damaged file throws: if it were taken for empty, a copy could get the id of its original. */
function load(home: string): KnownFolder[] {
  const { folders } = readState(home, FILE);
  return (Array.isArray(folders) ? folders : [])
    .filter(isRecord)
    .flatMap(({ uuid, path, worktree }) =>
      typeof uuid === 'string' && typeof path === 'string'
        ? [{ uuid, path, id: folderId({ uuid, path }), worktree: worktree === true }]
        : [],
    );
}

/**
 * A folder that has gone is forgotten, so that a project keeps its id when it is moved. The one that had the bare
 * uuid stays while a copy of it does, as the copy would inherit that id.
 */
function withoutVanished(folders: KnownFolder[]): KnownFolder[] {
  const present = new Set(folders.filter(stillHasUuid));
  return folders.flatMap((folder) => {
    if (present.has(folder)) return [describeFolder(folder)];
    const [first, ...copies] = folders.filter(({ uuid, worktree }) => uuid === folder.uuid && !worktree);
    return folder === first && copies.some((copy) => present.has(copy)) ? [folder] : [];
  });
}

function stillHasUuid({ uuid, path }: ProjectFolder): boolean {
  try {
    return readFileSync(join(path, 'package.json'), 'utf8').includes(uuid);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ENOENT';
  }
}
