import type { Action, GameListing, Reply } from '@cocos-mcp/contract';
import type { FastifyInstance } from 'fastify';
import type { CallContext } from './call-context';

/** What the Manager offers the game channel. */
export interface GameHost {
  /** For routes, WebSockets included. All are behind the Host and Origin guards: see `allowOrigin` in the guards. */
  app: FastifyInstance;
  /** Call when a game comes or goes: the Manager stays up while one is online. */
  changed(): void;
}

/** Serves the actions of scope `game`. */
export interface GameChannel {
  list(): GameListing[];
  /** The input is valid, and the project's Worker, if it has one, has granted the permission. May throw a Refusal. */
  call(action: Action, input: Record<string, unknown>, context: CallContext): Promise<Reply>;
}
