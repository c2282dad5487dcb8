import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ManagerMessage, WorkerMessage } from '@cocos-mcp/contract';
import { WebSocket } from 'ws';
import type { ManagerAddress } from './discovery';
import { LOOPBACK } from './http';
import { ensureManager, type LaunchOptions } from './launch';

export interface LinkListener {
  opened(manager: ManagerAddress): void;
  message(message: ManagerMessage): void;
  /** The link is down and will try again. `problem` says why no Manager could be reached. */
  lost(problem?: string): void;
}

/** A Worker's connection to the Manager. It starts one if none runs, and another if that one dies. */
export class WorkerLink {
  private socket?: WebSocket;
  private readonly closing = new AbortController();
  private readonly running: Promise<void>;

  constructor(
    private readonly options: LaunchOptions,
    private readonly listener: LinkListener,
  ) {
    this.running = this.stayConnected();
  }

  /** Drops the message when the link is down: a new Manager knows nothing of the old one's calls. */
  send(message: WorkerMessage): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  reconnect(): void {
    this.socket?.terminate();
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.socket?.close();
    const killTimer = setTimeout(() => this.socket?.terminate(), 1000);
    await this.running;
    clearTimeout(killTimer);
  }

  private async stayConnected(): Promise<void> {
    const { signal } = this.closing;
    for (let failures = 0; !signal.aborted; ) {
      let problem: string | undefined;
      try {
        const manager = await ensureManager(this.options);
        if (!signal.aborted) await this.serve(manager);
        failures = 0;
      } catch (error) {
        problem = (error as Error).message;
        failures++;
      }
      if (signal.aborted) return;
      this.listener.lost(problem);
      await sleep(Math.min(25 * 4 ** failures, 3000), undefined, { signal }).catch(() => undefined);
    }
  }

  /** Resolves when a connection that opened has ended. */
  private async serve(manager: ManagerAddress): Promise<void> {
    const socket = new WebSocket(`ws://${LOOPBACK}:${manager.port}/worker`, {
      headers: { authorization: `Bearer ${manager.secret}` },
      handshakeTimeout: 20_000,
      perMessageDeflate: false,
      // Masking protects proxies from browsers. An empty mask spares a pass over every reply.
      generateMask: () => undefined,
    });
    this.socket = socket;
    const closed = new Promise((resolve) => socket.once('close', resolve));
    // Every error is followed by a close.
    socket.on('error', () => undefined);
    socket.on('message', (data) => this.listener.message(JSON.parse(String(data))));
    await once(socket, 'open');
    this.listener.opened(manager);
    await closed;
  }
}
