import type { ActionInput, ActionName } from './actions';
import type { ErrorBody } from './errors';

/** Where a game opens its WebSocket on the Manager. */
export const GAME_PATH = '/game';

/** The runtime lives in users' projects and lags behind the Manager, so this changes only when messages do. */
export const GAME_PROTOCOL = 1;

/** Counts the inputs that were added within a protocol, which an earlier runtime would take for others. */
export const GAME_REVISION = 1;

export type GameActionName = Extract<ActionName, `game_${string}`>;

/** An action's input as the game gets it. */
export type GameInput<Name extends GameActionName> = Omit<ActionInput<Name>, 'projectId' | 'gameId'>;

/** Sent on connecting, and again when the scene changes. */
export interface GameHello {
  type: 'hello';
  protocol: typeof GAME_PROTOCOL;
  /** Absent means 0. */
  revision?: typeof GAME_REVISION;
  /** Stays the same when the game reconnects. */
  gameId: string;
  projectId?: string;
  name: string;
  url?: string;
  /** When its page was loaded, in epoch milliseconds. */
  loadedAt?: number;
  scene?: string;
}

export interface GameFailure extends ErrorBody {
  /** A name that matched nothing, and the names that would have. The Manager suggests the nearest. */
  unknown?: { name: string; known: string[] };
}

export interface GameAnswer {
  type: 'answer';
  id: number;
  /** Text is an outline. Beside an error, it is what happened before the error. */
  result?: string | object;
  error?: GameFailure;
  /** A PNG in base64. */
  image?: string;
}

/** A game only introduces itself and answers: it has no way to ask for anything. */
export type GameMessage = GameHello | GameAnswer;

export interface GameCommand {
  id: number;
  name: GameActionName;
  input: object;
  /** In epoch milliseconds. A game that wakes up later than this drops the command. */
  deadline: number;
}

/** A scene or prefab to draw as it starts, in a page that has none of the project's scripts. */
export interface Still {
  uuid: string;
  /** The engine class that stands in for each of the project's components, by class id. */
  standIns: Record<string, string>;
  /** The child indexes that lead from the document's root to the only subtree to show. */
  root?: number[];
  /** In design units: what the window shows, and the part of that to draw. */
  screen: [width: number, height: number];
  shows: [x: number, y: number, width: number, height: number];
  /** The picture's, in pixels. */
  size: [width: number, height: number];
  /** Look at the 3D content through a camera of our own. */
  aside: boolean;
}
