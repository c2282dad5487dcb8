import { type GameListing, quote, Refusal } from '@cocos-mcp/contract';
import type { Directory } from './directory';

function describe(games: GameListing[]): string {
  return games
    .map(({ gameId, scene, url }) => `${gameId} (${[scene, url].filter(Boolean).join(', ')})`)
    .join(', ');
}

/** The id of the game that a call means. One that may come from another folder is used only when it is named. */
export function chooseGame(directory: Directory, projectId: string, gameId: unknown): string {
  const games = directory.gamesOf(projectId);
  const matches = games.filter((game) => (gameId === undefined ? !game.unassigned : game.gameId === gameId));
  const [match] = matches;
  if (match && matches.length === 1) return match.gameId;
  if (games.length === 0) {
    const others = [...new Set(directory.games().map((game) => game.projectId))];
    const elsewhere = others.length > 0 ? ` These projectIds have one: ${quote(others)}.` : '';
    throw new Refusal(
      'GAME_NOT_FOUND',
      `No game of this project is connected.${elsewhere}`,
      'build_control run. For a preview or a debug build that a person opens, project_edit install_runtime.',
    );
  }
  const next = 'Call again with one of these as gameId.';
  if (match)
    throw new Refusal(
      'AMBIGUOUS_GAME',
      `Several copies are running, oldest first: ${describe(matches)}.`,
      next,
    );
  if (gameId !== undefined)
    throw new Refusal(
      'GAME_NOT_FOUND',
      `No game has the id ${quote(gameId)}. Running: ${describe(games)}.`,
      next,
    );
  throw new Refusal(
    'AMBIGUOUS_GAME',
    `Several folders have this project's uuid, and nothing tells which of them these games come from: ${describe(games)}.`,
    `Name one as gameId only if you know that it is this folder's. Otherwise update the runtime (project_edit install_runtime), then use build_control preview, or open this folder's build with ?cocosMcpProject=${directory.resolve(projectId)}`,
  );
}
