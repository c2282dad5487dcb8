import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ACTIONS, type ActionDeclaration } from '@cocos-mcp/contract';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { type Agent, connectAgent } from '../test-support/agent';
import { startCreator } from '../test-support/creator';
import { hasEngine } from '../test-support/engine';
import { prepareGame } from '../test-support/engine-game';
import { CLI, type TestHome } from '../test-support/home';
import { copyFixture, scratchFolder } from '../test-support/projects';
import { serve } from '../test-support/serve';
import { CALLS, type Call } from './calls';
import { addPanels, generateProject, type Size, SMALL, TENFOLD, USUAL } from './generate';
import { median, millisecondsOf, type Row } from './row';

const MENU = 'db://assets/scenes/Menu.scene';

type Target = Pick<Agent, 'ok'> & { home: TestHome; projectId: string; rounds?: number };
type Send = (name: string, args: Record<string, unknown>) => Promise<{ isError: boolean; text: string }>;

/** Puts back the part of a project that the calls write to, so that each is timed from the same start. */
function restorerOf(root: string): () => void {
  const saved = scratchFolder();
  const entries = (folder: string): string[] => [
    'settings',
    ...readdirSync(join(folder, 'assets'))
      .filter((name) => !name.startsWith('pack'))
      .map((name) => join('assets', name)),
  ];
  for (const entry of entries(root)) cpSync(join(root, entry), join(saved, entry), { recursive: true });
  return () => {
    for (const entry of entries(root)) rmSync(join(root, entry), { recursive: true });
    cpSync(saved, root, { recursive: true });
  };
}

async function timeCall(
  target: Target,
  action: ActionDeclaration,
  send: Send,
  restore?: () => void,
): Promise<number> {
  const call: Call = CALLS[action.name] ?? {};
  const { expectedRevisions: _placeholder, dryRun: _never, ...example } = action.example;
  const writes = 'dryRun' in action.input.properties;
  const times: number[] = [];
  for (let round = 0; round < (target.rounds ?? 3); round++) {
    const args = { ...(call.args ?? example), ...(await call.prepare?.(target)) };
    if ('projectId' in action.input.properties) args.projectId = target.projectId;
    // The dry run also warms what the restore made cold.
    if (writes) args.expectedRevisions = (await target.ok(action.name, { ...args, dryRun: true })).revisions;
    times.push(
      await millisecondsOf(async () => {
        const { isError, text } = await send(action.name, args);
        if (isError && !(call.refusal && text.includes(call.refusal)))
          throw new Error(`${action.name}: ${text.slice(0, 400)}`);
      }),
    );
    if (writes) restore?.();
  }
  return median(times);
}

async function timeActions(
  target: Target,
  actions: ActionDeclaration[],
  where: string,
  restore?: () => void,
): Promise<Row[]> {
  const { home } = target;
  const http = await connectAgent(home.url);
  const stdio = await connectAgent(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'stdio'], env: home.env }),
  );
  const commandLine: Send = async (name, args) => {
    const { code, stdout, stderr } = await home.run(['call', name, JSON.stringify(args)]);
    return { isError: code !== 0, text: stdout + stderr };
  };
  try {
    const rows: Row[] = [];
    for (const action of actions) {
      const time = (send: Send): Promise<number> => timeCall(target, action, send, restore);
      const [value, overStdio, overCommand] = [
        await time(http.call),
        await time(stdio.call),
        await time(commandLine),
      ];
      const detail = `stdio ${overStdio.toFixed(1)} ms, command line ${Math.round(overCommand)} ms`;
      rows.push({ name: `${where}: ${action.name}`, value, unit: 'ms', detail });
    }
    return rows;
  } finally {
    await Promise.all([http.close(), stdio.close()]);
  }
}

const all: readonly ActionDeclaration[] = ACTIONS;

async function headless(size: Size): Promise<Row[]> {
  const root = await generateProject({ ...size, nodes: 0 });
  await addPanels(root, MENU, size.nodes);
  // `diff` compares with a commit.
  const author = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.invalid'];
  for (const args of [
    ['init'],
    ['add', 'assets/scenes', 'assets/prefabs'],
    [...author, 'commit', '-m', 'Start'],
  ]) {
    execFileSync('git', args, { cwd: root, stdio: 'ignore' });
  }
  const served = await serve([
    root,
    ...Array.from({ length: size.projects - 1 }, () => copyFixture({ newId: true })),
  ]);
  try {
    const actions = all.filter(({ scope, needsEditor }) => scope !== 'game' && !needsEditor);
    // Three rounds of the largest size would take over five minutes.
    const rounds = size === TENFOLD ? 1 : undefined;
    return await timeActions({ ...served, rounds }, actions, size.name, restorerOf(root));
  } finally {
    await served.close();
  }
}

/** Each action that needs no editor and no game: the median of three calls over HTTP, stdio and the command line. */
export const smallActions = (): Promise<Row[]> => headless(SMALL);
export const usualActions = (): Promise<Row[]> => headless(USUAL);
export const tenfoldActions = (): Promise<Row[]> => headless(TENFOLD);

/** The actions that need Creator, on the simulator, whose delays are part of each time. */
export async function editorActions(): Promise<Row[]> {
  const creator = await startCreator({ scene: MENU });
  return timeActions(
    creator,
    all.filter(({ needsEditor }) => needsEditor),
    'simulator',
  ).finally(creator.close);
}

/** The game actions, on the fixture in the real engine. */
export async function gameActions(): Promise<Row[]> {
  if (!hasEngine('the timing of game actions')) return [];
  const game = await prepareGame();
  try {
    const page = await game.open({ scene: 'db://assets/scenes/Level.scene' });
    return await timeActions(
      game,
      all.filter(({ scope }) => scope === 'game'),
      'engine',
    ).finally(page.close);
  } finally {
    await game.close();
  }
}
