import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import {
  type ActionInput,
  type ActionName,
  describeActions,
  jsonReply,
  LIMITS,
  type ManagerStatus,
  type ProjectFolder,
  type ProjectListing,
  Refusal,
  type Reply,
  uuidOf,
} from '@cocos-mcp/contract';
import type { CallContext } from '../mcp/call-context';
import type { Directory } from '../projects/directory';
import type { Lifecycle } from './lifecycle';

export const HOW_TO_ADD_A_PROJECT =
  'Ask the person to open the project from Cocos Dashboard with the extension installed, or run: cocos-mcp serve DIR';

export interface SystemView {
  lifecycle: Lifecycle;
  directory(own: ProjectFolder[]): Directory;
  status(directory?: Directory): ManagerStatus;
}

export function projectsReply(projects: ProjectListing[]): Reply {
  return jsonReply({ projects, next: projects.length === 0 ? HOW_TO_ADD_A_PROJECT : undefined });
}

export async function runSystemAction(
  view: SystemView,
  name: ActionName,
  input: Record<string, unknown>,
  context: CallContext,
): Promise<Reply> {
  switch (name) {
    case 'system_control.list_projects':
      return projectsReply(view.directory(context.folders).projects());
    case 'system_control.status':
      return jsonReply(view.status(view.directory(context.folders)));
    case 'system_control.describe':
      return jsonReply(describeActions((input as ActionInput<typeof name>).name));
    case 'system_control.wait_for_project':
      return jsonReply({ project: await waitForProject(view, input, context) });
    default:
      throw new Error(`The Manager has no handler for ${name}.`);
  }
}

type WaitInput = ActionInput<'system_control.wait_for_project'>;

export function timeoutOf({ timeoutMs = 30_000 }: WaitInput): number {
  return Math.min(timeoutMs, LIMITS.replyMilliseconds);
}

async function waitForProject(
  view: SystemView,
  wanted: WaitInput,
  { signal, folders }: CallContext,
): Promise<ProjectListing> {
  const { projectId, path, mode } = wanted;
  const folder = path && (await realpath(path).catch(() => resolve(path)));
  const matching = (): ProjectListing[] => {
    const directory = view.directory(folders);
    // Beside a path, a bare uuid is never ambiguous.
    const named =
      projectId && !(folder && projectId === uuidOf(projectId))
        ? directory.find(projectId)
        : directory.projects();
    return named
      .filter((project) => !projectId || uuidOf(project.projectId) === uuidOf(projectId))
      .filter((project) => (!folder || project.path === folder) && (!mode || project.mode === mode));
  };
  const timeout = timeoutOf(wanted);
  const ready = (): ProjectListing | undefined => matching().find(({ state }) => state === 'ready');
  const project = await view.lifecycle.waitFor(ready, timeout, signal);
  if (project) return project;
  const [unready] = matching();
  if (unready) throw notReady(unready);
  throw new Refusal('TIMEOUT', `No matching project came online in ${timeout} ms.`, HOW_TO_ADD_A_PROJECT);
}

export function notReady({ projectId, name, state, reason = '' }: ProjectListing): Refusal {
  if (state === 'refused') {
    const next = 'Tell the person; then system_control {"action":"list_projects"}';
    return new Refusal('PROJECT_REFUSED', `The project "${name}" is refused. ${reason}`, next);
  }
  const next = `system_control ${JSON.stringify({ action: 'wait_for_project', projectId })}`;
  return new Refusal('PROJECT_NOT_READY', `The project "${name}" is ${state}. ${reason}`.trim(), next);
}
