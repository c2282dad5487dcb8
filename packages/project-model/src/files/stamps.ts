import { type Stats, statSync } from 'node:fs';
import { ModelError } from '../errors';

export type Stamp = Pick<Stats, 'mtimeMs' | 'ctimeMs' | 'size' | 'ino'>;

const ABSENT = ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE'];

/** The result of a system call, undefined when nothing is there, and a `ModelError` when it cannot be read. */
export function unlessAbsent<Result>(name: string, read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (ABSENT.includes(code)) return undefined;
    throw new ModelError('UNREADABLE_FILE', `Cannot read ${name}: ${code}.`);
  }
}

export function statsOf(path: string, name: string = path): Stats | undefined {
  return unlessAbsent(name, () => statSync(path, { throwIfNoEntry: false }));
}

/** Clocks tick coarsely, so what changed just before it was read could change again and keep its time stamps. */
export function isSettled(stats: Stats, readAt: number): boolean {
  return readAt - stats.ctimeMs > (stats.mtimeMs % 1000 === 0 ? 2500 : 50);
}

export function sameStamp(a: Stamp, b: Stamp): boolean {
  return a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs && a.size === b.size && a.ino === b.ino;
}
