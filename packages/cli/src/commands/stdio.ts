import type { Command } from 'commander';
import { closeOnInterrupt, serveFolders } from '../headless/serve-folders';
import { engineOption, portOption } from '../support/arguments';

export function addStdio(program: Command): void {
  program
    .command('stdio')
    .summary('serve the same tools over stdio, for a client to start')
    .description(
      'Speaks MCP on stdin and stdout. It answers with no Manager running, finds one that starts later or restarts, and serves the given folders headless until Creator opens them.',
    )
    .argument('[dir...]', 'Cocos Creator 3.x project folders')
    .addOption(portOption())
    .addOption(engineOption())
    .action(stdio);
}

async function stdio(named: string[], { port }: { port?: number }): Promise<void> {
  let problem: string | undefined;
  const { answered, folders, close } = await serveFolders(named, port, (state) => {
    problem = state.problem;
  });
  closeOnInterrupt(close);
  const { relayStdio } = await import('../support/stdio-relay');
  await relayStdio({ ready: answered, folders, problem: () => problem });
  await close();
  process.exit(0);
}
