import { DEBUG, EDITOR } from 'cc/env';
import type { Connection, ConnectOptions, DefineTool } from '../api';
import { connect as connectCore } from '../connection';
import { defineTool as defineOwnTool } from '../tools';
import { cocosEngine } from './adapter';

export type * from '../api';

/** A page that Cocos MCP opens or serves has a runtime already. */
const { cocosMcpHost: host } = globalThis as { cocosMcpHost?: { defineTool: DefineTool } };

export const defineTool: DefineTool = host?.defineTool ?? defineOwnTool;

/** Creator runs project scripts in the editor too, where there is no game to drive. */
export function connect(options?: ConnectOptions): Connection {
  const enabled = !EDITOR && !host && (options?.enabled ?? DEBUG);
  // For scripts that must also compile in a project without the runtime.
  if (enabled) Object.assign(globalThis, { cocosMcp: { defineTool } });
  return connectCore({ ...options, enabled, engine: cocosEngine });
}
