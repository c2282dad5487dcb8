import { isIPv6 } from 'node:net';
import { type Command, Option } from 'commander';
import { parsePort } from '../support/arguments';

export function addBridge(program: Command): void {
  program
    .command('bridge')
    .summary('serve a Unity game that embeds SimpleMCP, over stdio')
    .description(
      'Speaks MCP on stdin and stdout, and offers get_player_position, move_player, get_player_info and ping. The game may start later or restart.',
    )
    .addOption(new Option('--host <name>', "the game's host").env('UNITY_HOST').default('localhost'))
    .addOption(
      new Option('--port <n>', "the game's port").env('UNITY_PORT').argParser(parsePort).default(8765),
    )
    .action(bridge);
}

async function bridge({ host, port }: { host: string; port: number }): Promise<void> {
  const address = `ws://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  if (/[/@?#]/.test(host) || !URL.canParse(address))
    throw new Error(`UNITY_HOST is ${JSON.stringify(host)}, which is no host name or address.`);
  const { serveUnity } = await import('../unity/server');
  await serveUnity(address);
  process.exit(0);
}
