import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isRecord, quote, Refusal } from '@cocos-mcp/contract';
import { WebSocket } from 'ws';

const REPLY_MILLISECONDS = 5000;
const RETRY_MILLISECONDS = 500;
/** How long a call waits for a game that is starting or restarting. */
const CONNECT_TIMEOUT = 3000;

/** A connection to a Unity game that embeds SimpleMCP. Its replies carry no id, so requests take turns. */
export class UnityLink {
  private socket?: WebSocket;
  private readonly opened = new EventTarget();
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly address: string) {
    void this.stayConnected();
  }

  /** Never sends a request twice: a move that got no reply may have happened. */
  request(message: object, signal: AbortSignal): Promise<Record<string, unknown>> {
    const reply = this.turn.then(async () => {
      const socket = await this.openSocket();
      signal.throwIfAborted();
      return exchange(socket, message);
    });
    this.turn = reply.catch(() => undefined);
    return reply;
  }

  private async stayConnected(): Promise<void> {
    for (;;) {
      const socket = new WebSocket(this.address, {
        handshakeTimeout: REPLY_MILLISECONDS,
        perMessageDeflate: false,
      });
      let wasOpen = false;
      this.socket = socket;
      // Every error is followed by a close.
      socket.on('error', () => undefined);
      socket.once('open', () => {
        wasOpen = true;
        this.opened.dispatchEvent(new Event('open'));
      });
      await new Promise((closed) => socket.once('close', closed));
      await sleep(wasOpen ? RETRY_MILLISECONDS / 10 : RETRY_MILLISECONDS);
    }
  }

  private async openSocket(): Promise<WebSocket> {
    if (this.socket?.readyState !== WebSocket.OPEN) {
      await once(this.opened, 'open', { signal: AbortSignal.timeout(CONNECT_TIMEOUT) }).catch(
        () => undefined,
      );
    }
    if (this.socket?.readyState === WebSocket.OPEN) return this.socket;
    throw new Refusal(
      'GAME_NOT_FOUND',
      `No Unity game is listening at ${this.address}.`,
      'Ask the person to start the game, or to check UNITY_HOST and UNITY_PORT. Then call again.',
    );
  }
}

async function exchange(socket: WebSocket, message: object): Promise<Record<string, unknown>> {
  const text = await new Promise<string>((resolve, reject) => {
    const finish = (outcome: string | Refusal): void => {
      clearTimeout(timer);
      socket.off('message', replied).off('close', closed);
      if (outcome instanceof Refusal) reject(outcome);
      else resolve(outcome);
    };
    const replied = (data: Buffer): void => finish(new TextDecoder().decode(data));
    const closed = (): void =>
      finish(
        new Refusal(
          'GAME_LOST',
          'The game closed the connection during the call, which may have run.',
          'ping',
        ),
      );
    const timer = setTimeout(() => {
      // The late reply can only arrive on this socket, so the next request takes a new one.
      socket.terminate();
      finish(new Refusal('TIMEOUT', 'The game did not answer in 5 s. The call may still run.', 'ping'));
    }, REPLY_MILLISECONDS);
    socket.on('message', replied).on('close', closed).send(JSON.stringify(message));
  });
  try {
    const reply: unknown = JSON.parse(text);
    if (isRecord(reply)) return reply;
  } catch {
    // Reported below, with the text.
  }
  // It may have been a stray message, with the real reply still to come.
  socket.terminate();
  throw new Refusal('GAME_ERROR', `The game's reply is not a JSON object: ${quote(text)}`, 'ping');
}
