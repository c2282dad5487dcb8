import { join, resolve } from 'node:path';
import { actionsOf, didYouMean, EVIDENCE_FOLDER, type LiveEvidence } from '@cocos-mcp/contract';
import { type Command, InvalidArgumentError, program } from 'commander';
import { CASES } from '../cases';
import { type LiveCase, runsIn } from '../cases/case';
import { REPOSITORY } from '../fixture/paths';
import { buildMatrix } from './matrix';
import { runAttach, runDashboard, runDirect } from './modes';
import type { RunPlan } from './session';

interface Flags {
  chosen?: boolean;
  simulator?: boolean;
  release?: boolean;
  compare?: boolean;
  browser?: boolean;
  evidence?: string;
  timeout: number;
}

function seconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number of seconds.');
  return Number(text);
}

function selectCases(mode: LiveEvidence['mode'], ids: string[]): LiveCase[] {
  if (ids.length === 0) return CASES.filter((one) => runsIn(mode, one));
  const known = CASES.map((one) => one.id);
  return [...new Set(ids)].map((id) => {
    const found = CASES.find((one) => one.id === id);
    if (!found)
      throw new Error(`There is no case ${id}.${didYouMean(id, known)} npm run test:live:matrix lists them.`);
    if (!runsIn(mode, found))
      throw new Error(`${id} is a ${found.kind} case, which the ${mode} mode does not run.`);
    return found;
  });
}

function planOf(mode: LiveEvidence['mode'], ids: string[], flags: Flags): RunPlan {
  if (flags.chosen && ids.length === 0)
    throw new Error('Name a case, as in: npm run test:live:action -- LIVE-SYS-001');
  const interruption = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(name, () => interruption.abort(new Error('Interrupted.')));
  const whole = ids.length === 0;
  // A run of chosen cases must not replace the evidence of a whole one.
  const usualFolder = whole ? join(REPOSITORY, EVIDENCE_FOLDER) : undefined;
  return {
    mode,
    cases: selectCases(mode, ids),
    whole,
    evidenceFolder: flags.evidence ? resolve(flags.evidence) : usualFolder,
    release: Boolean(flags.release),
    compare: Boolean(flags.compare),
    browser: Boolean(flags.browser),
    patience: { milliseconds: flags.timeout * 1000, signal: interruption.signal },
  };
}

function addMode(
  mode: LiveEvidence['mode'],
  summary: string,
  run: (plan: RunPlan, flags: Flags) => Promise<boolean>,
): Command {
  const command = program
    .command(mode)
    .description(summary)
    .argument('[cases...]', 'ids such as LIVE-SYS-001; all by default')
    .option('--chosen', 'fail unless cases are named')
    .option('--evidence <folder>', `where the evidence goes, in place of ${EVIDENCE_FOLDER}`)
    .option('--timeout <seconds>', 'the longest wait for an editor to open or quit', seconds, 900)
    .action(async (ids: string[], flags: Flags) => {
      process.exitCode = (await run(planOf(mode, ids, flags), flags)) ? 0 : 1;
    });
  if (mode === 'attach') return command;
  return command
    .option('--release', "test the release candidate's zip, not the last build")
    .option(
      '--compare',
      "compare the editor's replies with the simulator's; a whole run on Creator always does",
    )
    .option('--browser', 'on the simulator, wait for a game to connect and run the game cases');
}

function printMatrix(): void {
  const actions = actionsOf().map(({ name }) => name);
  const { lines, holes } = buildMatrix(actions, CASES);
  console.log(
    [
      ...lines,
      '',
      ...CASES.map(({ id, kind, title }) => `${id.padEnd(17)} ${kind.padEnd(5)}  ${title}`),
    ].join('\n'),
  );
  if (holes.length > 0) throw new Error(`No live case checks ${holes.join(', ')}.`);
  console.log(`\n${CASES.length} cases cover all ${actions.length} actions.`);
}

program.name('live').description('Checks the built extension in an editor, through a real MCP client.');
addMode('direct', 'start an editor on a copy of the fixture', (plan, flags) =>
  runDirect(plan, Boolean(flags.simulator)),
).option('--simulator', 'use the simulator in place of Creator');
addMode('dashboard', 'prepare fixtures for you to start from Cocos Dashboard', runDashboard);
addMode('attach', "read the fixtures of a Dashboard run's manifest", runAttach);
program.command('matrix').description('print actions against cases, and fail on a hole').action(printMatrix);

program.parseAsync().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
