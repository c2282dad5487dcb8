import { chmodSync, chownSync, mkdirSync, renameSync, type Stats, statSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { Disk } from '@cocos-mcp/project-model/files';
import { LRUCache } from 'lru-cache';
import { watchDisplaced } from './displaced';
import { discard, patiently, requireWritable, stampOf, statOf, tryLink } from './operations';
import type { Seen } from './seen';
import { WriterLock } from './writer-lock';

/** The stamp of each file as this process last wrote it. */
const ownStamps = new LRUCache<string, string>({ max: 100_000 });

/** A whole file on the disk, with the mode and owner of the one that it stands in for. */
export function writeDraft(draft: string, content: string | Uint8Array, like?: Stats): void {
  writeFileSync(draft, content, { flush: true });
  if (!like) return;
  try {
    chmodSync(draft, like.mode);
    chownSync(draft, like.uid, like.gid);
  } catch {
    // Only root may give a file away, and some disks have no modes.
  }
}

/** Gives a file or folder a name that is free, or answers false. A file may keep its old name too. */
export function placeAt(from: string, to: string): boolean {
  return patiently(() => {
    // Unlike a rename, a link never replaces a file.
    if (statOf(from)?.isFile() && tryLink(from, to)) return true;
    if (statOf(to)) return false;
    renameSync(from, to);
    return true;
  });
}

/** Replaces or makes a file atomically, but only in place of what was `seen` there. */
export function writeProjectFile(root: string, path: string, content: string | Uint8Array, seen: Seen): void {
  const [name, lock, bytes] = [relative(root, path), WriterLock.of(root), Buffer.from(content)];
  const target = new Disk(root).realPath(path) ?? path;
  requireWritable(path, name);
  lock.change(name, () => {
    const draft = lock.newDraft();
    try {
      const existing = statSync(target, { throwIfNoEntry: false });
      writeDraft(draft, bytes, existing);
      if (!existing) mkdirSync(dirname(path), { recursive: true });
      const holds = (place: string): boolean => seen.holds(path, place);
      const landed = existing
        ? patiently(() => swap(lock, draft, target, holds))
        : holds(path) && placeAt(draft, path);
      if (!landed) throw seen.conflict(path);
      seen.wrote(path, bytes);
    } finally {
      discard(draft);
    }
  });
}

/**
 * No system call compares and renames at once. So the old file gets a second name, under which it is compared again
 * after the rename, and from which another program's save is put back.
 */
function swap(lock: WriterLock, draft: string, path: string, holds: (place: string) => boolean): boolean {
  const [kept, own, stamp] = [lock.newKept(), stampOf(draft), stampOf(path)];
  if (!holds(path)) return false;
  // The link also waits for a rename onto the path that is under way.
  const isKept = tryLink(path, kept);
  try {
    if (stampOf(path) !== stamp) {
      discard(kept);
      return false;
    }
    renameSync(draft, path);
  } catch (error) {
    discard(kept);
    throw error;
  }
  if (!isKept) return true;
  ownStamps.set(path, own);
  const putBack = (): void => {
    const from = lock.fenced(kept);
    // A later save has replaced both.
    patiently(() => stampOf(path) === ownStamps.get(path) && renameSync(from, path));
  };
  watchDisplaced(lock, kept, () => stampOf(kept) !== stamp, putBack);
  if (holds(kept)) return true;
  putBack();
  return false;
}
