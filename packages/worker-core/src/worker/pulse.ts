import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { threadId, Worker } from 'node:worker_threads';
import { SUSPENDED_MILLISECONDS } from '@cocos-mcp/contract';
import { isAlive } from '@cocos-mcp/manager/client';
import { discard, namesIn } from '../disk/operations';

/** `clock` holds the time of the last beat and the longest pause between two, in milliseconds. */
const THREAD = `
const { parentPort, workerData: { file, clock } } = require('node:worker_threads');
const { utimesSync, writeFileSync } = require('node:fs');
let folder;
parentPort.on('message', (path) => { folder = path; });
try { writeFileSync(file, ''); } catch {}
setInterval(() => {
  const [now, last] = [process.hrtime.bigint() / 1000000n, Atomics.load(clock, 0)];
  if (last > 0n && now - last > Atomics.load(clock, 1)) Atomics.store(clock, 1, now - last);
  Atomics.store(clock, 0, now);
  for (const path of [file, folder]) try { if (path) utimesSync(path, new Date(), new Date()); } catch {}
}, 250);
`;

let pulses = 0;

/**
 * Tells a suspended process from a busy one. A thread of its own keeps touching a file for the Manager, and the
 * writer's lock for other servers, however long a synchronous handler runs.
 */
export class Pulse {
  readonly file: string;
  private readonly clock = new BigInt64Array(new SharedArrayBuffer(16));
  private readonly thread: Worker;

  constructor(home: string) {
    const folder = join(home, 'pulses');
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
    } catch {
      // The link names the problem with the state folder.
    }
    for (const name of namesIn(folder)) if (!isAlive(Number.parseInt(name, 10))) discard(join(folder, name));
    this.file = join(folder, `${process.pid}-${threadId}-${++pulses}`);
    const workerData = { file: this.file, clock: this.clock };
    this.thread = new Worker(THREAD, { eval: true, execArgv: [], workerData });
    this.thread.unref();
  }

  /** Whether the process has stood still since `reset`, for so long that others may have taken over. */
  get slept(): boolean {
    const [last, longest] = [Atomics.load(this.clock, 0), Atomics.load(this.clock, 1)];
    const silence = last > 0n ? process.hrtime.bigint() / 1_000_000n - last : 0n;
    return silence > SUSPENDED_MILLISECONDS || longest > SUSPENDED_MILLISECONDS;
  }

  reset(): void {
    Atomics.store(this.clock, 1, 0n);
  }

  alsoTouch(folder: string | undefined): void {
    this.thread.postMessage(folder);
  }

  async close(): Promise<void> {
    await this.thread.terminate();
    discard(this.file);
  }
}
