import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Fixture } from '../fixture/fixtures';
import { SIMULATOR } from '../fixture/paths';

export const SIMULATOR_COMMAND = [process.execPath, SIMULATOR];
const QUIT_PATIENCE = 30_000;

/**
 * Starts an editor on a fixture, does the work, and then sends that child SIGTERM. This is the only place in
 * which a live run starts or signals a process. The work's signal also aborts if the editor ends early.
 */
export async function withEditor<Result>(
  [program = '', ...args]: string[],
  fixture: Fixture,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const log = openSync(`${fixture.path}.log`, 'w');
  const child = spawn(program, [...args, '--project', fixture.path, '--nologin'], {
    // An Electron-based terminal leaks these, and Creator then starts as a plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined, NODE_OPTIONS: undefined },
    stdio: ['ignore', log, log],
  });
  closeSync(log);
  const gone = new AbortController();
  const ended = new Promise<boolean>((resolve) => {
    const end = (why: string): void => {
      gone.abort(new Error(`The editor ${why}. Its output is in ${fixture.path}.log`));
      resolve(true);
    };
    child.once('error', (error) => end(`did not start: ${error.message}`));
    child.once('exit', (code, name) => end(`ended early (${name ?? `exit code ${code}`})`));
  });
  try {
    return await work(AbortSignal.any([signal, gone.signal]));
  } finally {
    child.kill('SIGTERM');
    if (!(await Promise.race([ended, sleep(QUIT_PATIENCE, false, { ref: false })]))) {
      console.log(`The editor (process ${child.pid}) has not quit. Close it yourself.`);
      child.unref();
    }
  }
}
