type ModelErrorCode =
  | 'ALREADY_EXISTS'
  | 'AMBIGUOUS_NODE'
  | 'ASSET_NOT_FOUND'
  | 'COMPONENT_CONFLICT'
  | 'INVALID_ARGUMENT'
  | 'INVALID_VALUE'
  | 'LIMIT_EXCEEDED'
  | 'PATH_OUTSIDE_PROJECT'
  | 'PREFAB_RULE'
  | 'PROJECT_REFUSED'
  | 'UNREADABLE_FILE';

/** A fault in a project's files, or an edit that Cocos cannot store. */
export class ModelError extends Error {
  constructor(
    readonly code: ModelErrorCode,
    message: string,
    readonly next?: string,
  ) {
    super(message);
  }
}

/** The result, or the `ModelError` that kept it from being had: one broken file must not stop work on the others. */
export function attempt<Result>(work: () => Result): Result | ModelError {
  try {
    return work();
  } catch (error) {
    if (error instanceof ModelError) return error;
    throw error;
  }
}
