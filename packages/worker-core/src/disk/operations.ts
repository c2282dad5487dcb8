// Node's own recursive copy and removal fail on Windows when a path is not ASCII, so folders are walked here.
import {
  accessSync,
  type BigIntStats,
  constants,
  copyFileSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  rmdirSync,
  symlinkSync,
  unlinkSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Refusal } from '@cocos-mcp/contract';
import { retryifySync } from 'stubborn-utils';

const FULL = ['the disk is full', 'Ask the person to free some space, then call again.'] as const;
const HELD = [
  'another program has it open, or it is read-only',
  'Ask the person to close that program or to make it writable, then call again.',
] as const;
const CAUSES: Record<string, readonly [cause: string, next: string]> = {
  ENOSPC: FULL,
  EDQUOT: FULL,
  EBUSY: HELD,
  EPERM: HELD,
  EACCES: HELD,
};

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? '';
}

/** What to tell the agent of an error, with its cause if the system refused a change. */
export function writeFailure(name: string, error: unknown): unknown {
  const { syscall, message } = error as NodeJS.ErrnoException;
  if (syscall === undefined) return error;
  const [cause, next] = CAUSES[codeOf(error)] ?? [];
  const reason = cause ? `${cause} (${codeOf(error)})` : message;
  return new Refusal('WRITE_FAILED', `Cannot write ${name}: ${reason}.`, next);
}

/** A rename would replace a read-only file, which version control uses as a lock. */
export function requireWritable(path: string, name: string): void {
  try {
    accessSync(path, constants.W_OK);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return;
    throw new Refusal('WRITE_FAILED', `${name} is read-only.`, 'Ask the person to make the file writable.');
  }
}

/** On Windows, a virus scanner or an indexer holds a file for a moment after each change. */
export function patiently<Result>(change: () => Result): Result {
  const isRetriable = (error: unknown): boolean => CAUSES[codeOf(error)] === HELD;
  return retryifySync(change, { isRetriable })({ timeout: 1000 })();
}

/** Does not follow a link. Windows numbers its files with all 64 bits. */
export function statOf(path: string): BigIntStats | undefined {
  return lstatSync(path, { bigint: true, throwIfNoEntry: false });
}

/** Changes when the file is written or replaced, and not when it gets another name. Empty when it is absent. */
export function stampOf(path: string): string {
  const stats = statOf(path);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeNs}` : '';
}

/** False when the file got no second name: `to` is taken, `from` is gone, or the disk has no hard links. */
export function tryLink(from: string, to: string): boolean {
  try {
    linkSync(from, to);
    return true;
  } catch {
    return false;
  }
}

/** Empty for a folder that is gone or cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** The path and all that is in it, each folder before its content. */
export function walk(path: string): string[] {
  const inside = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const inner = join(folder, entry.name);
      // Windows lists the folders of OneDrive as links.
      return !entry.isFile() && statOf(inner)?.isDirectory() ? [inner, ...inside(inner)] : [inner];
    });
  const stats = statOf(path);
  return stats?.isDirectory() ? [path, ...inside(path)] : stats ? [path] : [];
}

export function copyTree(source: string, target: string, wanted: (path: string) => boolean): void {
  for (const path of walk(source)) {
    const [stats, copy] = [lstatSync(path), target + path.slice(source.length)];
    if (stats.isDirectory()) mkdirSync(copy);
    else if (stats.isSymbolicLink()) symlinkSync(resolve(dirname(path), readlinkSync(path)), copy);
    else if (wanted(path)) copyFileSync(path, copy);
  }
}

/** For the product's own scratch files. What cannot go now goes with a later write. */
export function discard(path: string): void {
  try {
    for (const inner of walk(path).reverse()) (statOf(inner)?.isDirectory() ? rmdirSync : unlinkSync)(inner);
  } catch {
    // The project is as it should be.
  }
}
