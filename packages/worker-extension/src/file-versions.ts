// Reads each version of a file as it appears.
import { existsSync, readFileSync, watch } from 'node:fs';
import { basename, dirname } from 'node:path';

const recordings = new Map<string, () => Uint8Array[]>();

/** Oldest first. The last is what the file holds now. */
export function stopRecording(path: string): Uint8Array[] {
  const versions = recordings.get(path)?.() ?? [];
  recordings.delete(path);
  return versions;
}

export function startRecording(path: string): void {
  // A Worker that crashed has left its recording running.
  stopRecording(path);
  const versions: Buffer[] = [];
  const look = (): void => {
    try {
      const bytes = readFileSync(path);
      if (!versions.at(-1)?.equals(bytes)) versions.push(bytes);
    } catch {
      // Between an unlink and a create.
    }
  };
  const watcher = existsSync(dirname(path))
    ? watch(dirname(path), (_, name) => name === basename(path) && look()).on('error', () => {})
    : undefined;
  recordings.set(path, () => {
    watcher?.close();
    look();
    return versions;
  });
}
