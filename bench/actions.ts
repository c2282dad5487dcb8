import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { connectAgent } from '../test-support/agent';
import { startCreator } from '../test-support/creator';
import { hasEngine } from '../test-support/engine';
import { prepareGame } from '../test-support/engine-game';
import { CLI, type TestHome } from '../test-support/home';
import { serve } from '../test-support/serve';
import { hasWebBuild, WEB_BUILD } from '../test-support/web-build';
import { addHistory, callsOf, headlessCalls, IN_FIXTURE } from './calls';
import {
  addInstances,
  addPanels,
  generateProject,
  LEVEL,
  MENU,
  type Size,
  SMALL,
  TENFOLD,
  USUAL,
} from './generate';
import { growthRows } from './growth';
import type { Row, Suite } from './row';
import { type Call, restorerOf, type Send, type Target, timeCall } from './timing';

export interface Transports {
  http: number;
  stdio: number;
  command: number;
}

/** By name, in milliseconds. A process starts for each call of the command line, so that is timed once. */
export async function overEachTransport(
  target: Target & { home: TestHome },
  calls: Call[],
  restore?: () => void,
): Promise<Map<string, Transports>> {
  const { home } = target;
  const http = await connectAgent(home.url);
  const stdio = await connectAgent(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'stdio'], env: home.env }),
  );
  const commandLine: Send = async (name, args) => {
    const { code, stdout, stderr } = await home.run(['call', name, '-'], { input: JSON.stringify(args) });
    return { isError: code !== 0, text: stdout + stderr };
  };
  try {
    const times = new Map<string, Transports>();
    for (const call of calls) {
      const time = async (send: Send, rounds: number): Promise<number> =>
        (await timeCall(target, call, send, restore, rounds)).usual;
      times.set(call.name, {
        http: await time(http.call, 3),
        stdio: await time(stdio.call, 1),
        command: await time(commandLine, 1),
      });
    }
    return times;
  } finally {
    await Promise.all([http.close(), stdio.close()]);
  }
}

export function transportRow(name: string, { http, stdio, command }: Transports): Row {
  const detail = `stdio ${stdio.toFixed(1)} ms, command line ${Math.round(command)} ms`;
  return { name, value: http, unit: 'ms', detail };
}

async function rowsOf(where: string, ...timed: Parameters<typeof overEachTransport>): Promise<Row[]> {
  return [...(await overEachTransport(...timed))].map(([name, times]) =>
    transportRow(`${where}: ${name}`, times),
  );
}

/** The two scenes that the examples name grow with the size: one by plain nodes, and one by half as many in instances. */
async function projectOf(size: Size): Promise<string> {
  const root = await generateProject({ ...size, nodes: 0 });
  await addPanels(root, MENU, size.nodes);
  await addInstances(root, LEVEL, size.nodes / 20);
  await addHistory(root, MENU);
  return root;
}

const env = { COCOS_MCP_ENGINE: WEB_BUILD };
const fixtureCalls = (): Call[] => headlessCalls(IN_FIXTURE, hasWebBuild('the timing of run and preview'));

const headless =
  (size: Size): Suite =>
  async (chosen) => {
    const served = await serve(await projectOf(size), { env });
    return rowsOf(size.name, served, fixtureCalls().filter(chosen), restorerOf(served.root)).finally(
      served.close,
    );
  };

export const smallActions = headless(SMALL);
export const usualActions = headless(USUAL);

export const tenfoldActions: Suite = async (chosen) => {
  const calls = fixtureCalls().filter(chosen);
  return growthRows({ root: await projectOf(USUAL), calls }, { root: await projectOf(TENFOLD), calls }, env);
};

/** The actions that need Creator, on the simulator, whose delays are part of each time. */
export const editorActions: Suite = async (chosen) => {
  const creator = await startCreator({ scene: MENU });
  const calls = callsOf(({ needsEditor }) => needsEditor, IN_FIXTURE).filter(chosen);
  return rowsOf('simulator', creator, calls).finally(creator.close);
};

/** The game actions, on the fixture in the real engine. */
export const gameActions: Suite = async (chosen) => {
  if (!hasEngine('the timing of game actions')) return [];
  const game = await prepareGame();
  try {
    const page = await game.open({ scene: LEVEL });
    const calls = callsOf(({ scope }) => scope === 'game', IN_FIXTURE).filter(chosen);
    return await rowsOf('engine', game, calls).finally(page.close);
  } finally {
    await game.close();
  }
};
