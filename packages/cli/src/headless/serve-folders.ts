import { realpathSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { contractDigest } from '@cocos-mcp/contract';
import {
  fetchStatus,
  findManager,
  type LaunchOptions,
  MANAGER_BUNDLE,
  readDesiredPort,
  retireManager,
} from '@cocos-mcp/manager/client';
import { existingFolder } from '../arguments';
import { carried } from '../carried';
import { HeadlessProject } from './headless-project';
import type { ThreadState } from './messages';

interface ServedFolders {
  /** Resolves once a Manager has answered each Worker, or could not be reached. They keep trying. */
  answered: Promise<unknown>;
  close(): Promise<void>;
}

export function launchOptions(port?: number): LaunchOptions {
  return { bundle: carried(MANAGER_BUNDLE), port };
}

/** Serves each folder headless. The Workers start a Manager if none runs. */
export async function serveFolders(
  folders: string[],
  port: number | undefined,
  changed: (state: ThreadState) => void,
): Promise<ServedFolders> {
  const roots = new Set(folders.map((folder) => realpathSync.native(existingFolder(folder))));
  if (roots.size > 0 || port !== undefined) await replaceLeftoverManager(port);
  const projects = [...roots].map(
    (root) => new HeadlessProject({ root, manager: launchOptions(port) }, changed),
  );
  return {
    answered: Promise.all(projects.map(({ answered }) => answered)),
    async close() {
      await Promise.all(projects.map((project) => project.close()));
    },
  };
}

/** A Manager lingers after its last project has left. It must not outlast a change of port or an upgrade. */
async function replaceLeftoverManager(port?: number): Promise<void> {
  const running = await findManager();
  if (!running) return;
  try {
    const { contract } = await fetchStatus(running);
    const suits = running.port === (port ?? readDesiredPort()) && contract.digest === contractDigest();
    if (suits || !(await retireManager(running))) return;
    while ((await findManager())?.secret === running.secret) await sleep(20);
  } catch {
    // It has just exited by itself.
  }
}

/** Ends the command on Ctrl+C, after `close`. A second Ctrl+C ends it at once. */
export function closeOnInterrupt(close: () => Promise<void>): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => close().finally(() => process.exit(0)));
  }
}
