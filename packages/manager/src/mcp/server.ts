// The only file that imports the MCP SDK.
import { listTools, PACKAGE_VERSION, type ToolDefinition } from '@cocos-mcp/contract';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  GetPromptRequestSchema,
  isJSONRPCRequest,
  ListPromptsRequestSchema,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import type { ToolHandler } from '../call-context';
import { INSTRUCTIONS, PROMPTS } from './guidance';
import { answerToolCall } from './tool-call';

export { SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/sdk/types.js';

/** What a server says of itself. The Unity bridge has its own. */
interface Offer {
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
function createMcpServer(handle: ToolHandler, offer: Offer = cocosOffer()): Server {
  const { instructions, tools, prompts, ...names } = offer;
  const server = new Server(
    { ...names, version: PACKAGE_VERSION },
    { capabilities: { tools: {}, prompts: {} }, instructions },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal, sendNotification }) =>
    answerToolCall(handle, params, signal, (notice) => sendNotification(notice).catch(() => undefined)),
  );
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

/** Speaks MCP on stdin and stdout. Resolves when the client has left and every reply is written. */
export async function serveStdio(handle: ToolHandler, offer?: Offer): Promise<void> {
  const pending = new Set<Promise<unknown>>();
  const tracked: ToolHandler = (tool, args, context) => {
    const reply = handle(tool, args, context);
    pending.add(reply);
    return reply.finally(() => pending.delete(reply));
  };
  await createMcpServer(tracked, offer).connect(new StdioServerTransport());
  await new Promise((resolve) => process.stdin.once('end', resolve).once('close', resolve));
  // A script may send its requests and close its end at once.
  await new Promise(setImmediate);
  await Promise.all(pending);
  await new Promise(setImmediate);
  await new Promise((resolve) => process.stdout.write('', resolve));
}

/** One Server for every HTTP client. The function gives its answer to a request, or nothing for a malformed one. */
export async function connectSharedServer(
  handle: ToolHandler,
): Promise<(request: object) => Promise<object | undefined>> {
  const waiting = new Map<unknown, (answer: object) => void>();
  const transport: Transport = {
    start: async () => undefined,
    close: async () => undefined,
    async send(message) {
      if ('method' in message) return;
      waiting.get(message.id)?.(message);
      waiting.delete(message.id);
    },
  };
  await createMcpServer(handle).connect(transport);
  let lastId = 0;
  return async (request) => {
    // Clients' ids collide, so each request gets its own.
    const renumbered = { ...request, id: ++lastId };
    // The Server drops a malformed request without a word, which would leave the client waiting.
    if (!isJSONRPCRequest(renumbered)) return undefined;
    return new Promise((resolve) => {
      waiting.set(renumbered.id, resolve);
      transport.onmessage?.(renumbered);
    });
  };
}
