// The only file that imports the MCP SDK.
import { listTools, PACKAGE_VERSION, type Reply, type ToolDefinition } from '@cocos-mcp/contract';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import type { ToolHandler } from '../call-context';
import { INSTRUCTIONS, PROMPTS } from './guidance';

export type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
export {
  type JSONRPCMessage,
  JSONRPCRequestSchema,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/sdk/types.js';

/** What a server says of itself. The Unity bridge has its own. */
export interface Offer {
  name: string;
  title: string;
  instructions: string;
  tools: ToolDefinition[];
  prompts: typeof PROMPTS;
}

function cocosOffer(): Offer {
  return {
    name: 'cocos',
    title: 'Cocos MCP',
    instructions: INSTRUCTIONS,
    tools: listTools(),
    prompts: PROMPTS,
  };
}

/** Holds nothing about a client, so one instance serves them all. */
export function createMcpServer(handle: ToolHandler, offer: Offer = cocosOffer()): Server {
  const { instructions, tools, prompts, ...names } = offer;
  const server = new Server(
    { ...names, version: PACKAGE_VERSION },
    { capabilities: { tools: {}, prompts: {} }, instructions },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    let steps = 0;
    const progress = (message: string): void => {
      if (progressToken === undefined) return;
      const notice = { progressToken, progress: ++steps, message };
      sendNotification({ method: 'notifications/progress', params: notice }).catch(() => undefined);
    };
    return toResult(await handle(params.name, params.arguments ?? {}, { signal, progress }));
  });
  server.setRequestHandler(ListPromptsRequestSchema, () => ({
    prompts: prompts.map(({ name, description, argument }) => ({ name, description, arguments: [argument] })),
  }));
  server.setRequestHandler(GetPromptRequestSchema, ({ params }) => {
    const prompt = prompts.find(({ name }) => name === params.name);
    if (!prompt) {
      const known = prompts.map(({ name }) => name).join(', ');
      throw new McpError(
        ErrorCode.InvalidParams,
        `There is no prompt "${params.name}". Use one of: ${known}.`,
      );
    }
    const request = params.arguments?.[prompt.argument.name];
    const text = request ? `${prompt.text}\n\nThe request: ${request}` : prompt.text;
    return { description: prompt.description, messages: [{ role: 'user', content: { type: 'text', text } }] };
  });
  return server;
}

export async function serveStdio(handle: ToolHandler, offer?: Offer): Promise<void> {
  await createMcpServer(handle, offer).connect(new StdioServerTransport());
}

function toResult({ text, image, isError }: Reply): CallToolResult {
  const content: CallToolResult['content'] = [{ type: 'text', text }];
  if (image) content.push({ type: 'image', ...image });
  return isError ? { content, isError } : { content };
}
