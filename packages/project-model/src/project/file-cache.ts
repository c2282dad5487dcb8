import { readFileSync, type Stats, statSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { ModelError } from '../errors';

export const MAX_FILE_BYTES = 256 * 1024 * 1024;

export function requireSizeWithinLimit(bytes: number, name: string): void {
  if (bytes > MAX_FILE_BYTES)
    throw new ModelError('LIMIT_EXCEEDED', `${name} is larger than the limit of 256 MiB.`);
}

/** A file that the user may not read is one more broken file, and must not stop work on the others. */
function readText(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw new ModelError('UNREADABLE_FILE', `Cannot read ${path}: ${(error as NodeJS.ErrnoException).code}.`);
  }
}

/** Clocks tick coarsely, so what changed just before it was read could change again and keep its time stamps. */
export function isSettled(stats: Stats, readAt: number): boolean {
  return readAt - stats.ctimeMs > (stats.mtimeMs % 1000 === 0 ? 2500 : 50);
}

type Stamp = Pick<Stats, 'mtimeMs' | 'ctimeMs' | 'size' | 'ino'>;

interface Entry<Value> {
  value: Value;
  stats: Stamp;
  /** Kept only until the time stamps can be trusted. */
  text?: string;
  checkedIn: number;
}

export interface Epoch {
  /** Goes up whenever the disk may have changed. */
  readonly epoch: number;
}

/** What `parse` made of each file, checked against the disk once per epoch. */
export class FileCache<Value> {
  private readonly entries: LRUCache<string, Entry<Value>>;

  constructor(
    private readonly clock: Epoch,
    private readonly parse: (text: string, path: string) => Value,
    maxBytes: number,
  ) {
    this.entries = new LRUCache({
      maxSize: maxBytes,
      sizeCalculation: (entry) => Math.min(entry.stats.size + 1, maxBytes),
    });
  }

  /** Undefined when there is no such file. With `keep` false, a file that has to be read is not remembered. */
  get(path: string, keep: boolean = true): Value | undefined {
    const known = this.entries.get(path);
    if (known?.checkedIn === this.clock.epoch) return known.value;
    const now = Date.now();
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) {
      this.entries.delete(path);
      return undefined;
    }
    if (known && known.text === undefined && sameStamp(known.stats, stats)) {
      known.checkedIn = this.clock.epoch;
      return known.value;
    }
    requireSizeWithinLimit(stats.size, path);
    const text = readText(path);
    const value = known?.text === text ? known.value : this.parse(text, path);
    if (!keep) return value;
    const settled = isSettled(stats, now);
    const stamp = { mtimeMs: stats.mtimeMs, ctimeMs: stats.ctimeMs, size: stats.size, ino: stats.ino };
    this.entries.set(path, {
      value,
      stats: stamp,
      text: settled ? undefined : text,
      checkedIn: this.clock.epoch,
    });
    return value;
  }
}

export function sameStamp(a: Stamp, b: Stamp): boolean {
  return a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs && a.size === b.size && a.ino === b.ino;
}

/** A function that computes its value at most once per epoch. */
export function oncePerEpoch<Value>(clock: Epoch, compute: () => Value): () => Value {
  let last: { epoch: number; value: Value } | undefined;
  return () => {
    if (last?.epoch !== clock.epoch) last = { epoch: clock.epoch, value: compute() };
    return last.value;
  };
}
