export const LIMITS = {
  requestBytes: 32 * 1024 * 1024,
  operations: 5000,
  specDepth: 64,
  /** Each `duplicate` op can double a document. */
  duplicatedNodes: 50_000,
  queuedCalls: 256,
  /** Longer work goes on as a job. */
  replyMilliseconds: 50_000,
  pageCharacters: 8000,
  replyCharacters: 39_000,
} as const;
