import type { GameListing } from '@cocos-mcp/contract';
import type { WebSocket } from 'ws';
import { GameConnection, type GameHost } from './connection';

/** The running games that are connected. */
export class Games {
  private readonly connections = new Set<GameConnection>();

  constructor(private readonly host: GameHost) {}

  add(socket: WebSocket): void {
    const claimId = (wanted: string): string => (this.get(wanted) ? claimId(`${wanted}2`) : wanted);
    const connection = new GameConnection(socket, { ...this.host, claimId });
    this.connections.add(connection);
    socket.once('close', () => {
      this.connections.delete(connection);
      this.host.changed();
    });
  }

  list(): GameListing[] {
    return [...this.connections].flatMap(({ listing }) => listing ?? []);
  }

  get(gameId: string): GameConnection | undefined {
    return [...this.connections].find(({ listing }) => listing?.gameId === gameId);
  }
}
