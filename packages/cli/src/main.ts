import { PACKAGE_VERSION } from '@cocos-mcp/contract';
import { Command } from 'commander';
import { addBridge } from './commands/bridge';
import { addCall } from './commands/call';
import { addCheck } from './commands/check';
import { addConfig } from './commands/config';
import { addDoctor } from './commands/doctor';
import { addEngine } from './commands/engine';
import { addInstall } from './commands/install';
import { addPlaytest } from './commands/playtest';
import { addPort } from './commands/port';
import { addRun } from './commands/run';
import { addServe } from './commands/serve';
import { addStdio } from './commands/stdio';

/** In the order of `--help`. */
const COMMANDS: ((program: Command) => void)[] = [
  addInstall,
  addConfig,
  addServe,
  addStdio,
  addDoctor,
  addPort,
  // Each command has a file of its own in commands/.
  addCall,
  addCheck,
  addRun,
  addPlaytest,
  addEngine,
  addBridge,
];

const program = new Command('cocos-mcp')
  .description('Lets an AI agent build, repair and play a Cocos Creator game through one local MCP endpoint.')
  .version(PACKAGE_VERSION)
  .showHelpAfterError('(add --help for usage)');
for (const add of COMMANDS) add(program);

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

program.parseAsync().catch((error: Error & { next?: string }) => {
  console.error([`cocos-mcp: ${error.message}`, error.next].filter(Boolean).join('\n'));
  process.exit(1);
});
