import { connect, type EditorApi, type Remote, type ThreadApi, type ThreadData } from '../bridge';
import { editorApi } from './editor-api';
import { launchProcess, launchThread, type Running } from './launch';

const RESTART_DELAY = 1000;
const MAX_RESTARTS = 5;
/** A Worker that lived this long did not fail at start-up, so its crash does not count towards the limit. */
const HEALTHY_AFTER = 60_000;
const CLOSING_PATIENCE = 12_000;
/** Inside the editor, all threads share 4 GB. */
const IN_EDITOR = { maxOldGenerationSizeMb: 1536 };

/** Runs the Worker outside the editor if it can, and starts it again if it crashes. */
export class Supervisor {
  api?: Remote<ThreadApi>;
  /** Why there is no Worker. */
  failure?: string;
  /** Resolves once the latest launch has an `api`. */
  launched: Promise<Running>;
  private restart?: NodeJS.Timeout;
  private failures = 0;
  private stopped = false;

  constructor(private readonly data: ThreadData) {
    this.launched = this.start();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.restart);
    const { end, ended } = await this.launched;
    const giveUp = setTimeout(end, CLOSING_PATIENCE);
    // A Worker that has died meanwhile is as closed as one that answered.
    await this.api?.close().catch(() => undefined);
    clearTimeout(giveUp);
    end();
    await ended;
  }

  private async start(): Promise<Running> {
    const startedAt = Date.now();
    const running = (await launchProcess(this.data)) ?? launchThread(this.data, IN_EDITOR);
    const api = connect<ThreadApi, EditorApi>(running.port, editorApi);
    this.api = api;
    void running.ended.then((failure) => {
      this.api = undefined;
      api.$close();
      if (this.stopped) return;
      this.failure = failure;
      console.error(`[cocos-mcp] The Worker crashed. ${failure ?? ''}`);
      this.failures = Date.now() - startedAt > HEALTHY_AFTER ? 1 : this.failures + 1;
      if (this.failures > MAX_RESTARTS) return;
      this.restart = setTimeout(() => {
        this.launched = this.start();
      }, RESTART_DELAY);
    });
    return running;
  }
}
