import type { GAME_PATH, GameCommand, GameMessage } from '@cocos-mcp/contract';
import type { Connection, ConnectOptions } from './api';
import { Commands } from './commands';
import type { Engine } from './engine';
import { captureLogs } from './logs';

export interface CoreOptions extends ConnectOptions {
  /** Adds pausing, stepping, input and screenshots to the game's own tools. */
  engine?: Engine;
}

const PATH: typeof GAME_PATH = '/game';
const DEFAULT_PORT = 38488;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;
/** A game whose first scene never starts is announced anyway, so that its logs can be read. */
const FIRST_SCENE_MS = 10_000;
/** Outlasts a restart of the Manager, which should not disturb a paused game. */
const ABANDONED_MS = 30_000;

let current: Connection | undefined;

/** Without an engine to ask, a release is a page that is served from anywhere but this machine. */
function isDevelopment(): boolean {
  if (globalThis.location) return /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname);
  return globalThis.process !== undefined && process.env.NODE_ENV !== 'production';
}

/** Connects to the Manager on this machine and stays connected. A later call replaces the connection. */
export function connect(options: CoreOptions = {}): Connection {
  try {
    current?.close();
    current = (options.enabled ?? isDevelopment()) ? open(options) : undefined;
  } catch (error) {
    console.warn('[cocos-mcp] Not connected:', error);
  }
  return current ?? { close() {} };
}

function open({ engine, projectId, name, port = DEFAULT_PORT }: CoreOptions): Connection {
  if (typeof WebSocket === 'undefined') throw 'this platform has no WebSocket.';
  const page = globalThis.location;
  const address = `ws://127.0.0.1:${/[?&]cocosMcpPort=(\d+)/.exec(page?.search)?.[1] ?? Number(port)}${PATH}`;
  // The clock keeps copies apart in a game that seeds Math.random itself.
  const gameId = Math.floor((Math.random() * 36 ** 4 + Date.now()) % 36 ** 4).toString(36);
  const commands = new Commands(engine);
  let socket: WebSocket | undefined;
  let retryMs = FIRST_RETRY_MS;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let abandon: ReturnType<typeof setTimeout> | undefined;
  let dialled = false;
  let closed = false;

  function send(to: WebSocket | undefined, message: GameMessage): void {
    if (to?.readyState === 1) to.send(JSON.stringify(message));
  }

  function sayHello(): void {
    send(socket, {
      type: 'hello',
      protocol: 1,
      revision: 1,
      gameId,
      // Every checkout of a project has the same script, so only the address can name the folder.
      projectId: /[?&]cocosMcpProject=([^&]+)/.exec(page?.search)?.[1]?.replace(/%7e/i, '~') ?? projectId,
      loadedAt: globalThis.performance?.timeOrigin,
      name: name || globalThis.document?.title || 'game',
      // The query may hold a player's token.
      url: page?.href?.replace(/[?#].*/, ''),
      scene: engine?.scene?.(),
    });
  }

  function dialLater(): void {
    if (closed) return;
    retry = setTimeout(dial, retryMs);
    retryMs = Math.min(retryMs * 2, LAST_RETRY_MS);
  }

  function dial(): void {
    clearTimeout(retry);
    dialled = true;
    let opened: WebSocket;
    try {
      opened = new WebSocket(address);
    } catch (error) {
      // A bad port or the page's own policy: trying again would change nothing.
      console.warn(`[cocos-mcp] Cannot open ${address}:`, error);
      return;
    }
    socket = opened;
    opened.onopen = () => {
      retryMs = FIRST_RETRY_MS;
      clearTimeout(abandon);
      abandon = undefined;
      attempt(sayHello);
    };
    opened.onmessage = ({ data }) =>
      attempt(async () => {
        const command: GameCommand = JSON.parse(data);
        send(opened, { type: 'answer', id: command.id, ...(await commands.run(command)) });
      });
    let ended = false;
    // Some platforms report a failed connection with an error alone. Where a close follows, its code counts.
    opened.onerror = () => {
      setTimeout(() => {
        end({ code: 1006, reason: '' });
        attempt(() => opened.close());
      }, FIRST_RETRY_MS);
    };
    opened.onclose = end;

    function end({ code, reason }: { code: number; reason: string }): void {
      if (closed || ended) return;
      ended = true;
      abandon ??= setTimeout(() => commands.release(), ABANDONED_MS);
      if (code === 1008) console.warn(`[cocos-mcp] The Manager refused this game: ${reason}`);
      else dialLater();
    }
  }

  captureLogs(engine);
  if (engine?.attach) {
    retry = setTimeout(dial, FIRST_SCENE_MS);
    engine.attach(() => closed || attempt(dialled ? sayHello : dial));
  } else {
    dial();
  }
  return {
    close() {
      closed = true;
      clearTimeout(retry);
      clearTimeout(abandon);
      commands.release();
      attempt(() => socket?.close());
    },
  };
}

/** Nothing that the runtime does may throw into the game. */
async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    console.warn('[cocos-mcp]', error);
  }
}
