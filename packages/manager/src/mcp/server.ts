// The only file that imports the MCP SDK.
import { listTools, PACKAGE_VERSION, type Reply } from '@cocos-mcp/contract';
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

/** Holds nothing about a client, so one instance serves them all. */
export function createMcpServer(handle: ToolHandler): Server {
  const server = new Server(
    { name: 'cocos', title: 'Cocos MCP', version: PACKAGE_VERSION },
    { capabilities: { tools: {}, prompts: {} }, instructions: INSTRUCTIONS },
  );
  const tools = listTools();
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
    prompts: PROMPTS.map(({ name, description, argument }) => ({ name, description, arguments: [argument] })),
  }));
  server.setRequestHandler(GetPromptRequestSchema, ({ params }) => {
    const prompt = PROMPTS.find(({ name }) => name === params.name);
    if (!prompt) {
      const known = PROMPTS.map(({ name }) => name).join(', ');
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

export async function serveStdio(handle: ToolHandler): Promise<void> {
  await createMcpServer(handle).connect(new StdioServerTransport());
}

function toResult({ text, image, isError }: Reply): CallToolResult {
  const content: CallToolResult['content'] = [{ type: 'text', text }];
  if (image) content.push({ type: 'image', ...image });
  return isError ? { content, isError } : { content };
}
