// Reads each version of a file as it appears.
import { existsSync, readFileSync, watch } from 'node:fs';
import { basename, dirname } from 'node:path';

export interface Version {
  bytes: Uint8Array;
  /** On the system's clock that only goes forward, so that two processes' versions can be put in order. */
  readAt: bigint;
}

const SAVE_MILLISECONDS = 1;
/** On a busy machine, a program can be kept waiting for this long in the middle of its save. */
const STALLED_MILLISECONDS = 250;
/** All that Creator writes for us is JSON. */
const WHOLE = /[}\]]\s*$/;
const NEVER_SET = new Int32Array(new SharedArrayBuffer(4));

const recordings = new Map<string, { catchUp(): void; stop(): Version[] }>();

/** For a thread that is about to write: it hears of no change while it is busy. */
export function recordNow(): void {
  for (const { catchUp } of recordings.values()) catchUp();
}

/** With what the file holds now. */
export function stopRecording(path: string): Version[] {
  const versions = recordings.get(path)?.stop() ?? [];
  recordings.delete(path);
  return versions;
}

export function startRecording(path: string): void {
  // A Worker that crashed has left its recording running.
  stopRecording(path);
  const versions: Version[] = [];
  const existed = existsSync(path);
  /** Whether the file is whole. */
  const look = (): boolean => {
    try {
      const [readAt, bytes, last] = [process.hrtime.bigint(), readFileSync(path), versions.at(-1)];
      if (last && bytes.equals(last.bytes)) last.readAt = readAt;
      else versions.push({ bytes, readAt });
      return WHOLE.test(String(bytes.subarray(-16)));
    } catch {
      // Between an unlink and a create, unless Creator has yet to make the file.
      return !existed;
    }
  };
  /** Kept between events, or a file that stays empty or gone would hold this thread again at each. */
  let halfSavedSince: number | undefined;
  // A save is several system calls. If this thread is the one that writes next, it must not go on between them.
  const catchUp = (): void => {
    while (!look()) {
      halfSavedSince ??= performance.now();
      const waited = performance.now() - halfSavedSince;
      if (waited >= STALLED_MILLISECONDS) return;
      // At first a sleep could miss a version. Later, the stalled program needs the processor.
      if (waited > 2 * SAVE_MILLISECONDS) Atomics.wait(NEVER_SET, 0, 0, SAVE_MILLISECONDS / 4);
    }
    halfSavedSince = undefined;
  };
  let waitedUntil = 0;
  // A save may begin with a draft of another name. A burst of events shares one wait.
  const changed = (name: string | null): void => {
    if (name === basename(path)) catchUp();
    if (performance.now() - waitedUntil < SAVE_MILLISECONDS / 4) return;
    for (const end = performance.now() + SAVE_MILLISECONDS; performance.now() < end; ) catchUp();
    waitedUntil = performance.now();
  };
  const watcher = existsSync(dirname(path))
    ? watch(dirname(path), (_, name) => changed(name)).on('error', () => {})
    : undefined;
  const stop = (): Version[] => {
    watcher?.close();
    look();
    return versions;
  };
  recordings.set(path, { catchUp, stop });
}
