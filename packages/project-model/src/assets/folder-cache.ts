import { type Dirent, type Stats, statSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { isSettled, sameStamp } from '../project/file-cache';
import { entriesOf } from './paths';

const MAX_ENTRIES = 1_000_000;

/** FAT keeps times to 10 ms at best, and does not touch a folder when its entries change. */
function tracksEntries({ mtimeMs }: Stats): boolean {
  return mtimeMs % 10 !== 0;
}

/** The entries of each folder that are not hidden, listed again only when its time stamps have changed. */
export class FolderCache {
  private readonly listings = new LRUCache<string, { stats: Stats; entries: Dirent[] }>({
    maxSize: MAX_ENTRIES,
    sizeCalculation: ({ entries }) => entries.length + 1,
  });

  entries(folder: string): readonly Dirent[] {
    const now = Date.now();
    const stats = statOf(folder);
    const known = this.listings.get(folder);
    if (stats && known && sameStamp(known.stats, stats)) return known.entries;
    const entries = entriesOf(folder).filter(({ name }) => !name.startsWith('.'));
    if (stats && entries.length > 0 && isSettled(stats, now) && tracksEntries(stats)) {
      this.listings.set(folder, { stats, entries });
    } else this.listings.delete(folder);
    return entries;
  }
}

function statOf(folder: string): Stats | undefined {
  try {
    return statSync(folder);
  } catch {
    return undefined;
  }
}
