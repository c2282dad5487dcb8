import {
  errorReply,
  findAction,
  folderId,
  type GameActionName,
  type ProjectListing,
  quote,
  Refusal,
  type Reply,
  type RunningJob,
  uuidOf,
  type ValidCall,
  validateCall,
  withinLimit,
} from '@cocos-mcp/contract';
import { driveGame } from '@cocos-mcp/game-runtime/driver';
import type { GameConnection } from '../games/connection';
import type { Games } from '../games/games';
import type { CallContext, ToolHandler } from '../mcp/call-context';
import { chooseGame } from '../projects/choose-game';
import type { Directory } from '../projects/directory';
import type { Registry, Worker } from '../workers/registry';
import { HOW_TO_ADD_A_PROJECT, notReady, runSystemAction, type SystemView } from './system-actions';

export interface Routes extends SystemView {
  registry: Registry;
  games: Games;
  replyMilliseconds: number;
}

/** A hand-over or the end of loading is usually this near, so a call waits for it. */
const LOADING_TIMEOUT = 5000;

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
  const named = String(input.projectId);
  const directory = (): Directory => routes.directory(context.folders);
  const deadline = Date.now() + routes.replyMilliseconds;
  const name = action.name as GameActionName;
  const askGame = (projectId: string): Promise<Reply> =>
    driveGame(name, input, (command, milliseconds, revision) => {
      const game = routes.games.get(chooseGame(directory(), projectId, input.gameId)) as GameConnection;
      return game.ask(name, command, milliseconds, revision);
    });
  if (action.scope === 'game' && isGameOnly(directory(), named)) return askGame(named);
  const worker = readyOwner(routes, directory(), named) ?? (await awaitOwner(routes, named, context));
  // The id of the folder that this Worker serves, which nothing that happens meanwhile can give to another.
  const projectId = folderId({ uuid: worker.report.projectId, path: worker.report.path });
  if (worker.stuck && action.name !== 'project_query.job') {
    throw notReady(directory().find(projectId)[0] as ProjectListing);
  }
  if (action.scope !== 'game') return worker.call(action, { ...input, projectId }, deadline, context);
  const refusal = await worker.authorize(action, projectId, deadline, context);
  if (refusal) return refusal;
  if (
    name === 'game_control.play' &&
    input.gameId === undefined &&
    directory().gamesOf(projectId).length === 0
  ) {
    const start = { projectId, scene: input.scene };
    const started = await worker.call(findAction('build_control.run'), start, deadline, context);
    if (started.isError) return started;
    const { job, next }: Partial<RunningJob> = JSON.parse(started.text);
    if (job)
      throw new Refusal(
        'TIMEOUT',
        'The game is still starting, so nothing was played.',
        `${next}, then play again.`,
      );
  }
  return askGame(projectId);
}

/** No Worker could be asked for the permission. An unassigned game needs that of a Worker with its uuid, if one is online. */
function isGameOnly(directory: Directory, projectId: string): boolean {
  const [listed] = directory.find(projectId);
  return (
    (listed ?? directory.projects().find((project) => project.projectId === uuidOf(projectId)))?.mode ===
    'game'
  );
}

function readyOwner({ registry }: Routes, directory: Directory, projectId: string): Worker | undefined {
  const owner = registry.ownerOf(directory.resolve(projectId));
  return owner?.report.state === 'loading' ? undefined : owner;
}

async function awaitOwner(
  routes: Routes,
  projectId: string,
  { signal, folders }: CallContext,
): Promise<Worker> {
  const listed = (): ProjectListing | undefined => routes.directory(folders).find(projectId)[0];
  const timeout =
    listed()?.state === 'loading' ? LOADING_TIMEOUT : routes.registry.reconnectDeadline - Date.now();
  const worthWaiting = timeout > 0 && listed()?.state !== 'refused';
  const owner =
    worthWaiting &&
    (await routes.lifecycle.waitFor(
      () => readyOwner(routes, routes.directory(folders), projectId),
      Math.min(timeout, routes.replyMilliseconds / 2),
      signal,
    ));
  if (owner) return owner;
  const project = listed();
  if (!project) throw notFound(projectId, routes.directory(folders).projects());
  if (project.mode !== 'game') throw notReady(project);
  throw new Refusal(
    'PROJECT_NOT_READY',
    `Only a running game of "${project.name}" is online.`,
    HOW_TO_ADD_A_PROJECT,
  );
}

function notFound(projectId: string, projects: ProjectListing[]): Refusal {
  const served = projects.filter(({ state }) => state !== 'refused');
  const online = served.slice(0, 20).map(({ name, path, projectId }) => `${projectId} (${path || name})`);
  return new Refusal(
    'PROJECT_NOT_FOUND',
    `No project with the id ${quote(projectId)} is online.${online.length > 0 ? ` Online: ${online.join(', ')}.` : ''}`,
    projects.length > 0 ? 'system_control {"action":"list_projects"}' : HOW_TO_ADD_A_PROJECT,
  );
}
