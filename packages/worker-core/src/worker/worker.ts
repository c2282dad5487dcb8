import {
  type Action,
  contractDigest,
  errorReply,
  folderId,
  isWrite,
  type ManagerMessage,
  Refusal,
  type WorkerMode,
  type WorkerReport,
  type WorkerRole,
} from '@cocos-mcp/contract';
import { GameRunner } from '@cocos-mcp/game-runner';
import { type LaunchOptions, type ManagerAddress, stateFolder, WorkerLink } from '@cocos-mcp/manager/client';
import { creatorVersionProblem, type Inspection, realFolder, watchProject } from '../identity/identity';
import { readSettings, writeSettings } from '../identity/settings';
import { type CallContext, CallRunner, type Executor } from './call-runner';
import { FolderWriter } from './folder-writer';
import { markOpenInCreator, refuseWhileCreatorIsOpen } from './open-editors';
import { Pulse } from './pulse';

export interface WorkerOptions extends Executor {
  root: string;
  mode: WorkerMode;
  /** The version of the Creator that runs the Worker. */
  creatorVersion?: string;
  /** Of the Creator that a Worker in another process serves. */
  editorPid?: number;
  manager: LaunchOptions;
  copies?: WorkerReport['copies'];
  /** Start as `loading`, until `setLoading(undefined)`. */
  loading?: boolean;
  /** Its report, role, Manager or problem has changed. */
  onChange?(): void;
}

/** How soon a change of identity shows in `list_projects`. A call sees it at once. */
const INSPECTION_INTERVAL = 1000;
const CLOSING_PATIENCE = 10_000;

/** Serves one project to the Manager, the same way in Creator and headless. */
export class ProjectWorker {
  /** Missing while no Manager has answered. */
  role?: WorkerRole;
  manager?: ManagerAddress;
  /** Why the Manager refuses it, or why no Manager can be reached. */
  problem?: string;
  private inspection: Inspection;
  private loading?: string;
  private preview?: WorkerReport['preview'];
  private readiness: 'ready' | 'compiling' = 'ready';
  private closing = false;
  private published = '';
  private readonly inspectAnew: () => Inspection;
  /** A headless Worker never takes over from a Creator that is open, so Creator needs none. */
  private readonly pulse: Pulse | undefined;
  private readonly writer: FolderWriter;
  private readonly runner: CallRunner;
  private readonly games = new GameRunner(() => this.manager?.port);
  private readonly link: WorkerLink;
  private readonly inspections: NodeJS.Timeout;

  constructor(private readonly options: WorkerOptions) {
    this.inspectAnew = watchProject(realFolder(options.root));
    this.inspection = this.inspectAnew();
    this.pulse = options.mode === 'headless' ? new Pulse(options.manager.home ?? stateFolder()) : undefined;
    this.writer = new FolderWriter(realFolder(options.root), this.pulse);
    if (options.loading) this.loading = 'Creator is starting.';
    if (options.mode === 'creator') this.settleIn();
    const execute: Executor['execute'] = (name, input, context) =>
      options.execute(name, input, { ...context, runner: this.games });
    this.runner = new CallRunner(
      { ...options, execute },
      {
        checkAccess: (action, input) => this.checkAccess(action, input),
        alone: (input, deadline, write) => {
          if (input.dryRun !== true) return this.writer.alone(deadline, write);
          this.writer.takeOver();
          return write();
        },
        changed: () => this.publish(),
      },
    );
    this.link = new WorkerLink(options.manager, {
      opened: (manager) => {
        this.manager = manager;
        this.pulse?.reset();
        this.published = '';
        this.publish();
      },
      message: (message) => this.receive(message),
      lost: (problem) => {
        this.manager = undefined;
        this.takeRole(undefined, problem);
      },
    });
    this.inspections = setInterval(() => this.inspect(), INSPECTION_INTERVAL).unref();
  }

  report(): WorkerReport {
    const { projectId, name, path } = this.inspection;
    const { mode, creatorVersion, copies } = this.options;
    const [refusal, { blocked, writing }] = [this.refusal(), this.runner];
    return {
      projectId,
      name,
      path,
      mode,
      creatorVersion,
      state: refusal ? 'refused' : this.loading ? 'loading' : blocked ? 'blocked' : this.readiness,
      reason: refusal ?? this.loading ?? blocked,
      holding: this.role === 'owner' || writing,
      copies,
      preview: this.preview,
      pulse: this.pulse?.file,
    };
  }

