// The first script of a page that Cocos MCP opens or serves. It adds the runtime to a game that need not have one.
import type { GameCommand } from '@cocos-mcp/contract';
import type { PageHost, PageOptions, PageScripts, PageState } from '../../hosted-script';
import { Commands } from '../commands';
import { connect } from '../connection';
import type { Engine } from '../engine';
import { asFailure } from '../failure';
import { captureLogs, record } from '../logs';
import { seededRandom, seedRandom } from '../play/random';
import { defineTool } from '../tools';
import { installClock, onClock } from './clock';
import { runScripts, type SystemJs, sourcePlace } from './modules';
import { watchForStandstill } from './standstill';

const page = globalThis as unknown as { cocosMcpPage: PageOptions; System: SystemJs; cocosMcpHost?: object };

let pendingImports = 0;

/** Calls back with the engine once the page has imported it, and holds the page back until then. */
function beforeEngineStarts(fail: (error: unknown) => void, use: (engine: object) => Promise<void>): void {
  let system: SystemJs | undefined;
  let used: Promise<void> | undefined;
  Object.defineProperty(globalThis, 'System', {
    configurable: true,
    get: () => system,
    set(given: SystemJs) {
      system = given;
      const prototype: SystemJs = Object.getPrototypeOf(given);
      given.import = async (id, parent) => {
        const loading = prototype.import.call(given, id, parent);
        pendingImports++;
        const settle = (): void => void pendingImports--;
        loading.then(settle, settle);
        if (id !== 'cc') return loading;
        loading.catch(fail);
        const module = await loading;
        used ??= use(module);
        used.catch(fail);
        await used;
        return module;
      };
    },
  });
}

function host(options: PageOptions): void {
  const clock = options.virtualClock ? installClock(options.replay !== undefined) : undefined;
  const standsStill = clock && watchForStandstill(clock);
  const lacking: PageState['lacking'] = [];
  let commands = new Commands(undefined);
  let start: typeof import('./start') | undefined;
  // Before the engine loads, as it keeps the function.
  if (options.replay) Math.random = seededRandom;
  captureLogs();
  const beginReplay = (engine: Engine): void => {
    engine.hold(true);
    clock?.startReplay();
    seedRandom(options.replay?.seed ?? 1);
  };

  const ready = new Promise<Engine>((resolve, reject) =>
    beforeEngineStarts(reject, async (module) => {
      if (!('director' in module)) throw new Error('The module cc does not hold the engine.');
      // The bundle's own `cc` is this global.
      Object.assign(globalThis, { cocosMcpEngine: module });
      start = await import('./start');
      const plain = start.cocosEngine;
      const engine = clock ? start.paintingOnDemand(onClock(plain, clock)) : plain;
      commands = new Commands(engine);
      if (options.manager) connect({ ...options.manager, engine, enabled: true });
      else engine.attach?.(() => {});
      captureLogs(engine);
      if (options.replay) start.beforeScripts(() => beginReplay(engine));
      // A restart leaves a paused game paused.
      commands.paused = options.replay?.paused ?? false;
      resolve(start.startGame(engine, options, lacking).then(() => engine));
    }),
  );
  const api: PageHost = {
    started: ready.then(
      () => undefined,
      (error) => asFailure(error).message,
    ),
    isStalled: () => standsStill?.() === true && pendingImports === 0 && !start?.hasBegun(),
    state: () => ({ ...start?.engineState(), paused: commands.paused, lacking }),
    async run(command: GameCommand) {
      // Through JSON, as a socket would send it.
      return JSON.parse(JSON.stringify(await commands.run(command)));
    },
    sourcePlace,
    warn: (text) => record('warn', [text]),
    draw: async (still) => (await import('./still')).drawStill(await ready, still),
  };
  const runtime = { connect: () => ({ close() {} }), defineTool };
  const loadScripts = async (scripts: PageScripts): Promise<void> => {
    const constants = { ...scripts.constants, 'cocos-mcp:runtime': runtime };
    lacking.push(...(await runScripts(page.System, { ...scripts, constants })));
  };
  Object.assign(globalThis, { cocosMcp: { defineTool }, cocosMcpHost: { ...api, defineTool, loadScripts } });
}

// A frame inside the page is no game, and in our own browser a served page gets this script twice.
if (globalThis.top === globalThis.self && !page.cocosMcpHost) host(page.cocosMcpPage);
