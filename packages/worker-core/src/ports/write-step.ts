import type { Change, Permission } from '@cocos-mcp/contract';
import type { Counted, ProjectChange } from '@cocos-mcp/project-model/rules';
import type { Seen } from '../disk/seen';
import type { DirtyPolicy, Preflight, WriteReceipt } from './host';

/** What a read from the editor or the disk found after a step. */
export interface Observation {
  changes: Change[];
  /** What was asked for and is not there. */
  notApplied: Change[];
  /** By url, for what exists now. */
  revisions: Record<string, string>;
  warnings?: string[];
}

/** What a step would do, for the rules to look at first. */
export interface Effect extends ProjectChange {
  /** Whether the step's own warnings or manifest tell of a problem already. */
  tells?(problem: Counted): boolean;
}

/** The part of a write that concerns one file. Making a step checks the request and changes nothing. */
export interface WriteStep {
  url: string;
  /** The revision now. Absent when there is nothing that the agent could have read. */
  revision?: string;
  /** The files as the plan saw them. The step does not run once they differ. A document's host compares by itself. */
  seen?: Seen;
  /** Beyond the action's own. */
  permissions?: Permission[];
  /** True when the file already is as asked. */
  unchanged?: boolean;
  warnings?: string[];
  /** How many more the project's settings keep quiet. */
  silenced?: number;
  effect?: Effect;
  /** The changes that a dry run reports. */
  planned(): Change[];
  preflight?(policy: DirtyPolicy): Preflight;
  execute(policy: DirtyPolicy): Promise<WriteReceipt> | Promise<void>;
  /** Reads back; also called after `execute` has failed. */
  observe(): Promise<Observation>;
}

export interface WriteOptions {
  expectedRevisions?: Record<string, string>;
  dryRun?: boolean;
  /** For a write that finds its own files: each change then names its file, even if there is only one. */
  search?: { warnings: string[] };
  dirtyPolicy?: DirtyPolicy;
}
