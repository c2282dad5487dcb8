import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isAlive } from '@cocos-mcp/manager/client';

const PREFIX = 'cocos-mcp-browser-';

/** What cannot go now goes with a later start. */
export function removeProfile(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
}

/** An empty folder that names this process. Those of processes that were killed go now. */
export async function newProfile(): Promise<string> {
  const names = await readdir(tmpdir()).catch(() => []);
  const left = names.filter(
    (name) => name.startsWith(PREFIX) && !isAlive(Number.parseInt(name.slice(PREFIX.length), 10)),
  );
  await Promise.all(left.map((name) => removeProfile(join(tmpdir(), name))));
  return mkdtemp(join(tmpdir(), `${PREFIX}${process.pid}-`));
}
