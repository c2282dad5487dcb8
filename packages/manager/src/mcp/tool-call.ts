import { isRecord, type ProjectFolder } from '@cocos-mcp/contract';
import type { ToolHandler } from '../call-context';
import { FOLDERS_META } from '../client/requests';

interface ToolCall {
  name: string;
  arguments?: Record<string, unknown>;
  _meta?: { progressToken?: string | number; [FOLDERS_META]?: unknown };
}

interface ProgressNotice {
  method: 'notifications/progress';
  params: { progressToken: string | number; progress: number; message: string };
}

type Content = { type: 'text'; text: string } | { type: 'image'; data: string; mimeType: string };
export type ToolResult = { content: Content[]; isError?: boolean };

export function isToolCall(params: unknown): params is ToolCall {
  return isRecord(params) && typeof params.name === 'string' && isRecord(params.arguments ?? {});
}

function isFolder(folder: unknown): folder is ProjectFolder {
  return isRecord(folder) && typeof folder.uuid === 'string' && typeof folder.path === 'string';
}

/** Answers a `tools/call`, over either transport. */
export async function answerToolCall(
  handle: ToolHandler,
  call: ToolCall,
  signal: AbortSignal,
  notify: (notice: ProgressNotice) => void,
): Promise<ToolResult> {
  const progressToken = call._meta?.progressToken;
  let steps = 0;
  const progress = (message: string): void => {
    if (progressToken === undefined) return;
    notify({ method: 'notifications/progress', params: { progressToken, progress: ++steps, message } });
  };
  const folders = [call._meta?.[FOLDERS_META]].flat().filter(isFolder);
  const { text, image, isError } = await handle(call.name, call.arguments ?? {}, {
    signal,
    progress,
    folders,
  });
  const content: Content[] = [{ type: 'text', text }];
  if (image) content.push({ type: 'image', data: image.data, mimeType: image.mimeType });
  return isError ? { content, isError } : { content };
}
