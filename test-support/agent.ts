import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';

export interface Answer {
  text: string;
  /** The text parsed, or nothing for an outline. */
  body: ReturnType<typeof JSON.parse>;
  isError: boolean;
  image?: { data: string; mimeType: string };
}

/** The official SDK client, as an agent uses it. */
export interface Agent {
  client: Client;
  /** Calls `tool.action`. The default `projectId`, if there is one, is added unless the arguments have their own. */
  call(name: string, args?: Record<string, unknown>): Promise<Answer>;
  /** As `call`, but gives the body (the text for an outline), and throws on an error. */
  ok(name: string, args?: Record<string, unknown>): Promise<Answer['body']>;
  close(): Promise<void>;
}

/** The SDK gives every request the same signal, and Node warns once thousands listen to it. */
function fetchWithOwnSignal(url: string | URL, init?: RequestInit): Promise<Response> {
  return fetch(url, { ...init, signal: init?.signal && AbortSignal.any([init.signal]) });
}

export async function connectAgent(target: string | Transport, projectId?: string): Promise<Agent> {
  const client = new Client({ name: 'cocos-mcp-tests', version: '1.0.0' });
  await client.connect(
    typeof target === 'string'
      ? new StreamableHTTPClientTransport(new URL(target), { fetch: fetchWithOwnSignal })
      : target,
  );
  const call: Agent['call'] = async (name, args = {}) => {
    const [tool = '', action] = name.split('.');
    const defaults = projectId && tool !== 'system_control' ? { projectId } : {};
    const result = await client.callTool({ name: tool, arguments: { action, ...defaults, ...args } });
    const [{ text }, image] = result.content as [{ text: string }, Answer['image']];
    return answerOf({ text, isError: result.isError === true, image });
  };
  return { client, call, ok: okOf(call), close: () => client.close() };
}

export function answerOf({ text, isError = false, image }: Pick<Answer, 'text'> & Partial<Answer>): Answer {
  return { text, body: parse(text), isError, image };
}

export function okOf(call: Agent['call']): Agent['ok'] {
  return async (name, args) => {
    const { text, body, isError } = await call(name, args);
    if (isError) throw new Error(`${name} failed: ${text}`);
    return body ?? text;
  };
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
