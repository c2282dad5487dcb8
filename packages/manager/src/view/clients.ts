export const SERVER_NAME = 'cocos';

/** How to start the stdio relay. */
export interface StdioCommand {
  command: string;
  args: string[];
}

export interface McpClient {
  id: string;
  title: string;
  /** The project's configuration file, relative to its folder. */
  file: string;
  /** The key that holds the servers. */
  section: string;
  http(url: string): Record<string, unknown>;
}

const typed = (url: string): Record<string, unknown> => ({ type: 'http', url });
const plain = (url: string): Record<string, unknown> => ({ url });

export const MCP_CLIENTS: readonly McpClient[] = [
  { id: 'claude-code', title: 'Claude Code', file: '.mcp.json', section: 'mcpServers', http: typed },
  { id: 'codex', title: 'Codex', file: '.codex/config.toml', section: 'mcp_servers', http: plain },
  { id: 'cursor', title: 'Cursor', file: '.cursor/mcp.json', section: 'mcpServers', http: plain },
  {
    id: 'gemini-cli',
    title: 'Gemini CLI',
    file: '.gemini/settings.json',
    section: 'mcpServers',
    http: (httpUrl) => ({ httpUrl }),
  },
  { id: 'vscode', title: 'VS Code', file: '.vscode/mcp.json', section: 'servers', http: typed },
];

/** The server's entry in a client's configuration, for the endpoint's URL or for the stdio relay. */
export function clientEntry(client: McpClient, target: string | StdioCommand): Record<string, unknown> {
  if (typeof target === 'string') return client.http(target);
  return { ...(client.http === typed && { type: 'stdio' }), ...target };
}

/** A whole configuration file that holds this entry alone. */
export function clientSnippet(client: McpClient, entry: Record<string, unknown>): string {
  if (!client.file.endsWith('.toml'))
    return JSON.stringify({ [client.section]: { [SERVER_NAME]: entry } }, null, 2);
  // A string or a list of strings is written the same in JSON and in TOML.
  const lines = Object.entries(entry).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  return [`[${client.section}.${SERVER_NAME}]`, ...lines].join('\n');
}
