import { existsSync } from 'node:fs';
import { resolve, win32 } from 'node:path';
import type { ManagerStatus } from '@cocos-mcp/contract';
import { mcpUrl, readDesiredPort } from '@cocos-mcp/manager/client';
import { MCP_CLIENTS, type McpClient } from '@cocos-mcp/manager/view';
import { realFolder } from '@cocos-mcp/worker-core';
import { readClientEntry } from '../setup/client-file';
import { folderAt } from '../support/folders';
import { shellWord } from '../support/shell-word';
import { type CheckResult, resultsOf } from './check-result';

export function checkClients(root: string, status: ManagerStatus | undefined): CheckResult[] {
  return MCP_CLIENTS.flatMap((client) => clientFile(root, client, status));
}

/** How each client that has an entry connects. */
export function clientTransports(root: string): ('http' | 'stdio')[] {
  return MCP_CLIENTS.flatMap((client) => {
    try {
      const entry = readClientEntry(root, client);
      return entry === undefined ? [] : [entry.command ? 'stdio' : 'http'];
    } catch {
      // The check of that file says why.
      return [];
    }
  });
}

/** `config --stdio` writes full paths, which an upgrade of Node, a move or a colleague's commit leaves dangling. */
function danglingPath({ command, args }: Record<string, unknown>): string | undefined {
  if (!Array.isArray(args) || !/cocos-mcp[\w-]*\.cjs$/.test(String(args[0]))) return undefined;
  // Windows' rule takes in the full paths of every system, and its programs need no ending.
  return [command, ...args]
    .map(String)
    .find((path) => win32.isAbsolute(path) && ![path, `${path}.exe`].some(existsSync));
}

function clientFile(root: string, client: McpClient, status: ManagerStatus | undefined): CheckResult[] {
  const { ok, note, problem } = resultsOf('client');
  try {
    const entry = readClientEntry(root, client);
    if (!entry) return [];
    const wanted = client.http(status?.url ?? mcpUrl(readDesiredPort()));
    const fits = Object.entries(wanted).every(
      ([key, value]) => String(entry[key]).replace('localhost', '127.0.0.1') === value,
    );
    const rewrite = `cocos-mcp config ${client.id} ${shellWord(root)} --stdio --write`;
    const gone = danglingPath(entry);
    if (gone)
      return [problem(`The cocos entry in ${client.file} names ${gone}, which does not exist.`, rewrite)];
    const served = Array.isArray(entry.args)
      ? entry.args.map((arg) => realFolder(resolve(root, String(arg))))
      : [];
    const other = served.find((path) => folderAt(path).uuid === folderAt(root).uuid);
    if (other && !served.includes(root)) {
      const message = `The cocos entry in ${client.file} serves another folder: ${other}.`;
      return [problem(message, rewrite)];
    }
    if (fits || entry.command) return [ok(`${client.file} connects ${client.title}.`)];
    const message = `The cocos entry in ${client.file} should be ${JSON.stringify(wanted)}.`;
    return [problem(message, `cocos-mcp config ${client.id} ${shellWord(root)} --write`)];
  } catch (error) {
    return [note((error as Error).message)];
  }
}
