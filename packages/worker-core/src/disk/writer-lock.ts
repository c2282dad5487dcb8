import { randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal, SUSPENDED_MILLISECONDS } from '@cocos-mcp/contract';
import { isAlive } from '@cocos-mcp/manager/client';
import { codeOf, discard, namesIn, patiently, writeFailure } from './operations';

const FREE = 'free';
/** A holder's pid, and for how many milliseconds it may be silent. */
const HOLDER = /^(\d+)-(\d+)-[\da-f-]{36}$/;
/** For a holder with no pulse, such as Creator: longer than a call may take. */
const LONG_SILENCE = 60_000;
const POLL_MILLISECONDS = 5;

/** Outside `assets/`, so that a crash leaves nothing there, but on its drive, as a rename cannot cross drives. */
export function scratchFolder(root: string): string {
  const [project, temp] = [root, join(root, 'temp')].map((path) => statSync(path, { throwIfNoEntry: false }));
  if (!project) throw new Refusal('WRITE_FAILED', 'The project folder is gone.');
  return join(root, temp && temp.dev !== project.dev ? '.cocos-mcp' : 'temp/cocos-mcp');
}

/**
 * The right to change a project folder, among all processes. It is the one folder in `temp/cocos-mcp/writer`, which
 * bears its holder's name and changes hands by a rename. Every change to the project is a system call with a path
 * through that folder, so a holder from whom it was taken cannot finish even the call that it was about to make.
 */
export class WriterLock {
  private static readonly locks = new Map<string, WriterLock>();
  /** Has another thread keep a folder's time stamp fresh, or stop doing so. */
  pulse?: (folder: string | undefined) => void;
  private held?: string;
  /** What we could not release, as the project's drive was away. */
  private abandoned?: string;

  private constructor(readonly root: string) {}

  static of(root: string): WriterLock {
    const lock = WriterLock.locks.get(root) ?? new WriterLock(root);
    WriterLock.locks.set(root, lock);
    return lock;
  }

  /** Where the holder keeps its drafts. */
  get folder(): string {
    if (this.held === undefined) throw lockLost();
    return this.held;
  }

  /** False when another writer still had it at the deadline. */
  async acquire(deadline: number): Promise<boolean> {
    while (!this.tryAcquire()) {
      if (Date.now() >= deadline) return false;
      await sleep(POLL_MILLISECONDS);
    }
    return true;
  }

  tryAcquire(): boolean {
    if (this.held !== undefined) return false;
    const scratch = scratchFolder(this.root);
    try {
      const current = findLock(scratch) ?? createLock(scratch);
      if (current === undefined || (current !== this.abandoned && !isAvailable(current))) return false;
      const silence = this.pulse ? SUSPENDED_MILLISECONDS : LONG_SILENCE;
      const own = join(dirname(current), `${process.pid}-${silence}-${randomUUID()}`);
      utimesSync(current, new Date(), new Date());
      patiently(() => renameSync(current, own));
      this.held = own;
      this.pulse?.(own);
      return true;
    } catch (error) {
      // Another writer was quicker.
      if (codeOf(error) === 'ENOENT') return false;
      throw writeFailure(relative(this.root, scratch), error);
    }
  }

  release(): void {
    const { held } = this;
    if (held === undefined) return;
    this.held = undefined;
    this.pulse?.(undefined);
    try {
      patiently(() => renameSync(held, join(dirname(held), FREE)));
    } catch {
      // It was taken away, or will be for its silence.
      this.abandoned = held;
    }
  }

  /** Whether a writer has it, or has left drafts in it. */
  isInUse(): boolean {
    const current = findLock(scratchFolder(this.root));
    return current !== undefined && (basename(current) !== FREE || namesIn(current).length > 0);
  }

  /** Makes a change under the lock, and names the cause when it fails. A Worker holds it for the whole call. */
  change(name: string, change: () => void, patience: number = LONG_SILENCE): void {
    const isOwn = this.held === undefined;
    for (const deadline = Date.now() + patience; isOwn && !this.tryAcquire(); ) {
      if (Date.now() >= deadline) throw anotherWriter();
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MILLISECONDS);
    }
    try {
      change();
    } catch (error) {
      throw existsSync(this.folder) ? writeFailure(name, error) : lockLost();
    } finally {
      if (isOwn) this.release();
    }
  }

  newDraft(): string {
    return join(this.folder, randomUUID());
  }

  /** A new path beside the lock, for what has to outlast the call. */
  newKept(): string {
    return newKept(dirname(dirname(this.folder)));
  }

  /** Removes what processes that have ended left beside the lock. */
  sweep(): void {
    const kept = join(scratchFolder(this.root), 'kept');
    for (const name of namesIn(kept)) if (!isAlive(Number.parseInt(name, 10))) discard(join(kept, name));
  }

  /** The same place, by way of the lock's folder. Windows shortens such a path, so there it is only checked here. */
  fenced(path: string): string {
    const [folder, parent] = [realpathSync.native(this.folder), realpathSync.native(dirname(path))];
    return folder + sep + relative(folder, join(parent, basename(path)));
  }
}

function newKept(scratch: string): string {
  const kept = join(scratch, 'kept');
  if (!existsSync(kept)) mkdirSync(kept);
  return join(kept, `${process.pid}-${randomUUID()}`);
}

function isLockName(name: string): boolean {
  return name === FREE || HOLDER.test(name);
}

function findLock(scratch: string): string | undefined {
  const name = namesIn(join(scratch, 'writer')).find(isLockName);
  return name && join(scratch, 'writer', name);
}

/** No rename replaces a folder that holds something, so there is never a second lock. */
function createLock(scratch: string): string | undefined {
  mkdirSync(scratch, { recursive: true });
  // Not every project has Git ignore `temp`.
  writeFileSync(join(scratch, '.gitignore'), '*\n');
  const [seed, writer] = [newKept(scratch), join(scratch, 'writer')];
  try {
    mkdirSync(join(seed, FREE), { recursive: true });
    for (const name of namesIn(writer)) if (!isLockName(name)) discard(join(writer, name));
    if (existsSync(writer)) rmdirSync(writer);
    renameSync(seed, writer);
  } catch (error) {
    discard(seed);
    if (!findLock(scratch) && codeOf(error) !== 'ENOTEMPTY') throw error;
  }
  return findLock(scratch);
}

function isAvailable(folder: string): boolean {
  const [, pid, silence] = HOLDER.exec(basename(folder)) ?? [];
  // A time in the future comes from a clock that has been set back.
  return !isAlive(Number(pid)) || Math.abs(Date.now() - statSync(folder).mtimeMs) > Number(silence);
}

export function anotherWriter(): Refusal {
  return new Refusal(
    'PROJECT_NOT_READY',
    'Another Cocos MCP server kept writing to this folder for too long. This call changed nothing.',
    'Call again.',
  );
}

/** The next holder finishes a change that was half done, so the outcome is unknown. */
function lockLost(): Refusal {
  return new Refusal(
    'TIMEOUT',
    'The lock on the project folder was taken away during the write: this server stood still, or temp/ was removed.',
    'Read what the call was to change, to see whether it did.',
  );
}
