import { quote, Refusal, type Reply, type WorkerCall } from '@cocos-mcp/contract';

const KEPT_RESULTS = 32;
const PROGRESS_INTERVAL = 250;

type Listener = (message: string) => void;

interface Job {
  result: Promise<Reply>;
  /** The latest call that waits for it. */
  listener: Listener;
  lastProgress?: string;
}

/** Every call is a job while it runs. The results of slow ones are kept, as the Manager may have stopped waiting. */
export class Jobs {
  private readonly jobs = new Map<string, Job>();
  private readonly kept: string[] = [];

  /** `work` must not reject. */
  start(
    { id, deadline }: WorkerCall,
    listener: Listener,
    work: (progress: (done: number, total: number) => void) => Promise<Reply>,
  ): Promise<Reply> {
    const startedAt = Date.now();
    let nextNotice = startedAt + PROGRESS_INTERVAL;
    const job: Job = {
      listener,
      result: Promise.resolve().then(async () => {
        const reply = await work((done, total) => {
          if (Date.now() < nextNotice) return;
          nextNotice = Date.now() + PROGRESS_INTERVAL;
          job.lastProgress = `${done} of ${total}`;
          job.listener(job.lastProgress);
        });
        if (Date.now() >= (startedAt + deadline) / 2) this.keep(id);
        else this.jobs.delete(id);
        return reply;
      }),
    };
    this.jobs.set(id, job);
    return job.result;
  }

  follow(id: string, listener: Listener): Promise<Reply> {
    const job = this.jobs.get(id);
    if (!job) {
      throw new Refusal(
        'INVALID_ARGUMENT',
        `There is no job ${quote(id)}. A Worker keeps the last ${KEPT_RESULTS} results, and loses them when it restarts.`,
        'Read what the call was to change, to see whether it did.',
      );
    }
    job.listener = listener;
    if (job.lastProgress) listener(job.lastProgress);
    return job.result;
  }

  private keep(id: string): void {
    this.kept.push(id);
    if (this.kept.length > KEPT_RESULTS) this.jobs.delete(this.kept.shift() as string);
  }
}
