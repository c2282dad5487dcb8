import { fork } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type ResourceLimits, Worker } from 'node:worker_threads';
import type { Port, ThreadData } from '../bridge';

/** A running Worker. */
export interface Running {
  port: Port;
  /** With the reason, if it failed. */
  ended: Promise<string | undefined>;
  end(): void;
}

/** What the Worker's process sends to the editor. */
export type Relayed = { started: true } | { failure: string | undefined } | { message: unknown };

const START_PATIENCE = 20_000;

export function launchThread(data: ThreadData, limits: ResourceLimits = {}): Running {
  const thread = new Worker(join(__dirname, 'worker.cjs'), {
    workerData: data,
    resourceLimits: { stackSizeMb: 8, ...limits },
  });
  let failure: string | undefined;
  thread.on('error', (error) => {
    failure = error.message;
  });
  return {
    port: thread,
    ended: new Promise((resolve) => thread.on('exit', () => resolve(failure))),
    end: () => void thread.terminate(),
  };
}

/**
 * A thread that runs out of memory can end its whole process, whatever its limits, so that process must not be
 * Creator. Nothing when Creator's binary does not run as Node.
 */
export async function launchProcess(data: ThreadData): Promise<Running | undefined> {
  const child = fork(join(__dirname, 'worker-process.cjs'), [JSON.stringify(data)], {
    execPath: data.execPath,
    execArgv: [],
    // Windows cannot delete or rename a folder that is a process's working directory.
    cwd: tmpdir(),
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: '' },
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let failure: string | undefined;
  child.stderr?.on('data', (text) => {
    failure = /FATAL ERROR: (.*)/.exec(String(text))?.[1] ?? failure;
  });
  const ended = new Promise<string | undefined>((resolve) => {
    child.on('error', (error) => resolve(error.message));
    child.on('close', (code, signal) =>
      resolve(failure ?? (code === 0 ? undefined : `It ended with ${signal ?? code}.`)),
    );
  });
  // The Worker can speak before anyone listens.
  const early: unknown[] = [];
  let deliver = (message: unknown): unknown => early.push(message);
  const started = await new Promise<boolean>((resolve) => {
    setTimeout(() => resolve(false), START_PATIENCE).unref();
    void ended.then(() => resolve(false));
    child.on('message', (relayed: Relayed) => {
      if ('message' in relayed) deliver(relayed.message);
      else if ('failure' in relayed) failure = relayed.failure;
      else resolve(true);
    });
  });
  const end = (): void => void child.kill('SIGKILL');
  if (!started) return void end();
  const port: Port = {
    // A process that has gone is noticed through `ended`.
    postMessage: (message) => child.send(message as object, () => undefined),
    on(_event, listener) {
      deliver = listener;
      queueMicrotask(() => early.splice(0).map(listener));
    },
  };
  return { port, ended, end };
}
