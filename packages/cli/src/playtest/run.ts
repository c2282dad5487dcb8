import { type ErrorBody, folderId, type PlayResult, uuidOf } from '@cocos-mcp/contract';
import {
  type Caller,
  callTool,
  holdManager,
  listGames,
  type ManagerAddress,
  waitForGame,
} from '@cocos-mcp/manager/client';
import type { Playtest } from './file';

export interface Target {
  project?: string;
  game?: string;
  /** Seconds to wait for the game to connect. */
  wait: number;
}

export type PlayedGame = { projectId: string; gameId?: string };

type Outcome = Partial<PlayResult> & { error?: ErrorBody };

async function findProject(
  manager: ManagerAddress & Caller,
  wanted: string | undefined,
  target: Target,
): Promise<string> {
  const [own] = manager.folders ?? [];
  const projectId = own && wanted === own.uuid ? folderId(own) : wanted;
  const timeoutMs = target.wait * 1000;
  const lease = `playtest ${process.pid}`;
  await holdManager(manager, lease, timeoutMs);
  const first = await waitForGame(manager, { projectId, timeoutMs });
  await holdManager(manager, lease, 0);
  if (!first) {
    throw new Error(
      `No game${projectId ? ` of the project ${projectId}` : ''} connected to port ${manager.port} in ${target.wait} s. Open its preview or a debug build, with the runtime installed.`,
    );
  }
  if (projectId) return projectId;
  const games = (await listGames(manager)).filter(({ gameId }) => gameId === (target.game ?? gameId));
  // The game of another checkout is not the one that this file tests.
  const ids = new Set(games.map(({ projectId: id }) => (uuidOf(id) === own?.uuid ? own.uuid : id)));
  if (ids.size > 1)
    throw new Error(
      `Games of several projects are running. Choose one with --project: ${[...ids].join(', ')}`,
    );
  return findProject(manager, [...ids][0] ?? first.projectId, target);
}

/** Throws when the play could not start, which says nothing about the game. */
export async function runPlaytest(
  address: ManagerAddress,
  playtest: Playtest,
  target: Target,
): Promise<{ outcome: Outcome; game: PlayedGame }> {
  const manager = { ...address, folders: playtest.folder && [playtest.folder] };
  const projectId = await findProject(manager, target.project ?? playtest.projectId, target);
  const reply = await callTool(manager, 'game_control.play', {
    ...playtest.play,
    projectId,
    gameId: target.game,
  });
  const outcome: Outcome = JSON.parse(reply.text);
  const { error } = outcome;
  if (error && outcome.frames === undefined && error.code !== 'GAME_ERROR') {
    const hint = error.code === 'AMBIGUOUS_GAME' ? ' Choose one with --game.' : '';
    throw new Error(`${playtest.name} did not run. ${error.message}${hint}`);
  }
  return { outcome, game: { projectId, gameId: target.game } };
}

export function describeOutcome(name: string, outcome: Outcome): string {
  const { passed, frames = 0, stopped, failed = [], errors = [], error, inputs = [], missing = [] } = outcome;
  const heading = `${passed ? 'PASS' : 'FAIL'} ${name} (${frames} frames${stopped === 'frames' ? '; until never held' : ''})`;
  // An expectation that a node is gone also holds when its path is misspelt.
  if (passed) return [heading, ...missing.map((reason) => `  Never existed: ${reason}`)].join('\n');
  const problems = [
    ...(error ? [error.message] : []),
    ...(stopped === 'time_limit' ? ['The play ran out of time.'] : []),
    ...errors.map((text) => `Uncaught: ${text}`),
    ...inputs
      .filter(({ missed, hit }) => missed && hit !== undefined)
      .map(({ frame, hit }) => `The tap at frame ${frame} hit ${hit ?? 'nothing'} instead.`),
    ...failed.map(({ watch, frame, actual, reason, ...test }) => {
      const found = reason ?? `It was ${JSON.stringify(actual)} at frame ${frame}.`;
      return `${watch}: expected ${JSON.stringify(test)}. ${found}`;
    }),
  ];
  return [heading, ...problems.map((problem) => problem.replace(/^/gm, '  '))].join('\n');
}
