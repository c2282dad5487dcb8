import type { ActionName } from './actions';
import type { ErrorBody } from './errors';
import type { Reply } from './reply';
import type { WorkerMode, WorkerState } from './worker-states';

export const PACKAGE_VERSION = '0.0.1-dev.0';
export const PROTOCOL_VERSION = '0.0.1';
export const CONTRACT_VERSION = '0.0.1';
export const CONTRACT_STATUS = 'development';
/** Part of the contract's digest. Raise it when a message between the Manager and a Worker changes. */
export const WORKER_PROTOCOL = 3;

/** One Worker owns a path, and the others on it stand by. */
export type WorkerRole = 'owner' | 'standby' | 'refused';

export interface ProjectIdentity {
  projectId: string;
  name: string;
  /** The real path of the project's folder. */
  path: string;
}

/** What a Worker says of itself. Its `projectId` is the bare uuid. */
export interface WorkerReport extends ProjectIdentity {
  mode: WorkerMode;
  state: WorkerState;
  /** Why it is not ready, and what helps. */
  reason?: string;
  creatorVersion?: string;
  /** True while it may still write: it owns the path, or a write that it began has not settled. */
  holding: boolean;
  /** The paths of other folders with its uuid that start with it, so that none has the bare uuid meanwhile. */
  copies?: string[];
  /** Creator's preview server, and since when it is known to hold that port, in epoch milliseconds. */
  preview?: { port: number; since: number };
  /** A file that it keeps touching for as long as its process is not suspended. */
  pulse?: string;
}

/** A Worker whose pulse has stopped for this long is taken for suspended. */
export const SUSPENDED_MILLISECONDS = 3000;

export interface WorkerCall {
  /** For an action of scope `game`, a Worker only authorizes: it answers `granted`, or replies with the refusal. */
  type: 'call' | 'authorize';
  /** Unique across Managers, so it also names the job if the call takes long. */
  id: string;
  name: ActionName;
  /** Validated, without `action`, and with the folder id as `projectId`. */
  input: Record<string, unknown>;
  /** When the Manager stops waiting and hands the agent the job's id, in epoch milliseconds. */
  deadline: number;
}

/** `report` keeps its shape in every release, so that a Manager can say why it refuses another contract. */
export type WorkerMessage =
  | { type: 'report'; digest: string; report: WorkerReport }
  | { type: 'progress'; id: string; message: string }
  | { type: 'granted'; id: string }
  | { type: 'reply'; id: string; reply: Reply };

/** `cancel` keeps a call from starting. One that has started runs to its end. Both are answered. */
export type ManagerMessage =
  { type: 'role'; role: WorkerRole; reason?: string } | { type: 'cancel'; id: string } | WorkerCall;

/** One entry of `list_projects`. */
export interface ProjectListing extends ProjectIdentity {
  mode: WorkerMode | 'game';
  state: WorkerState;
  reason?: string;
  creatorVersion?: string;
  /** How many other Workers wait on the same path. */
  standby?: number;
  /** How many running games belong to the project. */
  games?: number;
}

export interface GameListing {
  gameId: string;
  projectId: string;
  /** The folder that it comes from, when that is known. */
  path?: string;
  /** Several folders have its uuid, which `projectId` then is, and nothing tells which of them it comes from. */
  unassigned?: true;
  name: string;
  url?: string;
  scene?: string;
}

/** What `system_control.status`, the status page and the panel show. */
export interface ManagerStatus {
  url: string;
  version: string;
  contract: { version: string; status: string; digest: string };
  /** The SHA-256 of the Manager's bundle. */
  programDigest?: string;
  pid: number;
  port: number;
  /** Present when a Manager that is started without `--port` would listen elsewhere. */
  desiredPort?: number;
  uptimeSeconds: number;
  projects: ProjectListing[];
  games: GameListing[];
}

/** The reply to a call that goes on as a job. A write also has the fields of an `unknown` write. */
export interface RunningJob {
  job: string;
  /** The folder id, which holds even if the bare uuid becomes ambiguous meanwhile. */
  projectId?: string;
  status: 'running' | 'unknown';
  progress?: string;
  next?: string;
  error?: ErrorBody;
}
