import { type Dirent, lstatSync, readdirSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { FolderEntry } from './source';
import { isSettled, sameStamp, statsOf, unlessAbsent } from './stamps';

const MAX_ENTRIES = 1_000_000;

/** FAT keeps times to 10 ms at best, and does not touch a folder when its entries change. */
function tracksEntries({ mtimeMs }: Stats): boolean {
  return mtimeMs % 10 !== 0;
}

function kindOf(entry: Dirent | Stats): FolderEntry['kind'] {
  return entry.isDirectory() ? 'folder' : entry.isSymbolicLink() ? 'link' : 'file';
}

/** Windows lists every reparse point as a link, and the plain files and folders of OneDrive have one. */
function entryOf(folder: string, entry: Dirent): FolderEntry {
  const { name } = entry;
  try {
    return { name, kind: kindOf(entry.isSymbolicLink() ? lstatSync(join(folder, name)) : entry) };
  } catch {
    // Whoever follows it learns whether it is absent or unreadable.
    return { name, kind: 'link' };
  }
}

/** The entries of each folder, listed again only when its time stamps have changed. */
export class FolderCache {
  private readonly listings = new LRUCache<string, { stats: Stats; entries: FolderEntry[] }>({
    maxSize: MAX_ENTRIES,
    sizeCalculation: ({ entries }) => entries.length + 1,
  });

  entries(folder: string): readonly FolderEntry[] | undefined {
    const now = Date.now();
    const stats = statsOf(folder);
    const known = this.listings.get(folder);
    if (stats && known && sameStamp(known.stats, stats)) return known.entries;
    const listed = unlessAbsent(folder, () => readdirSync(folder, { withFileTypes: true }));
    const entries = listed?.map((entry) => entryOf(folder, entry));
    if (stats && entries && isSettled(stats, now) && tracksEntries(stats)) {
      this.listings.set(folder, { stats, entries });
    } else this.listings.delete(folder);
    return entries;
  }
}
