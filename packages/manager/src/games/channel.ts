import {
  type CollisionFacts,
  GAME_PATH,
  type GameActionName,
  type GameListing,
  type PlayResult,
  Refusal,
} from '@cocos-mcp/contract';
import type { GameChannel, GameHost } from '../game-port';
import { explainCollision } from './collision';
import { GameConnection } from './connection';
import { isOwnOrigin } from './origin';
import { toReply } from './replies';
import { planScript } from './script';
import { compactPlay } from './trace';

const COMMAND_MILLISECONDS = 10_000;
/** For commands that step frames or load a scene. */
const LONG_COMMAND_MILLISECONDS = 45_000;

function malformed({ message }: Error): Refusal {
  return new Refusal(
    'GAME_ERROR',
    `The game's answer makes no sense (${message}). The call may have run.`,
    'project_edit install_runtime, then reload the game.',
  );
}

/** The Manager listens on loopback alone, so every peer is on this machine; the Origin tells whose page it is. */
export function attachGames({ app, changed, previewedFolder }: GameHost): GameChannel {
  const connections = new Set<GameConnection>();
  const list = (): GameListing[] => [...connections].flatMap(({ listing }) => listing ?? []);
  const claimId = (wanted: string): string =>
    list().some(({ gameId }) => gameId === wanted) ? claimId(`${wanted}2`) : wanted;

  app.get(GAME_PATH, { websocket: true, config: { allowOrigin: isOwnOrigin } }, (socket) => {
    const connection = new GameConnection(socket, { claimId, changed, previewedFolder });
    connections.add(connection);
    socket.once('close', () => {
      connections.delete(connection);
      changed();
    });
  });

  return {
    list,
    async call(action, { projectId: _project, gameId: _game, ...input }, choose) {
      const name = action.name as GameActionName;
      const scripted = name === 'game_control.play' || name === 'game_control.input';
      const usual =
        scripted || name === 'game_control.restart' ? LONG_COMMAND_MILLISECONDS : COMMAND_MILLISECONDS;
      const planned = scripted ? planScript(input) : input;
      const chosen = choose();
      const game = [...connections].find(({ listing }) => listing?.gameId === chosen) as GameConnection;
      const answer = await game.ask(name, planned, Number(input.timeoutMs ?? usual));
      try {
        if (answer.result && scripted) {
          answer.result = compactPlay(answer.result as PlayResult, input.samples as number | undefined);
        } else if (answer.result && name === 'game_query.explain_collision') {
          answer.result = explainCollision(answer.result as CollisionFacts);
        }
        return toReply(answer);
      } catch (error) {
        throw error instanceof Refusal ? error : malformed(error as Error);
      }
    },
  };
}
