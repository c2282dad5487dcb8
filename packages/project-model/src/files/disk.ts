import { closeSync, openSync, readFileSync, readSync, realpathSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { memoized } from '../maps';
import { FolderCache } from './folder-cache';
import { type FileInfo, FileSource, type FolderEntry, type Parser, requireSizeWithinLimit } from './source';
import { isSettled, type Stamp, sameStamp, statsOf, unlessAbsent } from './stamps';
import { textFileOf } from './text';

interface Cached {
  value: unknown;
  name: string;
  stamp: Stamp;
  /** Kept only until the time stamps can be trusted. */
  content?: Content;
  checkedIn: number;
}

type Content = string | Buffer;

const SMALL_FILE_BYTES = 64 * 1024;

function readContent(path: string, size: number): Content {
  // Reading straight to text is the faster call for a small file, and nearly always enough.
  const text = size <= SMALL_FILE_BYTES ? readFileSync(path, 'utf8') : undefined;
  return text === undefined || text.includes('\uFFFD') ? readFileSync(path) : text;
}

function sameContent(a: Content | undefined, b: Content): boolean {
  return typeof a === 'object' && typeof b === 'object' ? a.equals(b) : a === b;
}

/** The disk. What was parsed is checked against it once per epoch. */
export class Disk extends FileSource {
  epoch = 0;
  private readonly folders = new FolderCache();
  private readonly cacheOf = memoized(
    ({ budget }: Parser<unknown>) => new LRUCache<string, Cached>({ maxSize: budget }),
  );

  refresh(): void {
    this.epoch++;
  }

  info(path: string): FileInfo | undefined {
    const stats = statsOf(path);
    if (!(stats?.isFile() || stats?.isDirectory())) return undefined;
    return { isFolder: stats.isDirectory(), size: stats.size, changedAt: stats.ctimeMs, isPlanned: false };
  }

  entries(folder: string): readonly FolderEntry[] | undefined {
    return this.folders.entries(folder);
  }

  realPath(path: string): string | undefined {
    try {
      return realpathSync.native(path);
    } catch {
      // Whoever goes on to read the path learns whether it is absent or unreadable.
      return undefined;
    }
  }

  bytes(path: string, name: string = path): Buffer | undefined {
    const stats = statsOf(path, name);
    if (!stats?.isFile()) return undefined;
    requireSizeWithinLimit(stats.size, name);
    return unlessAbsent(name, () => readFileSync(path));
  }

  override ends(path: string, length: number, name: string = path): [Buffer, Buffer] | undefined {
    const stats = statsOf(path, name);
    if (!stats?.isFile()) return undefined;
    return unlessAbsent(name, (): [Buffer, Buffer] => {
      const file = openSync(path, 'r');
      const from = (position: number): Buffer => {
        const part = Buffer.allocUnsafe(length);
        return part.subarray(0, readSync(file, part, 0, length, position));
      };
      try {
        return [from(0), from(Math.max(0, stats.size - length))];
      } finally {
        closeSync(file);
      }
    });
  }

  parsed<Value>(
    path: string,
    parser: Parser<Value>,
    name: string = path,
    keep: boolean = true,
  ): Value | undefined {
    const cache = this.cacheOf(parser);
    const cached = cache.get(path);
    const known = cached?.name === name ? cached : undefined;
    if (known?.checkedIn === this.epoch) return known.value as Value;
    const now = Date.now();
    const stats = statsOf(path, name);
    if (stats && known && known.content === undefined && sameStamp(known.stamp, stats)) {
      known.checkedIn = this.epoch;
      return known.value as Value;
    }
    if (cached) cache.delete(path);
    if (!stats?.isFile()) return undefined;
    requireSizeWithinLimit(stats.size, name);
    const read = unlessAbsent(name, () => readContent(path, stats.size));
    if (read === undefined) return undefined;
    const earlier = known?.value as Value | undefined;
    const value = sameContent(known?.content, read)
      ? (earlier as Value)
      : parser.parse(typeof read === 'string' ? { text: read } : textFileOf(read), name, path, earlier);
    if (!keep && !cached) return value;
    const { mtimeMs, ctimeMs, size, ino } = stats;
    const content = isSettled(stats, now) ? undefined : read;
    const weight = parser.weigh ? parser.weigh(value) + (content?.length ?? 0) : size;
    cache.set(
      path,
      { value, name, stamp: { mtimeMs, ctimeMs, size, ino }, content, checkedIn: this.epoch },
      { size: Math.min(weight + 1, parser.budget) },
    );
    return value;
  }
}
