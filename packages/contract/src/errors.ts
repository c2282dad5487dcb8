import { LIMITS } from './limits';

export const ERROR_CODES = [
  'INVALID_ARGUMENT',
  'LIMIT_EXCEEDED',
  'PERMISSION_DENIED',
  'PATH_OUTSIDE_PROJECT',
  'PROJECT_NOT_FOUND',
  'AMBIGUOUS_PROJECT',
  'PROJECT_REFUSED',
  'PROJECT_NOT_READY',
  'EDITOR_REQUIRED',
  'EDITOR_BUSY',
  'ENGINE_REQUIRED',
  'ASSET_NOT_FOUND',
  'ASSET_IN_USE',
  'ALREADY_EXISTS',
  'UNREADABLE_FILE',
  'NODE_NOT_FOUND',
  'AMBIGUOUS_NODE',
  'COMPONENT_NOT_FOUND',
  'COMPONENT_CONFLICT',
  'UNKNOWN_CLASS',
  'UNKNOWN_PROPERTY',
  'INVALID_VALUE',
  'PREFAB_RULE',
  'REVISION_REQUIRED',
  'REVISION_CONFLICT',
  'DOCUMENT_DIRTY',
  'DISK_CHANGED',
  'WRITE_FAILED',
  'TIMEOUT',
  'WORKER_LOST',
  'GAME_NOT_FOUND',
  'AMBIGUOUS_GAME',
  'GAME_LOST',
  'GAME_ERROR',
  'NOT_SUPPORTED',
  'INTERNAL',
] as const;
export type ErrorCode = (typeof ERROR_CODES)[number];

export interface ErrorBody {
  code: ErrorCode;
  message: string;
  /** The call that helps. */
  next?: string;
}

/** A call that was turned down for a reason that the agent can act on. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly next?: string,
  ) {
    super(message);
  }
}

/** Libraries that know nothing of the contract, such as the project model, throw errors with these codes too. */
export function toErrorBody(error: unknown): ErrorBody {
  if (!(error instanceof Error)) return { code: 'INTERNAL', message: shortened(String(error)) };
  if (error instanceof RangeError && /call stack size|string length/.test(error.message)) {
    const message = `A value in the call or in a file nests too deeply or is too large (${error.message}).`;
    return { code: 'LIMIT_EXCEEDED', message };
  }
  if (error instanceof TypeError && /convert object to primitive/.test(error.message)) {
    const message = 'A file holds an object with a key "toString" where text or a number belongs.';
    return {
      code: 'UNREADABLE_FILE',
      message,
      next: 'Search the project for "toString", and fix that file.',
    };
  }
  const { code, next, path } = error as { code?: unknown; next?: string; path?: unknown };
  // An error of the file system has a path. Writers name their own failures, so this one comes from a read.
  const otherwise = typeof path === 'string' ? 'UNREADABLE_FILE' : 'INTERNAL';
  return {
    code: ERROR_CODES.find((known) => known === code) ?? otherwise,
    message: shortened(error.message),
    next: next && shortened(next),
  };
}

/** At most `most` characters once it is JSON. Both ends stay, as a message has its hint last. */
export function shortened(text: string, most: number = LIMITS.pageCharacters + 10): string {
  let short = text;
  for (
    let half = Math.floor((most - 10) / 2);
    JSON.stringify(short).length > most;
    half = Math.floor(half * 0.8)
  )
    short = `${text.slice(0, half)} … ${text.slice(text.length - half)}`;
  return short;
}
