import {
  errorReply,
  type ProjectListing,
  quote,
  Refusal,
  type Reply,
  type ValidCall,
  validateCall,
  withinLimit,
} from '@cocos-mcp/contract';
import type { CallContext, ToolHandler } from './call-context';
import type { GameChannel } from './game-port';
import { HOW_TO_ADD_A_PROJECT, notReady, runSystemAction, type SystemView } from './system-actions';
import type { WorkerConnection } from './workers/connection';
import type { Registry } from './workers/registry';

export interface Routes extends SystemView {
  registry: Registry;
  games: GameChannel;
  replyMilliseconds: number;
}

/** A hand-over or the end of loading is usually this near, so a call waits for it. */
const LOADING_PATIENCE = 5000;

/** Validates each call and sends it to whoever answers it: the Manager, a game or the project's Worker. */
export function createRouter(routes: Routes): ToolHandler {
  return async (tool, args, context) => {
    try {
      return withinLimit(await route(routes, validateCall(tool, args), context));
    } catch (error) {
      return errorReply(error);
    }
  };
}

async function route(routes: Routes, { action, input }: ValidCall, context: CallContext): Promise<Reply> {
  if (action.scope === 'manager') return runSystemAction(routes, action.name, input, context);
  const projectId = String(input.projectId);
  const deadline = Date.now() + routes.replyMilliseconds;
  if (action.scope === 'game' && routes.projects().some((project) => isGameOnly(project, projectId))) {
    return routes.games.call(action, input, context);
  }
  const worker = readyOwner(routes, projectId) ?? (await awaitOwner(routes, projectId, context));
  if (worker.stuck && action.name !== 'project_query.job') {
    throw notReady(routes.projects().find((project) => project.projectId === projectId) as ProjectListing);
  }
  if (action.scope !== 'game') return worker.call(action, input, deadline, context);
  const verdict = await worker.call(action, { projectId }, deadline, context);
  if (verdict.text === '{}') return routes.games.call(action, input, context);
  if (verdict.isError) return verdict;
  throw new Refusal('TIMEOUT', "The project's Worker is too busy to grant the permission.", 'Call again.');
}

function isGameOnly(project: ProjectListing, projectId: string): boolean {
  return project.projectId === projectId && project.mode === 'game';
}

function readyOwner({ registry }: Routes, projectId: string): WorkerConnection | undefined {
  const owner = registry.ownerOf(projectId);
  return owner?.report.state === 'loading' ? undefined : owner;
}

async function awaitOwner(
  routes: Routes,
  projectId: string,
  { signal }: CallContext,
): Promise<WorkerConnection> {
  const listed = (): ProjectListing | undefined =>
    routes.projects().find((project) => project.projectId === projectId);
  const patience = listed()?.state === 'loading' ? LOADING_PATIENCE : routes.registry.settledAt - Date.now();
  const worthWaiting = patience > 0 && listed()?.state !== 'refused';
  const owner =
    worthWaiting &&
    (await routes.lifecycle.waitFor(
      () => readyOwner(routes, projectId),
      Math.min(patience, routes.replyMilliseconds / 2),
      signal,
    ));
  if (owner) return owner;
  const project = listed();
  if (!project) throw notFound(projectId, routes.projects());
  if (project.mode !== 'game') throw notReady(project);
  throw new Refusal(
    'PROJECT_NOT_READY',
    `Only a running game of "${project.name}" is online.`,
    HOW_TO_ADD_A_PROJECT,
  );
}

function notFound(projectId: string, projects: ProjectListing[]): Refusal {
  const served = projects.filter(({ state }) => state !== 'refused');
  const online = served.slice(0, 20).map(({ name, projectId }) => `${projectId} (${name})`);
  return new Refusal(
    'PROJECT_NOT_FOUND',
    `No project with the id ${quote(projectId)} is online.${online.length > 0 ? ` Online: ${online.join(', ')}.` : ''}`,
    projects.length > 0 ? 'system_control {"action":"list_projects"}' : HOW_TO_ADD_A_PROJECT,
  );
}
