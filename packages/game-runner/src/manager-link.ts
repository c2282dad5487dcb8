import { randomUUID } from 'node:crypto';
import {
  GAME_PATH,
  GAME_PROTOCOL,
  GAME_REVISION,
  type GameAnswer,
  type GameCommand,
  type GameMessage,
} from '@cocos-mcp/contract';
import { WebSocket } from 'ws';

const RETRY_MILLISECONDS = 250;

export interface LinkedGame {
  projectId: string;
  name: string;
  scene(): string | undefined;
  answer(command: GameCommand): Promise<Omit<GameAnswer, 'type' | 'id'>>;
}

/** Speaks to the Manager for a game in our own browser, whose page may not reach it, and outlasts each such page. */
export class ManagerLink {
  readonly gameId = randomUUID().slice(0, 6);
  private socket?: WebSocket;
  private retry?: NodeJS.Timeout;
  private closed = false;

  constructor(
    private readonly port: () => number | undefined,
    private readonly game: LinkedGame,
  ) {}

  /** Resolves once the Manager lists the game, or the first attempt has failed. It tries again until it is closed. */
  connect(): Promise<void> {
    return new Promise((resolve) => {
      const again = (): void => {
        resolve();
        if (!this.closed) this.retry = setTimeout(() => this.connect(), RETRY_MILLISECONDS);
      };
      const port = this.port();
      if (port === undefined) return again();
      const socket = new WebSocket(`ws://127.0.0.1:${port}${GAME_PATH}`);
      this.socket = socket;
      socket
        .on('error', () => undefined)
        .once('close', again)
        .once('pong', () => resolve());
      socket.once('open', () => {
        this.sayHello(socket);
        socket.ping();
      });
      socket.on('message', async (data) => {
        const command: GameCommand = JSON.parse(String(data));
        const answer = await this.game.answer(command);
        this.sayHello(socket);
        send(socket, { type: 'answer', id: command.id, ...answer });
      });
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.retry);
    const { socket } = this;
    if (!socket || socket.readyState === WebSocket.CLOSED) return;
    const ended = new Promise((resolve) => socket.once('close', resolve));
    const impatience = setTimeout(() => socket.terminate(), 1000);
    socket.close();
    await ended;
    clearTimeout(impatience);
  }

  private sayHello(socket: WebSocket): void {
    const { projectId, name } = this.game;
    send(socket, {
      type: 'hello',
      protocol: GAME_PROTOCOL,
      revision: GAME_REVISION,
      gameId: this.gameId,
      projectId,
      name,
      scene: this.game.scene(),
    });
  }
}

function send(socket: WebSocket, message: GameMessage): void {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}
