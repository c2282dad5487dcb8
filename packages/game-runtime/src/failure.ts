import type { ErrorCode, GameFailure } from '@cocos-mcp/contract';

const MAX_KNOWN = 2000;

/** A command that could not be done, for a reason that the agent can act on. */
export class Failure {
  /** Lazy, since a watch may miss its node on every frame. */
  unknown?: { name: string; known: () => string[] };
  /** What happened before the failure. */
  partial?: object;

  constructor(
    readonly code: ErrorCode,
    readonly message: string,
    readonly next?: string,
  ) {}

  among(name: string, known: () => string[]): this {
    this.unknown = { name, known };
    return this;
  }
}

export function unsupported(what: string): Failure {
  return new Failure('NOT_SUPPORTED', `This game does not support ${what}.`, 'game_query list_tools');
}

/** An error with the top of its stack. Only some browsers repeat the message there. */
export function describeError(error: Error): string {
  const frames = (error.stack ?? '')
    .split('\n')
    .filter((line) => /:\d+/.test(line) && !String(error).includes(line));
  return [String(error)].concat(frames.slice(0, 3).map((line) => line.trim())).join('\n');
}

export function asFailure(error: unknown, during: string = 'The game'): Failure {
  if (error instanceof Failure) return error;
  const text =
    error instanceof Error
      ? describeError(error)
      : typeof error === 'object'
        ? jsonOrTag(error)
        : String(error);
  return new Failure('GAME_ERROR', `${during} threw ${text.slice(0, 2000)}`, 'game_query logs');
}

function jsonOrTag(value: object | null): string {
  try {
    return JSON.stringify(value);
  } catch {
    return 'an object';
  }
}

export function toWire({ code, message, next, unknown }: Failure): GameFailure {
  return {
    code,
    message,
    next,
    unknown: unknown && { name: unknown.name, known: unknown.known().slice(0, MAX_KNOWN) },
  };
}
