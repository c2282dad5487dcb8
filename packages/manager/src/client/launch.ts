import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { findManager, type ManagerAddress, portProblem } from './discovery';
import { holdManager } from './requests';
import { ensureStateFolder, readDesiredPort, stateFolder } from './state';

/** The file name of the self-contained Manager, which the command and the extension carry. */
export const MANAGER_BUNDLE = 'cocos-mcp-manager.cjs';
/** Nothing that the Manager allocates lives long, yet V8 would let its heap grow to four times what it needs. */
export const MANAGER_FLAGS: string[] = ['--optimize-for-size'];

export interface LaunchOptions {
  /** The path of the Manager's bundle. */
  bundle: string;
  home?: string;
  /** Overrides the desired port. A Manager that already runs keeps its own. */
  port?: number;
  /** Runs the Manager inside this process, as also happens when it cannot have its own. */
  inProcess?: boolean;
}

const START_TIMEOUT = 30_000;
const LEASE_MILLISECONDS = 6000;

/** Finds the running Manager, or starts one. Many callers at once end up with the same one. */
export async function ensureManager(options: LaunchOptions): Promise<ManagerAddress> {
  const home = options.home ?? stateFolder();
  const deadline = Date.now() + 2 * START_TIMEOUT;
  for (;;) {
    const running = await findManager(home);
    if (running) return running;
    const release = await tryLock(home);
    if (release) {
      try {
        return (await findManager(home)) ?? (await launch(options, home));
      } finally {
        await release().catch(() => undefined);
      }
    }
    if (Date.now() > deadline)
      throw new Error(`Another process never finished starting a Manager in ${home}.`);
    await sleep(50);
  }
}

/** For a process with no Worker. Until it exits, a Manager runs, and one that dies comes back. */
export async function keepManagerUp(options: LaunchOptions): Promise<void> {
  const renew = async (): Promise<void> =>
    holdManager(await ensureManager(options), `process ${process.pid}`, LEASE_MILLISECONDS);
  await renew();
  setInterval(() => renew().catch((error: Error) => console.error(error.message)), LEASE_MILLISECONDS / 3);
}

async function tryLock(home: string): Promise<(() => Promise<void>) | undefined> {
  ensureStateFolder(home);
  try {
    // Losing the lock is harmless: only one Manager can hold the port.
    return await lock(join(home, 'start'), { realpath: false, stale: 5000, onCompromised: () => undefined });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ELOCKED') return undefined;
    throw error;
  }
}

async function launch(
  { bundle, inProcess, ...options }: LaunchOptions,
  home: string,
): Promise<ManagerAddress> {
  const port = options.port ?? readDesiredPort(home);
  const problem = await portProblem(port);
  if (problem) {
    const winner = await findManager(home);
    if (winner) return winner;
    throw new Error(problem);
  }
  const detached = inProcess ? undefined : await launchDetached(bundle, home, port);
  if (detached) return detached;
  const { startManager } = createRequire(bundle)(bundle) as {
    startManager(options: { home: string; port: number }): Promise<{ address: ManagerAddress }>;
  };
  return (await startManager({ home, port })).address;
}

/** In its own process, the Manager outlives the editor or the shell that started it. */
async function launchDetached(
  bundle: string,
  home: string,
  port: number,
): Promise<ManagerAddress | undefined> {
  const child = spawn(process.execPath, [...MANAGER_FLAGS, bundle, String(port)], {
    // Windows cannot delete or rename a folder that is a process's working directory.
    cwd: tmpdir(),
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
    env: { ...process.env, COCOS_MCP_HOME: home, ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: '' },
  });
  let ended = false;
  const end = (): void => {
    ended = true;
  };
  child.once('error', end).once('exit', end).unref();
  for (const deadline = Date.now() + START_TIMEOUT; !ended && Date.now() < deadline; ) {
    await sleep(15);
    const started = await findManager(home);
    if (started) return started;
  }
  child.kill();
  return findManager(home);
}
