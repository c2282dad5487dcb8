import { DEBUG, EDITOR } from 'cc/env';
import type { Connection, ConnectOptions } from '../api';
import { connect as connectCore } from '../connection';
import { defineTool } from '../tools';
import { cocosEngine } from './adapter';

export type * from '../api';
export { defineTool };

/** Creator runs project scripts in the editor too, where there is no game to drive. */
export function connect(options?: ConnectOptions): Connection {
  const enabled = !EDITOR && (options?.enabled ?? DEBUG);
  // For scripts that must also compile in a project without the runtime.
  if (enabled) Object.assign(globalThis, { cocosMcp: { defineTool } });
  return connectCore({ ...options, enabled, engine: cocosEngine });
}
