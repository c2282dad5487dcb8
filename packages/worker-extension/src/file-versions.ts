// Reads each version of a file as it appears.
import { existsSync, readFileSync, watch } from 'node:fs';
import { basename, dirname } from 'node:path';

export interface Version {
  bytes: Uint8Array;
  /** On the system's clock that only goes forward, so that two processes' versions can be put in order. */
  readAt: bigint;
}

const SAVE_MILLISECONDS = 1;

const recordings = new Map<string, { look(): void; stop(): Version[] }>();

/** For a thread that is about to write: it hears of no change while it is busy. */
export function recordNow(): void {
  for (const { look } of recordings.values()) look();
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
  const look = (): void => {
    try {
      const [readAt, bytes, last] = [process.hrtime.bigint(), readFileSync(path), versions.at(-1)];
      if (last && bytes.equals(last.bytes)) last.readAt = readAt;
      else versions.push({ bytes, readAt });
    } catch {
      // Between an unlink and a create.
    }
  };
  let waitedUntil = 0;
  // A save is several system calls, and may begin with a draft of another name. If this thread is the one that
  // writes next, it must not go on between them. A burst of events shares one wait.
  const changed = (name: string | null): void => {
    if (name === basename(path)) look();
    if (performance.now() - waitedUntil < SAVE_MILLISECONDS / 4) return;
    for (const end = performance.now() + SAVE_MILLISECONDS; performance.now() < end; ) look();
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
  recordings.set(path, { look, stop });
}
