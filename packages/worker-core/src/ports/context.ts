import {
  type ActionInput,
  type ActionName,
  type ActionOutput,
  type Permission,
  Refusal,
  type Reply,
} from '@cocos-mcp/contract';
import type { GameRunner } from '@cocos-mcp/game-runner';
import type { Project } from '@cocos-mcp/project-model';
import type { Host } from './host';
import type { WriteStep } from './write-step';

export interface ActionContext {
  project: Project;
  host: Host;
  /** The categories that are switched on. */
  permissions: ReadonlySet<Permission>;
  /** The import of files that the call refers to and that have no meta. It runs before the call's own steps. */
  importStep?: WriteStep;
  /** For an action that holds no lock: runs a part of it while no read or write does. */
  exclusively?<Result>(work: () => Promise<Result>): Promise<Result>;
  /** A Worker's. Without a Manager there is nobody to list a game with. */
  runner?: GameRunner;
  progress(done: number, total: number): void;
}

/** The declared output, perhaps with an image beside it. Only a tree may be an outline in its place. */
export type Output<Name extends ActionName> =
  (ActionOutput<Name> & Pick<Reply, 'image'>) | (Name extends 'scene_query.tree' ? string : never);

export type Handler<Name extends ActionName> = (
  input: ActionInput<Name>,
  context: ActionContext,
) => Promise<Output<Name>>;

export function requireRunner({ runner }: ActionContext): GameRunner {
  if (runner) return runner;
  throw new Refusal('NOT_SUPPORTED', 'Only a Worker can run a game.');
}

export function requirePermission(context: Pick<ActionContext, 'permissions'>, permission: Permission): void {
  if (context.permissions.has(permission)) return;
  throw new Refusal(
    'PERMISSION_DENIED',
    `The "${permission}" permission is off for this project.`,
    'Ask the person to switch it on in the panel or in settings/cocos-mcp.json.',
  );
}
