// The first version kept its drafts in `drafts/`, each folder with a note of plain renames.
import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { isAlive } from '@cocos-mcp/manager/client';
import { guardedPath } from '@cocos-mcp/project-model/assets';
import { Disk } from '@cocos-mcp/project-model/files';
import { discard, namesIn, patiently } from './operations';
import { type Place, readNote } from './staging';
import { scratchFolder, type WriterLock } from './writer-lock';

/** The drafts of that version's Workers that have ended. */
export function earlierDrafts(root: string): string[] {
  const drafts = join(scratchFolder(root), 'drafts');
  return namesIn(drafts)
    .filter((name) => !isAlive(Number.parseInt(name, 10)))
    .map((name) => join(drafts, name));
}

/** Completes a change that stopped between two renames, unless its files have been moved since. */
export function finishEarlierDraft(lock: WriterLock, folder: string): void {
  const pathOf = (place: Place): string =>
    typeof place === 'number' ? join(folder, String(place)) : guardedPath(new Disk(lock.root), place);
  const isAt = (path: string, other: string): boolean => existsSync(path) && !existsSync(other);
  try {
    const places = readNote<[Place, Place]>(join(folder, 'renames.json'));
    const renames = places.map(([from, to]) => [pathOf(from), pathOf(to)] as const);
    const done = renames.findIndex(([from, to]) => !isAt(to, from));
    const rest = done > 0 ? renames.slice(done) : [];
    if (rest.every(([from, to]) => isAt(from, to)))
      for (const [from, to] of rest) patiently(() => renameSync(lock.fenced(from), to));
    discard(folder);
  } catch {
    // A file is locked or the note is not ours. The next Worker tries again.
  }
}
