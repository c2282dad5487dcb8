import { didYouMean, errorReply, jsonReply, quote, Refusal, type ToolDefinition } from '@cocos-mcp/contract';
import { serveStdio } from '@cocos-mcp/manager';
import { UnityLink } from './link';

interface UnityTool {
  name: string;
  /** SimpleMCP's name for it. */
  method: string;
  description: string;
  /** All of them are required. */
  numbers?: string[];
}

const TOOLS: UnityTool[] = [
  { name: 'get_player_position', method: 'get_position', description: "The player's position." },
  {
    name: 'move_player',
    method: 'move_player',
    description: 'Moves the player to a position.',
    numbers: ['x', 'y', 'z'],
  },
  {
    name: 'get_player_info',
    method: 'get_player_info',
    description: "The player's name, position, rotation and scale.",
  },
  { name: 'ping', method: 'ping', description: 'Checks that the game answers.' },
];

function definitionOf({ name, description, numbers }: UnityTool): ToolDefinition {
  const properties = Object.fromEntries((numbers ?? []).map((field) => [field, { type: 'number' }]));
  return {
    name,
    description,
    inputSchema: { type: 'object', properties, required: numbers ?? [] },
    ...(!numbers && { annotations: { readOnlyHint: true } }),
  };
}

function messageFor(name: string, args: Record<string, unknown>): object {
  const tool = TOOLS.find((known) => known.name === name);
  if (!tool) {
    const names = TOOLS.map((known) => known.name);
    throw new Refusal(
      'INVALID_ARGUMENT',
      `There is no tool ${quote(name)}.${didYouMean(name, names)}`,
      `Use one of: ${names.join(', ')}.`,
    );
  }
  const values = (tool.numbers ?? []).map((field) => {
    const given = args[field];
    // Some clients send numbers as text.
    const value = typeof given === 'string' && given.trim() !== '' ? Number(given) : given;
    if (Number.isFinite(value)) return [field, value];
    const problem = given === undefined ? 'is missing' : `must be a number, but is ${quote(given)}`;
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${name}: ${field} ${problem}.`,
      `It takes the numbers ${tool.numbers?.join(', ')}.`,
    );
  });
  return { method: tool.method, ...Object.fromEntries(values) };
}

/** Speaks MCP on stdin and stdout until the client leaves. */
export async function serveUnity(address: string): Promise<void> {
  const link = new UnityLink(address);
  const call = async (name: string, args: Record<string, unknown>, signal: AbortSignal): Promise<object> => {
    const reply = await link.request(messageFor(name, args), signal);
    if (!reply.error && reply.success !== false) return reply;
    throw new Refusal(
      'GAME_ERROR',
      typeof reply.error === 'string' ? reply.error : `The game answered ${quote(reply)}`,
    );
  };
  await serveStdio((name, args, { signal }) => call(name, args, signal).then(jsonReply, errorReply), {
    name: 'unity',
    title: 'Cocos MCP bridge to Unity',
    instructions: 'Reads and moves the player of a running Unity game.',
    tools: TOOLS.map(definitionOf),
    prompts: [],
  });
}
