import { setTimeout as sleep } from 'node:timers/promises';
import type { GameListing } from '@cocos-mcp/contract';
import type { ManagerAddress } from './discovery';
import { fetchStatus } from './requests';

export interface WantedGame {
  timeoutMs: number;
  /** Without it, any project's game will do. */
  projectId?: string;
  /** The ids of games that do not count, such as those that were running before. */
  except?: readonly string[];
  signal?: AbortSignal;
}

const LOOK_EVERY_MILLISECONDS = 100;

/** The first matching game that is online, or nothing when time is up. */
export async function waitForGame(
  manager: Pick<ManagerAddress, 'port'>,
  { timeoutMs, projectId, except = [], signal }: WantedGame,
): Promise<GameListing | undefined> {
  for (const giveUp = Date.now() + timeoutMs; ; await sleep(LOOK_EVERY_MILLISECONDS)) {
    const { games } = await fetchStatus(manager);
    const found = games.find(
      (game) => game.projectId === (projectId ?? game.projectId) && !except.includes(game.gameId),
    );
    if (found || Date.now() >= giveUp || signal?.aborted) return found;
  }
}
