import type { AddressInfo } from 'node:net';
import {
  CONTRACT_STATUS,
  CONTRACT_VERSION,
  contractDigest,
  LIMITS,
  type ManagerStatus,
  PACKAGE_VERSION,
  type ProjectFolder,
} from '@cocos-mcp/contract';
import type { ManagerAddress } from './client/discovery';
import { LOOPBACK, mcpUrl } from './client/http';
import { newSecret, readDesiredPort, stateFolder, writeManagerRecord } from './client/state';
import { Games } from './games/games';
import { createApp } from './http/app';
import { addRoutes } from './http/routes';
import { Directory } from './projects/directory';
import { KnownFolders } from './projects/known-folders';
import { Lifecycle } from './routing/lifecycle';
import { Registry } from './workers/registry';

export interface ManagerOptions {
  home?: string;
  /** Default: the desired port. 0 takes any free one. */
  port?: number;
  /** How long it stays up when nobody needs it. Default: `COCOS_MCP_IDLE_MS`, or 10 s. */
  idleMilliseconds?: number;
  /** When a call turns into a job. Default: `COCOS_MCP_REPLY_MS`, or 50 s. */
  replyMilliseconds?: number;
  /** The SHA-256 of the bundle that is running. */
  programDigest?: string;
}

export interface Manager {
  address: ManagerAddress;
  /** Resolves once it has stopped, whether told to or because nobody needed it. */
  closed: Promise<void>;
  close(): Promise<void>;
}

/** Time for the Worker that started the Manager to register, even on a busy machine. */
const FIRST_WORKER_MILLISECONDS = 20_000;

export async function startManager(options: ManagerOptions = {}): Promise<Manager> {
  const {
    home = stateFolder(),
    idleMilliseconds = Number(process.env.COCOS_MCP_IDLE_MS) || 10_000,
    replyMilliseconds = Number(process.env.COCOS_MCP_REPLY_MS) || LIMITS.replyMilliseconds,
  } = options;
  const startedAt = Date.now();
  const secret = newSecret();
  const app = await createApp(secret);
  const closed = new Promise<void>((resolve) => app.server.once('close', resolve));
  const close = async (): Promise<void> => {
    lifecycle.stop();
    await app.close();
  };
  const lifecycle: Lifecycle = new Lifecycle(
    idleMilliseconds,
    () => registry.inUse || games.list().length > 0,
    close,
  );
  const changed = (): void => {
    if (registry.inUse) lifecycle.lease('first worker', 0);
    lifecycle.changed();
  };
  const folders = new KnownFolders(home);
  const registry: Registry = new Registry(folders, changed);
  const games: Games = new Games({ changed, previewedFolder: (page) => registry.previewedFolder(page) });
  const online = { folders, projects: () => registry.projects(), games: () => games.list() };
  const directory = (own?: ProjectFolder[]): Directory => new Directory(online, own);
  const port = (): number => (app.server.address() as AddressInfo).port;
  const status = (seen: Directory = directory()): ManagerStatus => ({
    url: mcpUrl(port()),
    version: PACKAGE_VERSION,
    contract: { version: CONTRACT_VERSION, status: CONTRACT_STATUS, digest: contractDigest() },
    programDigest: options.programDigest,
    pid: process.pid,
    port: port(),
    desiredPort: otherDesiredPort(home, port()),
    uptimeSeconds: Math.round((Date.now() - startedAt) / 1000),
    projects: seen.projects(),
    games: seen.games(),
  });

  addRoutes(app, { registry, games, lifecycle, directory, status, replyMilliseconds }, secret);
  try {
    await app.listen({ host: LOOPBACK, port: options.port ?? readDesiredPort(home) });
    const record = { port: port(), pid: process.pid, secret };
    writeManagerRecord(home, record);
    lifecycle.lease('first worker', Math.min(FIRST_WORKER_MILLISECONDS, 10 * idleMilliseconds));
    return { address: { ...record, url: mcpUrl(record.port) }, closed, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function otherDesiredPort(home: string, port: number): number | undefined {
  try {
    const desired = readDesiredPort(home);
    return desired === port ? undefined : desired;
  } catch {
    // A damaged config.json is for `doctor` and the next start to report.
    return undefined;
  }
}
