import { setTimeout as sleep } from 'node:timers/promises';
import { type GameListing, hasId, type ManagerStatus, uuidOf } from '@cocos-mcp/contract';
import { type Caller, callTool } from './requests';

export interface WantedGame {
  timeoutMs: number;
  /** Without it, any project's game will do. */
  projectId?: string;
  /** The ids of games that do not count, such as those that were running before. */
  except?: readonly string[];
}

const POLL_MILLISECONDS = 100;

export async function listGames(caller: Caller): Promise<GameListing[]> {
  const status: ManagerStatus = JSON.parse((await callTool(caller, 'system_control.status')).text);
  return status.games;
}

/** The first matching game that is online, or nothing when time is up. One that is `unassigned` may match too. */
export async function waitForGame(
  caller: Caller,
  { timeoutMs, projectId, except = [] }: WantedGame,
): Promise<GameListing | undefined> {
  for (const deadline = Date.now() + timeoutMs; ; await sleep(POLL_MILLISECONDS)) {
    const games = (await listGames(caller)).filter(({ gameId }) => !except.includes(gameId));
    const found =
      projectId === undefined
        ? games[0]
        : (games.find((game) => !game.unassigned && hasId(game, projectId)) ??
          games.find((game) => game.unassigned && game.projectId === uuidOf(projectId)));
    if (found || Date.now() >= deadline) return found;
  }
}
