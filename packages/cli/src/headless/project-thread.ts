// The thread of one headless project. With its own link to the Manager, it never waits for another project.
import { parentPort, workerData } from 'node:worker_threads';
import { startHeadlessWorker } from '@cocos-mcp/worker-core';
import type { ThreadData, ThreadState } from './messages';

const worker = startHeadlessWorker({
  ...(workerData as ThreadData),
  onChange: () => {
    const state: ThreadState = { report: worker.report(), role: worker.role, problem: worker.problem };
    parentPort?.postMessage(state);
  },
});

parentPort?.once('message', () => worker.close().then(() => process.exit(0)));
