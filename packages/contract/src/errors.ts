export const ERROR_CODES = [
  'INVALID_ARGUMENT',
  'LIMIT_EXCEEDED',
  'PERMISSION_DENIED',
  'PATH_OUTSIDE_PROJECT',
  'PROJECT_NOT_FOUND',
  'PROJECT_REFUSED',
  'PROJECT_NOT_READY',
  'EDITOR_REQUIRED',
  'EDITOR_BUSY',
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
  if (!(error instanceof Error)) return { code: 'INTERNAL', message: String(error) };
  const { code, next } = error as { code?: unknown; next?: string };
  return { code: ERROR_CODES.find((known) => known === code) ?? 'INTERNAL', message: error.message, next };
}
