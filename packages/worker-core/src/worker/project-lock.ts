import { Refusal } from '@cocos-mcp/contract';

type Release = () => void;

interface Waiter {
  exclusive: boolean;
  enter(release: Release): void;
  fail(refusal: Refusal): void;
}

/** Reads share a project and a write has it alone, in order of arrival, so that no read sees half a write. */
export class ProjectLock {
  private readers = 0;
  private writer = false;
  private readonly queue = new Set<Waiter>();

  get writing(): boolean {
    return this.writer;
  }

  /** Refuses a call whose turn does not come in time. Such a call never starts. */
  async acquire(exclusive: boolean, deadline: number): Promise<Release> {
    if (Date.now() >= deadline) throw turnNeverCame();
    if (this.queue.size === 0 && this.allows(exclusive)) return this.enter(exclusive);
    let timer: NodeJS.Timeout | undefined;
    return new Promise<Release>((enter, fail) => {
      const waiter = { exclusive, enter, fail };
      this.queue.add(waiter);
      timer = setTimeout(() => {
        if (this.queue.delete(waiter)) fail(turnNeverCame());
        this.advance();
      }, deadline - Date.now());
    }).finally(() => clearTimeout(timer));
  }

  refuseWaiting(refusal: Refusal): void {
    for (const waiter of this.queue) waiter.fail(refusal);
    this.queue.clear();
  }

  private allows(exclusive: boolean): boolean {
    return !this.writer && (!exclusive || this.readers === 0);
  }

  private enter(exclusive: boolean): Release {
    if (exclusive) this.writer = true;
    else this.readers++;
    return () => {
      if (exclusive) this.writer = false;
      else this.readers--;
      this.advance();
    };
  }

  private advance(): void {
    for (const waiter of this.queue) {
      if (!this.allows(waiter.exclusive)) return;
      this.queue.delete(waiter);
      waiter.enter(this.enter(waiter.exclusive));
    }
  }
}

export function turnNeverCame(): Refusal {
  return new Refusal(
    'TIMEOUT',
    'Earlier calls kept the project busy for too long. This one never started, and changed nothing.',
    'Call again.',
  );
}
