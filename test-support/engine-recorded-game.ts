// The runtime and its Cocos adapter, connected to a real Manager, with the engine's recorded answers for `cc`.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { waitForGame } from '@cocos-mcp/manager/client';
import { buildSync } from 'esbuild';
import { beforeEach } from 'vitest';
import { WebSocket } from 'ws';
import { hasEngine, type NodeEngine, startEngine, type Untyped } from './engine';
import { prepareGame } from './engine-game';
import { RECORDED } from './engine-recorded';
import { copyFixture, REPO } from './projects';
import { openSession } from './recording/session';
import { type Served, serve } from './serve';

const RUNTIME = join(REPO, 'packages/game-runtime');
/** The runtime is not inside the engine here, so a script's tools wait to be handed to it. */
const WAITING_TOOLS = 'export const defineTool = (tool) => (globalThis.waitingTools ??= []).push(tool);';

let runtimeCode: string | undefined;

/** A copy of the runtime with no state. Its globals are its own, so that it leaves the test's alone. */
function loadRuntime(cc: object, window: Untyped): Untyped {
  runtimeCode ??= buildSync({
    entryPoints: [join(RUNTIME, 'src/cocos/index.ts')],
    bundle: true,
    write: false,
    format: 'cjs',
    conditions: ['@cocos-mcp/source'],
    external: ['cc', 'cc/env'],
  }).outputFiles[0]?.text;
  const { Event, MouseEvent, KeyboardEvent } = window;
  const globals = {
    module: { exports: {} },
    require: (name: string) => (name === 'cc' ? cc : { DEBUG: true, EDITOR: false }),
    globalThis: {},
    performance: undefined,
    console: { log() {}, info() {}, warn() {}, error() {} },
    Math: Object.assign(Object.create(Math), { random: () => 0.5 }),
    // A page with nothing but the canvas.
    document: { activeElement: null, elementFromPoint: () => null },
    ...{ WebSocket, Event, MouseEvent, PointerEvent: MouseEvent, KeyboardEvent },
  };
  new Function(...Object.keys(globals), runtimeCode ?? '')(...Object.values(globals));
  return globals.module.exports;
}

/** The menu, in a game whose own loop never ticks: frames that come by the clock could not be replayed. */
async function startGame(root: string, size: [number, number]): Promise<NodeEngine> {
  const engine = await startEngine(root, { size });
  const { game, director } = engine.cc;
  const pacer = Object.keys(game).find((key) => key.startsWith('_pacer')) as string;
  game[pacer].start = () => {};
  game.resume();
  // With nothing to draw on, the engine's screen has no size, and its cameras need one.
  const [width, height] = size.map((value) => ({ value }));
  Object.defineProperties(director.root.mainWindow.swapchain, { width, height } as PropertyDescriptorMap);
  director.root.resize(...size);
  const tools = engine.window.waitingTools ?? [];
  Object.assign(engine.window, { waitingTools: tools, cocosMcp: { defineTool: tools.push.bind(tools) } });
  await engine.run('db://assets/scenes/Menu.scene');
  return engine;
}

function addScript(root: string, path: string, text: string, uuid: string): void {
  writeFileSync(join(root, 'assets', path), text);
  writeFileSync(join(root, 'assets', `${path}.meta`), JSON.stringify({ importer: 'typescript', uuid }));
}

/** Gives a stand-in for `prepareGame`, whose game starts afresh for each test. */
function useRecordedGame(): (scripts?: string[]) => Promise<Untyped> {
  let served: Served;
  let size: [number, number];
  let window: Untyped;

  beforeEach(async () => {
    let connection: { close(): void } | undefined;
    const { engine } = await openSession(
      () => startGame(served.root, size),
      async () => {
        connection?.close();
        while ((await served.ok('system_control.status')).games.length > 0);
      },
    );
    window = engine.window;
    const { connect, defineTool } = loadRuntime(engine.cc, window);
    for (const tool of window.waitingTools) defineTool(tool);
    connection = connect({ port: served.home.port, projectId: served.projectId });
    engine.step(1);
    if (!(await waitForGame(served.home, { timeoutMs: 30_000 })))
      throw new Error('The game did not connect.');
  });

  return async (scripts = []) => {
    const root = copyFixture();
    mkdirSync(join(root, 'assets/cocos-mcp'));
    const texts = scripts.map((name) => [name, readFileSync(join(RUNTIME, 'test/scripts', name), 'utf8')]);
    for (const [index, [path = '', text = '']] of [
      ['cocos-mcp/runtime.ts', WAITING_TOOLS],
      ...texts,
    ].entries())
      addScript(root, path, text, `00000000-0000-4000-8000-${String(index).padStart(12, '0')}`);
    served = await serve(root);
    const open = async (options: { size?: [number, number] } = {}): Promise<object> => {
      size = options.size ?? [480, 270];
      return { evaluate: async (script: string) => window.eval(script) };
    };
    const reload = (scene: string, frames: number): Promise<unknown> =>
      served.ok('game_control.play', { scene, frames });
    return { ...served, open, reload };
  };
}

interface GameHost {
  /** Call it in the body of `describe`. */
  useGame(): typeof prepareGame;
  inBrowser: boolean;
}

/** For `describe.each(gameHosts('what'))('on %s', (_, { useGame }) => …)`. */
export function gameHosts(what: string): [string, GameHost][] {
  const recorded: [string, GameHost] = [RECORDED, { useGame: useRecordedGame, inBrowser: false }];
  const real: [string, GameHost] = ['the real engine', { useGame: () => prepareGame, inBrowser: true }];
  return hasEngine(`${what}, but for what is recorded`) ? [recorded, real] : [recorded];
}
