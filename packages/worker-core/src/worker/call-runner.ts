import {
  type Action,
  type ActionName,
  errorReply,
  findAction,
  isWrite,
  Refusal,
  type Reply,
  type WorkerCall,
} from '@cocos-mcp/contract';
import { type ActionContext, requirePermission } from '../ports/context';
import { Jobs } from './jobs';
import { ProjectLock, turnNeverCame } from './project-lock';

export type CallContext = Pick<ActionContext, 'permissions' | 'progress' | 'exclusively' | 'runner'>;

export interface Executor {
  execute(name: ActionName, input: Record<string, unknown>, context: CallContext): Promise<Reply>;
  /** Asked after each write: a promise while the host still awaits something that the write began. */
  unsettled?(): Promise<unknown> | undefined;
}

interface Gate {
  /** The permissions in force as the call starts, or a refusal when it may not start. */
  checkAccess(action: Action, input: Record<string, unknown>): CallContext['permissions'];
  /** Runs a write as the folder's only writer, among all servers. */
  alone(input: Record<string, unknown>, deadline: number, write: () => Promise<Reply>): Promise<Reply>;
  /** `writing` or `blocked` may have changed. */
  changed(): void;
}

/** These show why a project is stuck, so they never wait for it. */
const LOCK_FREE: ReadonlySet<string> = new Set(['project_query.logs', 'project_query.screenshot']);

/** A queued call gives up this long before the Manager would, so that the agent hears that nothing changed. */
const REPLY_MARGIN = 250;

/** Runs the calls of one project: one write at a time, and none while an earlier one has not settled. */
export class CallRunner {
  /** Why the project is blocked. */
  blocked?: string;
  private readonly lock = new ProjectLock();
  private readonly jobs = new Jobs();
  /** The ids of the calls that have not ended, and that their clients still want. */
  private readonly wanted = new Set<string>();

  constructor(
    private readonly executor: Executor,
    private readonly gate: Gate,
  ) {}

  get writing(): boolean {
    return this.lock.writing;
  }

  /** Never rejects. */
  async run(call: WorkerCall, notify: (message: string) => void): Promise<Reply> {
    try {
      const action = findAction(call.name);
      if (action.name === 'project_query.job') {
        this.authorize(call);
        return await this.jobs.follow(String(call.input.job), notify);
      }
      this.wanted.add(call.id);
      return await this.jobs.start(call, notify, (progress) =>
        this.perform(action, call, progress).catch(errorReply),
      );
    } catch (error) {
      return errorReply(error);
    } finally {
      this.wanted.delete(call.id);
    }
  }

  /** A call that still waits for its turn will not start. */
  cancel(id: string): void {
    this.wanted.delete(id);
  }

  /** Throws the refusal unless the call may start and has its permission. */
  authorize({ name, input }: WorkerCall): void {
    const action = findAction(name);
    requirePermission({ permissions: this.gate.checkAccess(action, input) }, action.permission);
  }

  refuseWaiting(refusal: Refusal): void {
    this.lock.refuseWaiting(refusal);
  }

  /** Resolves once no write is under way, or after `patience`. */
  async drain(patience: number): Promise<void> {
    if (!this.writing) return;
    await this.lock.acquire(false, Date.now() + patience).then(
      (release) => release(),
      () => undefined,
    );
  }

  private async perform(action: Action, call: WorkerCall, progress: CallContext['progress']): Promise<Reply> {
    const { name, input, deadline } = call;
    const exclusively: CallContext['exclusively'] = async (work) => {
      if (this.blocked) throw this.blockage();
      const release = await this.lock.acquire(true, deadline - REPLY_MARGIN);
      return work().finally(release);
    };
    const execute = async (): Promise<Reply> => {
      // A synchronous call ahead in the queue keeps timers from firing.
      if (Date.now() >= deadline) throw turnNeverCame();
      const run = (): Promise<Reply> => {
        if (!this.wanted.has(call.id))
          throw new Refusal('TIMEOUT', 'The client gave this call up before it started. It changed nothing.');
        const permissions = this.gate.checkAccess(action, input);
        return this.executor.execute(name, input, { permissions, progress, exclusively });
      };
      if (!isWrite(action)) return run();
      // Asked before the wait for another server too, so that a call that may not run takes nothing from it.
      this.gate.checkAccess(action, input);
      return this.gate.alone(input, deadline - REPLY_MARGIN, run);
    };
    const exclusive = isWrite(action) || (action.effect === 'control' && action.scope === 'document');
    if (!exclusive && (action.effect === 'control' || LOCK_FREE.has(name))) return execute();
    if (this.blocked) throw this.blockage();
    const release = await this.lock.acquire(exclusive, deadline - REPLY_MARGIN);
    if (!exclusive) return execute().finally(release);

    const timeOut = setTimeout(
      () => this.block(`${name} (job ${call.id}) has not ended yet.`),
      deadline - REPLY_MARGIN - Date.now(),
    );
    const settle = (): void => {
      this.blocked = undefined;
      release();
      this.gate.changed();
    };
    try {
      return await execute();
    } finally {
      clearTimeout(timeOut);
      const pending = this.executor.unsettled?.();
      if (pending) {
        this.block(`The editor has not answered a message of ${name} yet. It may be showing a dialog.`);
        pending.then(settle, settle);
      } else settle();
    }
  }

  private block(reason: string): void {
    this.blocked = reason;
    this.lock.refuseWaiting(this.blockage());
    this.gate.changed();
  }

  private blockage(): Refusal {
    return new Refusal(
      'PROJECT_NOT_READY',
      `The project is blocked, and this call changed nothing. ${this.blocked}`,
      'system_control {"action":"wait_for_project"} with the projectId',
    );
  }
}
