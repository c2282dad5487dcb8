import type { Action, GameListing, Reply } from '@cocos-mcp/contract';
import type { FastifyInstance } from 'fastify';

/** The page that a game runs in. */
export interface GamePage {
  uuid: string;
  port: number;
  loadedAt: number;
}

/** What the Manager offers the game channel. */
export interface GameHost {
  /** For routes, WebSockets included. All are behind the Host and Origin guards: see `allowOrigin` in the guards. */
  app: FastifyInstance;
  /** Call when a game comes or goes: the Manager stays up while one is online. */
  changed(): void;
  /** The id of the folder that the page is a preview of. */
  previewedFolder(page: GamePage): string | undefined;
}

/** Serves the actions of scope `game`. */
export interface GameChannel {
  list(): GameListing[];
  /** The input is valid, and the project's Worker, if it has one, has granted the permission. `choose` gives a listed gameId. May throw a Refusal. */
  call(action: Action, input: Record<string, unknown>, choose: () => string): Promise<Reply>;
}
