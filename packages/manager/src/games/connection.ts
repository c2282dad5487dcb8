import {
  GAME_PROTOCOL,
  type GameActionName,
  type GameCommand,
  type GameListing,
  LIMITS,
  Refusal,
  uuidOf,
} from '@cocos-mcp/contract';
import type { WebSocket } from 'ws';
import { parseFrame } from '../workers/frames';
import { queueIsFull } from '../workers/long-calls';
import type { GamePage } from '../workers/registry';

type Answer = Record<string, unknown>;

const POLICY_VIOLATION = 1008;
const LABEL_CHARACTERS = 200;
/** The game's own time-out says more than ours, so it gets a moment to arrive. */
const GRACE_MILLISECONDS = 500;

function label(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value.slice(0, LABEL_CHARACTERS) : undefined;
}

export interface GameHost {
  /** A game has come or gone: the Manager stays up while one is online. */
  changed(): void;
  /** The id of the folder that the page is a preview of. */
  previewedFolder(page: GamePage): string | undefined;
}

interface GameEvents extends GameHost {
  /** Gives the game its id: the one that it asks for, if that is free. */
  claimId(wanted: string): string;
}

/** The Manager's end of one game's link. */
export class GameConnection {
  private hello?: GameListing;
  private page?: GamePage;
  /** Kept once known, as a preview runs on when its Creator has closed. */
  private previewOf?: string;
  private revision = 0;
  private lastId = 0;
  private readonly pending = new Map<unknown, (outcome: Answer | Refusal) => void>();

  constructor(
    private readonly socket: WebSocket,
    private readonly events: GameEvents,
  ) {
    socket.on('message', (data) => {
      const problem = this.receive(parseFrame(String(data)));
      if (problem) socket.close(POLICY_VIOLATION, problem);
    });
    socket.once('close', () => {
      const lost = new Refusal(
        'GAME_LOST',
        'The game was closed or reloaded during the call, which may have run in part.',
        'system_control {"action":"list_projects"}',
      );
      for (const settle of this.pending.values()) settle(lost);
    });
  }

  /** Missing until the game has said who it is. */
  get listing(): GameListing | undefined {
    this.previewOf ??= this.page && this.events.previewedFolder(this.page);
    return this.hello && { ...this.hello, projectId: this.previewOf ?? this.hello.projectId };
  }

  ask(name: GameActionName, input: object, milliseconds: number, revision: number): Promise<Answer> {
    if (this.revision < revision) {
      throw new Refusal(
        'NOT_SUPPORTED',
        "The game's runtime is of an earlier release, which cannot do this. Nothing was run.",
        'project_edit install_runtime, then reload the game.',
      );
    }
    if (this.pending.size > LIMITS.queuedCalls) throw queueIsFull('game');
    const command: GameCommand = { id: ++this.lastId, name, input, deadline: Date.now() + milliseconds };
    return new Promise((resolve, reject) => {
      const settle = (outcome: Answer | Refusal): void => {
        clearTimeout(timer);
        this.pending.delete(command.id);
        if (outcome instanceof Refusal) reject(outcome);
        else resolve(outcome);
      };
      const timer = setTimeout(() => settle(timeoutRefusal(milliseconds)), milliseconds + GRACE_MILLISECONDS);
      this.pending.set(command.id, settle);
      this.socket.send(JSON.stringify(command));
    });
  }

  /** Returns why the game is turned away, if it is. */
  private receive(message: Answer | undefined): string | undefined {
    if (message?.type === 'answer') {
      this.pending.get(message.id)?.(message);
      return undefined;
    }
    if (message?.type !== 'hello') return 'A game may only introduce itself and answer.';
    if (message.protocol !== GAME_PROTOCOL)
      return 'Its runtime is of another release. Call project_edit.install_runtime.';
    const name = label(message.name) ?? 'game';
    const { gameId, projectId } = this.hello ?? {
      gameId: this.events.claimId(label(message.gameId) ?? 'game'),
      projectId: label(message.projectId) ?? `game:${name}`,
    };
    this.revision = Number(message.revision) || 0;
    const url = label(message.url);
    this.hello = { gameId, projectId, name, url, scene: label(message.scene) };
    if (url && URL.canParse(url) && typeof message.loadedAt === 'number')
      this.page = { uuid: uuidOf(projectId), port: Number(new URL(url).port), loadedAt: message.loadedAt };
    this.events.changed();
    return undefined;
  }
}

function timeoutRefusal(milliseconds: number): Refusal {
  return new Refusal(
    'TIMEOUT',
    `The game did not answer in ${milliseconds} ms: it hangs, is busy or stands at a breakpoint. The call may have run in part.`,
    'game_query logs; if that times out too, ask the person to reload the game.',
  );
}
