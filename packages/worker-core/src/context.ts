import type { ActionInput, ActionName, Permission, Reply } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import type { Host } from './host';
import type { WriteStep } from './pipeline/write-step';

export interface ActionContext {
  project: Project;
  host: Host;
  /** The categories that are switched on. */
  permissions: ReadonlySet<Permission>;
  /** The import of files that the call refers to and that have no meta. It runs before the call's own steps. */
  importStep?: WriteStep;
  /** For an action that holds no lock: runs a part of it while no read or write does. */
  exclusively?<Result>(work: () => Promise<Result>): Promise<Result>;
  progress(done: number, total: number): void;
}

export type Handler<Name extends ActionName> = (
  input: ActionInput<Name>,
  context: ActionContext,
) => Promise<Reply>;

export type Handlers = { [Name in ActionName]?: Handler<Name> };
