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

export async function connectAgent(target: string | Transport, projectId?: string): Promise<Agent> {
  const client = new Client({ name: 'cocos-mcp-tests', version: '1.0.0' });
  await client.connect(
    typeof target === 'string' ? new StreamableHTTPClientTransport(new URL(target)) : target,
  );
  const call: Agent['call'] = async (name, args = {}) => {
    const [tool = '', action] = name.split('.');
    const defaults = projectId && tool !== 'system_control' ? { projectId } : {};
    const result = await client.callTool({ name: tool, arguments: { action, ...defaults, ...args } });
    const [{ text }, image] = result.content as [{ text: string }, Answer['image']];
    return { text, body: parse(text), isError: result.isError === true, image };
  };
  return {
    client,
    call,
    async ok(name, args) {
      const { text, body, isError } = await call(name, args);
      if (isError) throw new Error(`${name} failed: ${text}`);
      return body ?? text;
    },
    close: () => client.close(),
  };
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
