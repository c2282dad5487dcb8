import { execFile } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { REPO, scratchFolder } from './projects';

/** The built command. Run `npm run bundle` first. */
export const CLI = join(REPO, 'packages/cli/bin/cocos-mcp.cjs');

/** Node reads a machine's extra certificates at each start, which can double its time. Nothing here uses TLS. */
export const PLAIN_ENV: NodeJS.ProcessEnv = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

export interface CommandResult {
  code: number;
  stdout: string;
  stderr: string;
}

/** A state folder whose desired port is a free one, so that a test never meets another's Manager. */
export interface TestHome {
  folder: string;
  port: number;
  url: string;
  /** The environment for anything that should use this home. */
  env: Record<string, string>;
  /** Runs the built `cocos-mcp` to its end. */
  run(args: string[], options?: { cwd?: string; input?: string }): Promise<CommandResult>;
  /** The pid of the Manager that last started in this home. */
  managerPid(): number | undefined;
  /** Ends that Manager with SIGKILL, if it still runs. */
  killManager(): Promise<void>;
}

function listenAt(port: number): Promise<Server | undefined> {
  return new Promise((resolve) => {
    const server = createServer();
    server.once('error', () => resolve(undefined)).listen(port, '127.0.0.1', () => resolve(server));
  });
}

/**
 * A port that stays free until this process uses it. It is below those that the system gives to a browser or to
 * `listen(0)`, and other test processes pass it over while this one holds the odd port after it.
 */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = 2 * randomInt(10_000, 16_000);
    const claim = (await listenAt(port + 1))?.unref();
    const trial = claim && (await listenAt(port));
    if (trial) return new Promise((resolve) => trial.close(() => resolve(port)));
    claim?.close();
  }
}

export async function makeHome(extraEnv: Record<string, string> = {}): Promise<TestHome> {
  const folder = scratchFolder();
  const port = await freePort();
  writeFileSync(join(folder, 'config.json'), JSON.stringify({ formatVersion: 1, desiredPort: port }));
  const env = { ...PLAIN_ENV, COCOS_MCP_HOME: folder, ...extraEnv } as Record<string, string>;
  const recordPath = join(folder, 'manager.json');
  const record = (): { pid: number; port: number } | undefined =>
    existsSync(recordPath) ? JSON.parse(readFileSync(recordPath, 'utf8')) : undefined;
  return {
    folder,
    port,
    url: `http://127.0.0.1:${port}/mcp`,
    env,
    run: (args, { cwd, input } = {}) =>
      new Promise((resolve) => {
        const child = execFile(
          process.execPath,
          [CLI, ...args],
          { env, cwd, maxBuffer: 2 ** 28 },
          (_error, stdout, stderr) => resolve({ code: child.exitCode ?? 1, stdout, stderr }),
        );
        child.stdin?.end(input);
      }),
    managerPid: () => record()?.pid,
    async killManager() {
      const last = record();
      if (!last) return;
      // Only a Manager that still answers with this pid is ours to end.
      const status = await fetch(`http://127.0.0.1:${last.port}/status`)
        .then((response) => response.json())
        .catch(() => undefined);
      if (status?.pid === last.pid && last.pid !== process.pid) process.kill(last.pid, 'SIGKILL');
    },
  };
}
