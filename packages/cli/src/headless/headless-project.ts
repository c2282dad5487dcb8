import { Worker } from 'node:worker_threads';
import { bundledPath } from '../support/bundled-path';
import type { ThreadData, ThreadState } from './messages';

const RESTART_DELAY = 1000;

/** Keeps one project's thread running, even after a call has made it run out of memory. */
export class HeadlessProject {
  /** Resolves once a Manager has answered it, or could not be reached. */
  readonly answered: Promise<void>;
  private thread?: Worker;
  private restart?: NodeJS.Timeout;
  private closing = false;

  constructor(
    private readonly data: ThreadData,
    private readonly changed: (state: ThreadState) => void,
  ) {
    this.answered = new Promise((resolve) => this.start(resolve));
  }

  /** Lets a write that is under way finish first. */
  async close(): Promise<void> {
    this.closing = true;
    clearTimeout(this.restart);
    const { thread } = this;
    if (!thread) return;
    thread.postMessage('close');
    await new Promise((resolve) => thread.once('exit', resolve));
  }

  private start(answered: () => void): void {
    this.thread = new Worker(bundledPath('project-thread.cjs'), { workerData: this.data })
      .on('message', (state: ThreadState) => {
        this.changed(state);
        if (state.role || state.problem) answered();
      })
      .on('error', (error) => console.error(`The Worker of ${this.data.root} failed: ${error.message}`))
      .on('exit', () => {
        this.thread = undefined;
        answered();
        if (!this.closing) this.restart = setTimeout(() => this.start(answered), RESTART_DELAY);
      });
  }
}
