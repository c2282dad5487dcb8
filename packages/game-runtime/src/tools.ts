import type { DefineTool } from './api';
import { asFailure, Failure } from './failure';
import { page } from './paging';
import { fillDefaults, findMismatch, findUnsupported, type Schema } from './schema';

interface StoredTool {
  name: string;
  description: string;
  input?: Schema;
  run(input: unknown): unknown;
}

const NO_INPUT = { additionalProperties: false };
const tools = new Map<string, StoredTool>();

function store({ name, description, input, run }: StoredTool, owner: object): StoredTool {
  if (typeof name !== 'string' || !/^[\w-]{1,64}$/.test(name)) throw 'a name is letters, digits, _ and -';
  if (typeof run !== 'function') throw 'run is not a function';
  // The copy drops TypeBox's symbols, and fails here rather than in list_tools.
  const schema: Schema | undefined = input && JSON.parse(JSON.stringify(input));
  const keyword = findUnsupported(schema);
  if (keyword) throw `the schema keyword ${keyword} is not supported`;
  return { name, description: String(description ?? ''), input: schema, run: run.bind(owner) };
}

export const defineTool: DefineTool = (tool) => {
  try {
    const stored = store(tool as StoredTool, tool);
    tools.set(stored.name, stored);
    return () => {
      if (tools.get(stored.name) === stored) tools.delete(stored.name);
    };
  } catch (problem) {
    console.warn(`[cocos-mcp] The tool ${tool?.name} was not defined: ${problem}.`);
    return () => {};
  }
};

export function listTools(cursor?: string): object {
  const listed = page(Array.from(tools.values()), cursor, ({ name, description, input }) => ({
    name,
    description,
    input,
  }));
  return { tools: listed.shown, cursor: listed.cursor };
}

export function hasTool(name: string): boolean {
  return tools.has(name);
}

export async function callTool(name: string, input: object = {}): Promise<unknown> {
  const tool = tools.get(name);
  if (!tool) {
    throw new Failure('INVALID_ARGUMENT', `The game has no tool "${name}".`, 'game_query list_tools').among(
      name,
      () => Array.from(tools.keys()),
    );
  }
  fillDefaults(input, tool.input);
  const mismatch = findMismatch(input, tool.input ?? NO_INPUT, 'input');
  if (mismatch) throw new Failure('INVALID_ARGUMENT', `${name}: ${mismatch}.`, 'game_query list_tools');
  try {
    return await tool.run(input);
  } catch (error) {
    throw asFailure(error, name);
  }
}
