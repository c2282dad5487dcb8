import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, parse, resolve } from 'node:path';
import { callTool, ensureManager, type ManagerAddress } from '@cocos-mcp/manager/client';
import { type Command, InvalidArgumentError } from 'commander';
import { launchOptions } from '../headless/serve-folders';
import { type Playtest, readPlaytest } from '../playtest/file';
import { junitReport, type TestCase } from '../playtest/junit';
import { startOwnGame } from '../playtest/own-game';
import { describeOutcome, type PlayedGame, runPlaytest, type Target } from '../playtest/run';
import { engineOption, portOption } from '../support/arguments';
import { printable } from '../support/printable';

const FAILED = 1;
const NOT_RUN = 2;

interface Options extends Target {
  json?: boolean;
  junit?: string;
  port?: number;
}

function parseSeconds(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text)) throw new InvalidArgumentError('Give a number of seconds.');
  return Number(text);
}

export function addPlaytest(program: Command): void {
  program
    .command('playtest')
    .summary('replay saved playtests')
    .description(
      'Replays each file. With a folder as --project it runs the game from source and ends it; otherwise it uses the running game. Exits with 0 when all pass, 1 when one fails, and 2 when one could not run.',
    )
    .argument('<file...>', 'JSON files with the arguments of game_control play, expect among them')
    .option('--project <dir|id>', "whose game (default: the file's projectId, or the only game)")
    .option('--game <id>', 'which copy, when several are running')
    .option('--wait <seconds>', 'how long to wait for the game to connect', parseSeconds, 30)
    .option('--json', 'print each result as one line of JSON')
    .option('--junit <file>', 'write a JUnit report, and beside it a screenshot of each failure')
    .addOption(engineOption())
    .addOption(portOption())
    .exitOverride(({ exitCode }) => process.exit(exitCode && NOT_RUN))
    .action(playtest);
}

/** Beside the report. Nothing when the game cannot draw any more. */
async function saveScreenshot(
  manager: ManagerAddress,
  game: PlayedGame,
  report: string,
  place: number,
): Promise<string | undefined> {
  const { image } = await callTool(manager, 'game_query.screenshot', game);
  if (!image) return undefined;
  const { dir, name } = parse(report);
  const path = resolve(dir, `${name}-${place}.${image.mimeType.split('/')[1]}`);
  writeFileSync(path, image.data, 'base64');
  return path;
}

async function replayAll(
  manager: ManagerAddress,
  playtests: Playtest[],
  options: Options,
  cases: TestCase[],
): Promise<void> {
  const played = new Map<string, PlayedGame>();
  try {
    for (const playtest of playtests) {
      const [{ name, file }, started] = [playtest, performance.now()];
      const { outcome, game } = await runPlaytest(manager, playtest, options);
      played.set(game.projectId, game);
      const description = describeOutcome(name, outcome);
      console.log(
        options.json
          ? JSON.stringify({ name, ...outcome })
          : description.split('\n').map(printable).join('\n'),
      );
      const testCase: TestCase = { name, file, seconds: (performance.now() - started) / 1000 };
      cases.push(testCase);
      if (outcome.passed) continue;
      process.exitCode = FAILED;
      testCase.failure = description;
      if (options.junit !== undefined)
        testCase.screenshot = await saveScreenshot(manager, game, options.junit, cases.length);
    }
  } finally {
    // A play leaves the game paused, and a person may be looking at it.
    for (const game of played.values()) await callTool(manager, 'game_control.resume', game);
  }
}

async function playtest(paths: string[], options: Options): Promise<void> {
  const { project, port, junit } = options;
  const cases: TestCase[] = [];
  let own: Awaited<ReturnType<typeof startOwnGame>> | undefined;
  try {
    if (junit !== undefined) mkdirSync(dirname(resolve(junit)), { recursive: true });
    const playtests = await Promise.all(paths.map(readPlaytest));
    for (const warning of playtests.flatMap(({ warnings }) => warnings)) console.error(warning);
    if (project !== undefined && statSync(project, { throwIfNoEntry: false })?.isDirectory())
      own = await startOwnGame(project, port);
    // A restart would take the scene that the last playtest ended in.
    for (const { play } of own ? playtests : []) if (play.restart) play.scene ??= own?.scene;
    await replayAll(
      own?.manager ?? (await ensureManager(launchOptions(port))),
      playtests,
      { ...options, ...own?.target },
      cases,
    );
  } catch (error) {
    const { message } = error as Error;
    console.error(`cocos-mcp: ${message}`);
    cases.push(
      ...paths.slice(cases.length).map((file) => ({ name: file, file, seconds: 0, error: message })),
    );
    process.exitCode = NOT_RUN;
  }
  await own?.close();
  if (junit !== undefined) writeFileSync(junit, junitReport(cases));
}
