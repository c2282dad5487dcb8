import type { ActionInput, ActionName } from './actions';
import type { ErrorBody } from './errors';

/** Where a game opens its WebSocket on the Manager. */
export const GAME_PATH = '/game';

/** The runtime lives in users' projects and lags behind the Manager, so this changes only when messages do. */
export const GAME_PROTOCOL = 1;

export type GameActionName = Extract<ActionName, `game_${string}`>;

/** An action's input as the game gets it. */
export type GameInput<Name extends GameActionName> = Omit<ActionInput<Name>, 'projectId' | 'gameId'>;

/** Sent on connecting, and again when the scene changes. */
export interface GameHello {
  type: 'hello';
  protocol: typeof GAME_PROTOCOL;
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

// The runtime has to stay small, so for the two answers below it sends facts and the Manager does the rest.

/** A watched value from the frame on which it changed. Null while there is no such value. */
export type WatchChange = [frame: number, value: unknown];

export interface ColliderFacts {
  /** The class, without `cc.`. */
  name: string;
  enabled: boolean;
  sensor: boolean;
  group: number;
  /** The groups that it may touch. */
  mask: number;
  /** Of its bounding box in the world. */
  size: number[];
  /** A MeshCollider that is not convex. */
  concave?: boolean;
  /** The contact events that have a listener on it. */
  listens: string[];
}

export interface BodyFacts {
  path: string;
  active: boolean;
  type: 'dynamic' | 'kinematic' | 'static';
  /** Missing when the node has no rigid body. */
  enabled?: boolean;
  /** In world units a second. */
  velocity: number[];
  /** Swept between steps: `bullet` in 2D, `useCCD` in 3D. */
  continuous?: boolean;
  enabledContactListener?: boolean;
  parentHasBody?: boolean;
  colliders: ColliderFacts[];
}

export interface PhysicsFacts {
  is2d: boolean;
  backend: string;
  running: boolean;
  stepSeconds: number;
  /** Bits by name. */
  groups: Record<string, number>;
  bodies: [BodyFacts, BodyFacts];
}

export interface CollisionFacts {
  /** Missing unless both nodes have colliders of one kind. */
  physics?: PhysicsFacts;
  /** A joint between them turns their collision off. */
  jointed: boolean;
  /** The nodes that have no collider, each with a child that has. */
  bare: { path: string; child?: string }[];
  modules: { '2D': boolean; '3D': boolean };
}
