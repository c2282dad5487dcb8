import { ensureManager } from '@cocos-mcp/manager/client';
import { type Command, InvalidArgumentError } from 'commander';
import { launchOptions } from '../headless/serve-folders';
import { readPlaytest } from '../playtest/file';
import { describeOutcome, runPlaytest, type Target } from '../playtest/run';

const FAILED = 1;
const NOT_RUN = 2;

function parseSeconds(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text)) throw new InvalidArgumentError('Give a number of seconds.');
  return Number(text);
}

export function addPlaytest(program: Command): void {
  program
    .command('playtest')
    .summary('replay saved playtests in a running game')
    .description(
      'Replays each file in the running game, and starts the Manager if none runs. Exits with 0 when all pass, 1 when one fails, and 2 when one could not run.',
    )
    .argument('<file...>', 'JSON files with the arguments of game_control play, expect among them')
    .option('--project <id>', "whose game (default: the file's projectId, or the only game)")
    .option('--game <id>', 'which copy, when several are running')
    .option('--wait <seconds>', 'how long to wait for the game to connect', parseSeconds, 30)
    .option('--json', 'print each result as one line of JSON')
    .action(playtest);
}

async function playtest(paths: string[], options: Target & { json?: boolean }): Promise<void> {
  try {
    const playtests = paths.map(readPlaytest);
    for (const warning of playtests.flatMap(({ warnings }) => warnings)) console.error(warning);
    const manager = await ensureManager(launchOptions());
    for (const each of playtests) {
      const outcome = await runPlaytest(manager, each, options);
      console.log(
        options.json ? JSON.stringify({ name: each.name, ...outcome }) : describeOutcome(each.name, outcome),
      );
      if (!outcome.passed) process.exitCode = FAILED;
    }
  } catch (error) {
    console.error(`cocos-mcp: ${(error as Error).message}`);
    process.exitCode = NOT_RUN;
  }
}
