import type { ProjectFolder, Reply } from '@cocos-mcp/contract';

export interface CallContext {
  /** Aborts when the client has gone, or has cancelled the call. */
  signal: AbortSignal;
  /** Only if the client has asked for it. */
  progress?(message: string): void;
  /** The folders that the client works in, if it has named any. */
  folders: ProjectFolder[];
}

/** Answers a `tools/call`. It never rejects: a refusal is a reply. */
export type ToolHandler = (
  tool: string,
  args: Record<string, unknown>,
  context: CallContext,
) => Promise<Reply>;
