import { realpathSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { contractDigest, type ProjectFolder } from '@cocos-mcp/contract';
import {
  fetchStatus,
  findManager,
  type LaunchOptions,
  MANAGER_BUNDLE,
  readDesiredPort,
  retireManager,
} from '@cocos-mcp/manager/client';
import { existingFolder } from '../support/arguments';
import { bundledPath } from '../support/bundled-path';
import { folderAt } from '../support/folders';
import { HeadlessProject } from './headless-project';
import type { ThreadState } from './messages';

interface ServedFolders {
  /** Resolves once a Manager has answered each Worker, or could not be reached. They keep trying. */
  answered: Promise<unknown>;
  /** Each folder under every uuid that it has had here, so that none of those comes to mean another folder. */
  folders(): ProjectFolder[];
  close(): Promise<void>;
}

const MAX_LATER_UUIDS = 100;
/** One Ctrl+C can arrive twice, as npm passes on what the terminal has sent to both. */
const ECHO_MILLISECONDS = 500;

export function launchOptions(port?: number): LaunchOptions {
  return { bundle: bundledPath(`cocos-mcp-server/dist/${MANAGER_BUNDLE}`), port };
}

/** Serves each folder headless. The Workers start a Manager if none runs. */
export async function serveFolders(
  folders: string[],
  port: number | undefined,
  changed: (state: ThreadState) => void,
): Promise<ServedFolders> {
  const roots = new Set(folders.map((folder) => realpathSync.native(existingFolder(folder))));
  if (roots.size > 0 || port !== undefined) await replaceLeftoverManager(port);
  const initial = [...roots].map(folderAt);
  const identities = [...initial];
  const projects = initial.map(({ uuid, path }) => {
    const copies = initial.flatMap((other) =>
      other.uuid === uuid && other.path !== path ? [other.path] : [],
    );
    return new HeadlessProject({ root: path, copies, manager: launchOptions(port) }, (state) => {
      const { projectId } = state.report;
      if (!identities.some((known) => known.uuid === projectId && known.path === path)) {
        identities.push({ uuid: projectId, path });
        if (identities.length > initial.length + MAX_LATER_UUIDS) identities.splice(initial.length, 1);
      }
      changed(state);
    });
  });
  return {
    answered: Promise.all(projects.map(({ answered }) => answered)),
    folders: () => identities,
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
    const compatible = running.port === (port ?? readDesiredPort()) && contract.digest === contractDigest();
    if (compatible || !(await retireManager(running))) return;
    while ((await findManager())?.secret === running.secret) await sleep(20);
  } catch {
    // It has just exited by itself.
  }
}

/** Ends the command on Ctrl+C, after `close`. A second Ctrl+C ends it at once. */
export function closeOnInterrupt(close: () => Promise<void>): void {
  let closing = false;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    // Libraries hook these to clean up, and then kill the process. They clean up on exit too.
    process.removeAllListeners(signal).on(signal, () => {
      if (!closing) close().finally(() => process.exit(0));
      closing = true;
      setTimeout(() => process.removeAllListeners(signal), ECHO_MILLISECONDS);
    });
  }
}
