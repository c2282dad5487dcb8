import { didYouMean } from '@cocos-mcp/contract';
import { findManager, mcpUrl, readDesiredPort } from '@cocos-mcp/manager/client';
import {
  clientEntry,
  clientSnippet,
  MCP_CLIENTS,
  type McpClient,
  type StdioCommand,
} from '@cocos-mcp/manager/view';
import { type Command, InvalidArgumentError } from 'commander';
import { existingFolder, looksLikeProject, parsePort } from '../support/arguments';
import { bundledPath } from '../support/bundled-path';

interface ConfigOptions {
  write?: boolean;
  stdio?: boolean;
  port?: number;
  json?: boolean;
}

const CLIENT_IDS = MCP_CLIENTS.map(({ id }) => id);

export function addConfig(program: Command): void {
  program
    .command('config')
    .summary("print or write an MCP client's configuration")
    .description(
      "Prints the entry that connects a client. With --write it merges the entry into the project's file for that client, and keeps other entries and comments.",
    )
    .argument('<client>', CLIENT_IDS.join(', '), parseClient)
    .argument('[dir]', 'the folder that the client opens', '.')
    .option('--write', "merge the entry into the client's file in that folder")
    .option('--stdio', 'connect through `cocos-mcp stdio`: no reconnecting, and it works with Creator closed')
    .option(
      '--port <n>',
      "the port in the URL (default: the running Manager's, or the desired one)",
      parsePort,
    )
    .option('--json', 'print the file and the entry as JSON')
    .action(config);
}

/** Takes the names that people use: claude, "Claude Code", gemini, vs-code. */
function parseClient(name: string): McpClient {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');
  const client = MCP_CLIENTS.find(({ id }) =>
    [id, id.split('-')[0] ?? id].map(letters).includes(letters(name)),
  );
  if (client) return client;
  throw new InvalidArgumentError(`Use one of: ${CLIENT_IDS.join(', ')}.${didYouMean(name, CLIENT_IDS)}`);
}

async function config(
  client: McpClient,
  dir: string,
  { write, stdio, port, json }: ConfigOptions,
): Promise<void> {
  const root = existingFolder(dir);
  const target = stdio
    ? stdioCommand(root)
    : mcpUrl(port ?? (await findManager())?.port ?? readDesiredPort());
  const entry = clientEntry(client, target);
  const written = write
    ? (await import('../setup/client-file')).writeClientEntry(root, client, entry)
    : undefined;
  if (json) {
    console.log(
      JSON.stringify({
        client: client.id,
        file: written?.path ?? client.file,
        entry,
        changed: written?.changed,
      }),
    );
  } else if (written) {
    console.log(
      written.changed
        ? `Wrote ${written.path}. Restart ${client.title} to connect.`
        : `${written.path} is up to date.`,
    );
  } else {
    console.log(clientSnippet(client, entry));
    console.error(`Put this in ${client.file}, or add --write.`);
  }
  if (!json && !stdio)
    console.error(
      'Prefer --stdio: the client then starts the server itself, and no proxy can come between them.',
    );
}

/** Full paths, as a client started from the desktop does not have the shell's PATH. */
function stdioCommand(root: string): StdioCommand {
  return {
    command: process.execPath,
    args: [bundledPath('../bin/cocos-mcp.cjs'), 'stdio', ...(looksLikeProject(root) ? [root] : [])],
  };
}
