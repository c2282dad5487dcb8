const MAX_LEASE_MILLISECONDS = 30 * 60_000;
const MAX_LEASES = 1000;

/** Lets callers wait for a change of projects or games, and ends the Manager once nobody needs it. */
export class Lifecycle {
  private readonly leases = new Map<string, NodeJS.Timeout>();
  private readonly waiters = new Set<() => void>();
  private idleTimer?: NodeJS.Timeout;
  private stopped = false;

  constructor(
    private readonly idleMilliseconds: number,
    private readonly inUse: () => boolean,
    private readonly exit: () => void,
  ) {}

  /** Something came, went or changed its state. */
  changed(): void {
    for (const waiter of this.waiters) waiter();
    this.watchIdleness();
  }

  /** A pending start, which expires by itself. */
  lease(id: string, milliseconds: number): void {
    clearTimeout(this.leases.get(id));
    this.leases.delete(id);
    if (milliseconds > 0) {
      if (this.leases.size >= MAX_LEASES) this.lease(this.leases.keys().next().value as string, 0);
      const expiry = setTimeout(() => this.lease(id, 0), Math.min(milliseconds, MAX_LEASE_MILLISECONDS));
      this.leases.set(id, expiry.unref());
    }
    this.watchIdleness();
  }

  /** The first defined result of `find`, or nothing when time is up or the caller has gone. */
  waitFor<Found>(
    find: () => Found | undefined,
    milliseconds: number,
    signal: AbortSignal,
  ): Promise<Found | undefined> {
    return new Promise((resolve, reject) => {
      const finish = (found?: Found): void => {
        clearTimeout(timer);
        signal.removeEventListener('abort', cancel);
        this.waiters.delete(check);
        this.watchIdleness();
        resolve(found);
      };
      const cancel = (): void => finish();
      const check = (): void => {
        try {
          const found = find();
          if (found !== undefined) finish(found);
        } catch (error) {
          reject(error);
          finish();
        }
      };
      const timer = setTimeout(cancel, Math.max(0, milliseconds)).unref();
      signal.addEventListener('abort', cancel);
      this.waiters.add(check);
      this.watchIdleness();
      check();
    });
  }

  /** Skips the idle time. False when somebody still needs the Manager. */
  retire(): boolean {
    if (this.needed) return false;
    setImmediate(this.exit);
    return true;
  }

  stop(): void {
    this.stopped = true;
    this.watchIdleness();
  }

  private get needed(): boolean {
    return this.inUse() || this.leases.size > 0 || this.waiters.size > 0;
  }

  private watchIdleness(): void {
    if (this.stopped || this.needed) {
      clearTimeout(this.idleTimer);
      this.idleTimer = undefined;
    } else {
      this.idleTimer ??= setTimeout(this.exit, this.idleMilliseconds);
    }
  }
}
