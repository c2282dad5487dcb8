import { Worker } from 'node:worker_threads';
import { connect, type EditorApi, type Remote, type ThreadApi, type ThreadData } from '../bridge';
import { editorApi } from './editor-api';

const RESTART_DELAY = 1000;
const MAX_RESTARTS = 5;
/** A thread that lived this long did not fail at start-up, so its crash does not count towards the limit. */
const HEALTHY_AFTER = 60_000;
const CLOSING_PATIENCE = 12_000;

/** Runs the Worker off Electron's main thread, and starts it again if it crashes. */
export class WorkerThread {
  api?: Remote<ThreadApi>;
  /** Why there is no thread. */
  failure?: string;
  private thread?: Worker;
  private restart?: NodeJS.Timeout;
  private failures = 0;
  private stopped = false;

  constructor(
    private readonly file: string,
    private readonly data: ThreadData,
  ) {
    this.start();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.restart);
    const giveUp = setTimeout(() => void this.thread?.terminate(), CLOSING_PATIENCE);
    // A thread that has died meanwhile is as closed as one that answered.
    await this.api?.close().catch(() => undefined);
    clearTimeout(giveUp);
    await this.thread?.terminate();
  }

  private start(): void {
    const startedAt = Date.now();
    const thread = new Worker(this.file, { workerData: this.data, resourceLimits: { stackSizeMb: 8 } });
    const api = connect<ThreadApi, EditorApi>(thread, editorApi);
    this.thread = thread;
    this.api = api;
    thread.on('error', (error) => {
      this.failure = error.message;
      console.error('[cocos-mcp] The Worker crashed.', error);
    });
    thread.on('exit', () => {
      this.api = undefined;
      api.$close();
      this.failures = Date.now() - startedAt > HEALTHY_AFTER ? 1 : this.failures + 1;
      if (this.stopped || this.failures > MAX_RESTARTS) return;
      this.restart = setTimeout(() => this.start(), RESTART_DELAY);
    });
  }
}