  /** With a reason, calls wait and are then turned down. Without one, the project is ready. */
  setLoading(reason: string | undefined): void {
    this.loading = reason;
    this.publish();
  }

  /** Tells the Manager that pages from this port are this folder's game. */
  setPreviewPort(port: number): void {
    this.preview = { port, since: Date.now() };
    this.publish();
  }

  setCompiling(compiling: boolean): void {
    this.readiness = compiling ? 'compiling' : 'ready';
    this.publish();
  }

  /** Lets a write that is under way finish and answer first. */
  async close(): Promise<void> {
    this.closing = true;
    clearInterval(this.inspections);
    this.runner.refuseWaiting(notOwner());
    if (!this.runner.blocked) await this.runner.drain(CLOSING_PATIENCE);
    await new Promise(setImmediate);
    this.writer.stop();
    await this.games.close();
    await this.link.close();
    await this.pulse?.close();
  }

  private settleIn(): void {
    const { path, projectId } = this.inspection;
    markOpenInCreator(path, this.options.editorPid);
    if (!this.refusal() && readSettings(path).projectId === undefined) writeSettings(path, { projectId });
  }

  private refusal(): string | undefined {
    const { creatorVersion } = this.options;
    return (
      this.inspection.refusal ??
      (creatorVersion === undefined ? undefined : creatorVersionProblem(creatorVersion))
    );
  }

  private receive(message: ManagerMessage): void {
    if (message.type === 'role') {
      this.takeRole(message.role, message.reason);
    } else if (message.type === 'cancel') {
      this.runner.cancel(message.id);
    } else if (message.type === 'authorize') {
      try {
        this.runner.authorize(message);
        this.link.send({ type: 'granted', id: message.id });
      } catch (error) {
        this.link.send({ type: 'reply', id: message.id, reply: errorReply(error) });
      }
    } else {
      const { id } = message;
      void this.runner
        .run(message, (text) => this.link.send({ type: 'progress', id, message: text }))
        .then((reply) => this.link.send({ type: 'reply', id, reply }));
    }
  }

  private takeRole(role: WorkerRole | undefined, problem: string | undefined): void {
    this.role = role;
    this.problem = problem;
    // The new owner could neither stop this game nor tell it from its own.
    if (role === 'standby' || role === 'refused') void this.games.close();
    if (role === 'owner') this.writer.takeOver();
    else this.runner.refuseWaiting(notOwner());
    if (!this.publish()) this.options.onChange?.();
  }

  private checkAccess(action: Action, input: Record<string, unknown>): CallContext['permissions'] {
    this.inspect();
    const { projectId, path, permissions } = this.inspection;
    const refusal = this.refusal();
    if (refusal) throw new Refusal('PROJECT_REFUSED', refusal, 'system_control {"action":"list_projects"}');
    if (this.closing || this.role !== 'owner' || input.projectId !== folderId({ uuid: projectId, path }))
      throw notOwner();
    if (this.options.mode === 'headless' && isWrite(action) && input.dryRun !== true)
      refuseWhileCreatorIsOpen(path);
    return permissions;
  }

  private inspect(): void {
    // The calls that were sent to a sleeper have been given up, and a standby may own the project by now.
    if (this.role !== undefined && this.pulse?.slept) {
      this.link.reconnect();
      this.takeRole(undefined, undefined);
    }
    const before = this.inspection;
    this.inspection = this.inspectAnew();
    const { projectId, name, refusal } = this.inspection;
    if (projectId !== before.projectId || name !== before.name || refusal !== before.refusal) this.publish();
  }

  /** Tells the Manager what has changed, if anything has. */
  private publish(): boolean {
    const report = this.report();
    const text = JSON.stringify(report);
    if (text === this.published) return false;
    this.published = text;
    this.link.send({ type: 'report', digest: contractDigest(), report });
    this.options.onChange?.();
    return true;
  }
}

function notOwner(): Refusal {
  return new Refusal(
    'PROJECT_NOT_READY',
    'The project changed hands before this call started, so it changed nothing.',
    'system_control {"action":"wait_for_project"}, then call again.',
  );
}
