import { Refusal } from '@cocos-mcp/contract';
import type { GameChannel, GameHost } from '../game-port';

export function attachGames(_host: GameHost): GameChannel {
  return {
    list: () => [],
    call: () => Promise.reject(new Refusal('PROJECT_NOT_READY', 'No game is running.')),
  };
}
