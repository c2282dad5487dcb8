import { randomBytes } from 'node:crypto';
import {
  type Action,
  contractDigest,
  isBase64,
  isRecord,
  isWrite,
  LIMITS,
  type ManagerMessage,
  Refusal,
  type Reply,
  WORKER_MODES,
  WORKER_STATES,
  type WorkerReport,
  type WorkerRole,
} from '@cocos-mcp/contract';
import type { WebSocket } from 'ws';
import type { CallContext } from '../mcp/call-context';
import { parseFrame } from './frames';
import { lostReply, queueIsFull, stillRunningReply } from './long-calls';
import { dropWhenSuspended } from './pulse';

interface PendingCall {
  action: Action;
  progress(message: string): void;
  settle(reply: Reply): void;
}

/** Sets this Manager's job ids apart from those that a Worker keeps from an earlier one. */
const CALL_PREFIX = randomBytes(3).toString('hex');
let lastCall = 0;
/** Stands for a `granted` message. No reply that a Worker sends is this object. */
const GRANTED: Reply = { text: '' };

/** The Manager's end of one Worker's link. */
export class WorkerConnection {
  /** Missing until the Worker has said who it is. */
  report?: WorkerReport;
  role?: WorkerRole;
  /** Why the Manager refuses it. */
  refusal?: string;
  digest = '';
  /** It was made owner, and has not confirmed since that it let go. */
  mayWrite = false;
  private readonly calls = new Map<unknown, PendingCall>();
  /** The writes that have timed out and not ended, by job. */
  private readonly overdue = new Map<unknown, string>();

  constructor(
    private readonly socket: WebSocket,
    private readonly changed: () => void,
  ) {
    socket.on('message', (data) => {
      if (!this.receive(String(data))) socket.close(1008, 'Not a message of the Worker protocol.');
    });
    dropWhenSuspended(socket, () => this.report?.pulse);
    socket.once('close', () => {
      for (const call of this.calls.values()) call.settle(lostReply(call.action, 'The Worker went away'));
    });
  }

  get compatible(): boolean {
    return this.digest === contractDigest();
  }

  /** Why the project is blocked, when its Worker is too deep in synchronous work to say so itself. */
  get stuck(): string | undefined {
    if (this.overdue.size === 0 || this.report?.state !== 'ready') return undefined;
    return this.overdue.values().next().value;
  }

  assign(role: WorkerRole, refusal?: string): void {
    if (role === this.role && refusal === this.refusal) return;
    this.role = role;
    this.refusal = refusal;
    this.mayWrite ||= role === 'owner';
    this.send({ type: 'role', role, reason: refusal });
  }

  /** Nothing when the Worker grants a game action's permission, and else its refusal. */
  async authorize(
    action: Action,
    projectId: string,
    deadline: number,
    context: CallContext,
  ): Promise<Reply | undefined> {
    const answer = await this.call(action, { projectId }, deadline, context);
    if (answer === GRANTED) return undefined;
    if (answer.isError) return answer;
    throw new Refusal('TIMEOUT', "The project's Worker is too busy to grant the permission.", 'Call again.');
  }

  /** The limits are here because a Worker that is busy with synchronous work can neither count nor watch a clock. */
  call(
    action: Action,
    input: Record<string, unknown>,
    deadline: number,
    context: CallContext,
  ): Promise<Reply> {
    context.signal.throwIfAborted();
    if (this.calls.size + this.overdue.size > LIMITS.queuedCalls) throw queueIsFull('project');
    const id = `${CALL_PREFIX}-${(++lastCall).toString(36)}`;
    const job = action.name === 'project_query.job' ? String(input.job) : id;
    let lastProgress: string | undefined;
    return new Promise((resolve) => {
      const cancel = (): void => this.send({ type: 'cancel', id });
      context.signal.addEventListener('abort', cancel);
      const settle = (reply: Reply): void => {
        context.signal.removeEventListener('abort', cancel);
        clearTimeout(timer);
        this.calls.delete(id);
        resolve(reply);
      };
      const timer = setTimeout(() => {
        settle(stillRunningReply(action, String(input.projectId), job, lastProgress));
        if (!isWrite(action)) return;
        this.overdue.set(id, `${action.name} (job ${id}) has not ended yet.`);
        this.changed();
      }, deadline - Date.now());
      const progress = (message: string): void => {
        lastProgress = message;
        context.progress?.(message);
      };
      this.calls.set(id, { action, progress, settle });
      this.send({
        type: action.scope === 'game' ? 'authorize' : 'call',
        id,
        name: action.name,
        input,
        deadline,
      });
    });
  }

  private send(message: ManagerMessage): void {
    this.socket.send(JSON.stringify(message));
  }

  /** False when the frame makes no sense. A Worker of another contract may send kinds that this one ignores. */
  private receive(text: string): boolean {
    const message = parseFrame(text);
    switch (message?.type) {
      case 'report':
        if (!isReport(message.report)) return false;
        this.report = message.report;
        this.digest = typeof message.digest === 'string' ? message.digest : '';
        this.mayWrite = this.role === 'owner' || message.report.holding;
        this.changed();
        return true;
      case 'progress':
        if (typeof message.message === 'string') this.calls.get(message.id)?.progress(message.message);
        return true;
      case 'granted':
        if (this.calls.get(message.id)?.action.scope === 'game') this.calls.get(message.id)?.settle(GRANTED);
        return true;
      case 'reply':
        if (!isReply(message.reply)) return false;
        this.calls.get(message.id)?.settle(message.reply);
        if (this.overdue.delete(message.id)) this.changed();
        return true;
      default:
        return message !== undefined;
    }
  }
}

function isReply(reply: unknown): reply is Reply {
  if (!isRecord(reply)) return false;
  const { text, isError = true, image } = reply;
  const isImage = isRecord(image) && typeof image.mimeType === 'string' && isBase64(image.data);
  return typeof text === 'string' && isError === true && (image === undefined || isImage);
}

function isReport(report: unknown): report is WorkerReport {
  if (!isRecord(report)) return false;
  const { projectId, name, path, reason = '', creatorVersion = '', mode, state, copies = [] } = report;
  return (
    Array.isArray(copies) &&
    [projectId, name, path, reason, creatorVersion, ...copies].every((field) => typeof field === 'string') &&
    `${projectId}${path}`.length <= 8192 &&
    WORKER_MODES.some((known) => known === mode) &&
    WORKER_STATES.some((known) => known === state)
  );
}
