import {
  isRecord,
  listTools,
  PACKAGE_VERSION,
  type ProjectFolder,
  type ToolDefinition,
} from '@cocos-mcp/contract';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { FOLDERS_META } from '../client/requests';
import type { ToolHandler } from './call-context';
import { INSTRUCTIONS, PROMPTS } from './guidance';

/** What a server says of itself. The Unity bridge has its own. */
interface ServerInfo {
  name: string;
  title: string;
  instructions: string;
  tools: ToolDefinition[];
  prompts: typeof PROMPTS;
}

/** The Manager looks for Git in every folder above a client's. */
const MAX_PATH_CHARACTERS = 4096;

let cocosInfo: ServerInfo | undefined;
/** Making one costs more than a small call does, so all Servers share it. */
const jsonSchemaValidator = new AjvJsonSchemaValidator();

export function createMcpServer(handle: ToolHandler, info?: ServerInfo): Server {
  cocosInfo ??= {
    name: 'cocos',
    title: 'Cocos MCP',
    instructions: INSTRUCTIONS,
    tools: listTools(),
    prompts: PROMPTS,
  };
  const { instructions, tools, prompts, ...names } = info ?? cocosInfo;
  const server = new Server(
    { ...names, version: PACKAGE_VERSION },
    { capabilities: { tools: {}, prompts: {} }, instructions, jsonSchemaValidator },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
    const { progressToken, [FOLDERS_META]: named } = params._meta ?? {};
    let steps = 0;
    const progress = (message: string): void => {
      const notice = { progressToken: progressToken as string, progress: ++steps, message };
      sendNotification({ method: 'notifications/progress', params: notice }).catch(() => undefined);
    };
    const context = {
      signal,
      progress: progressToken === undefined ? undefined : progress,
      folders: [named].flat().filter(isFolder),
    };
    const { text, image, isError } = await handle(params.name, params.arguments ?? {}, context);
    return {
      content: [
        { type: 'text', text },
        ...(image ? [{ type: 'image', data: image.data, mimeType: image.mimeType }] : []),
      ],
      isError,
    };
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

function isFolder(folder: unknown): folder is ProjectFolder {
  const { uuid, path } = isRecord(folder) ? folder : ({} as Record<string, unknown>);
  return typeof uuid === 'string' && typeof path === 'string' && path.length <= MAX_PATH_CHARACTERS;
}

/** Speaks MCP on stdin and stdout. Resolves when the client has left and every reply is written. */
export async function serveStdio(handle: ToolHandler, info?: ServerInfo): Promise<void> {
  const pending = new Set<Promise<unknown>>();
  const tracked: ToolHandler = (tool, args, context) => {
    const reply = handle(tool, args, context);
    pending.add(reply);
    return reply.finally(() => pending.delete(reply));
  };
  await createMcpServer(tracked, info).connect(new StdioServerTransport());
  await new Promise((resolve) => process.stdin.once('end', resolve).once('close', resolve));
  // A script may send its requests and close its end at once.
  await new Promise(setImmediate);
  await Promise.all(pending);
  await new Promise(setImmediate);
  await new Promise((resolve) => process.stdout.write('', resolve));
}
