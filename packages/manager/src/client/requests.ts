import {
  folderId,
  type ManagerStatus,
  type ProjectFolder,
  Refusal,
  type Reply,
  splitActionName,
} from '@cocos-mcp/contract';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { ManagerAddress } from './discovery';
import { requestJson } from './http';

/** The key in a call's `_meta` under which a client names the folders that it works in. */
export const FOLDERS_META = 'cocos-mcp/folders';

/** A Manager, and the folders whose bare uuids mean no other folder in calls to it. */
export interface Caller {
  port: number;
  folders?: ProjectFolder[];
}

interface ToolAnswer {
  result?: CallToolResult;
  error?: { message: string };
  /** Of a notice of progress. */
  params?: { message: string };
}

export function fetchStatus(
  { port }: Pick<ManagerAddress, 'port'>,
  milliseconds: number = 10_000,
): Promise<ManagerStatus> {
  return requestJson(port, '/status', { signal: AbortSignal.timeout(milliseconds) });
}

/** Keeps the Manager up for a pending start. The same id renews the lease, and 0 ends it. */
export async function holdManager(manager: ManagerAddress, id: string, milliseconds: number): Promise<void> {
  const headers = { authorization: `Bearer ${manager.secret}` };
  await requestJson(manager.port, '/lease', { headers, body: { id, milliseconds } });
}

/** Asks a Manager that nobody needs to exit now. False when it stays. */
export async function retireManager(manager: ManagerAddress): Promise<boolean> {
  const headers = { authorization: `Bearer ${manager.secret}` };
  return (await requestJson<{ retiring: boolean }>(manager.port, '/retire', { headers, body: {} })).retiring;
}

/** Calls `tool.action` as an agent would. */
export function callTool(manager: Caller, name: string, input: Record<string, unknown> = {}): Promise<Reply> {
  const { tool, action } = splitActionName(name);
  return forwardCall(manager, tool, action === '' ? input : { ...input, action });
}

export async function forwardCall(
  { port, folders }: Caller,
  tool: string,
  args: Record<string, unknown>,
  { signal, progress }: { signal?: AbortSignal; progress?(message: string): void } = {},
): Promise<Reply> {
  // A Manager of an earlier release ignores the folders, and must not take the bare uuid for another checkout's.
  const [own, ...others] = folders?.filter(({ uuid }) => uuid === args.projectId) ?? [];
  const pinned = own && others.length === 0 ? { ...args, projectId: folderId(own) } : args;
  const params = {
    name: tool,
    arguments: pinned,
    _meta: { [FOLDERS_META]: folders, progressToken: progress && 1 },
  };
  const body = { jsonrpc: '2.0', id: 1, method: 'tools/call', params };
  const onEvent = progress && (({ params }: ToolAnswer): void => void (params && progress(params.message)));
  const { result, error } = await requestJson<ToolAnswer>(port, '/mcp', { body, signal, onEvent });
  if (!result) throw new Refusal('INVALID_ARGUMENT', error?.message ?? 'The Manager gave no result.');
  const reply: Reply = { text: '', ...(result.isError && { isError: true }) };
  for (const part of result.content) {
    if (part.type === 'text') reply.text = part.text;
    else if (part.type === 'image') reply.image = { data: part.data, mimeType: part.mimeType };
  }
  return reply;
}
