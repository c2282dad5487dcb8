// Games on the test engine, for tests in a browser.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { waitForGame } from '@cocos-mcp/manager/client';
import { testEngineBuild } from './engine-build';
import { launchChromium, type PageOptions, serveGame } from './engine-page';
import { copyFixture, REPO } from './projects';
import { type Served, serve } from './serve';

const MENU = 'db://assets/scenes/Menu.scene';

type Size = [width: number, height: number];

/** A copy of the sample game with the runtime installed and the named test scripts added, served headless. */
async function serveWith(scripts: string[]): Promise<Served> {
  const served = await serve(copyFixture(), { env: { COCOS_MCP_ENGINE: testEngineBuild() } });
  await served.ok('project_edit.install_runtime');
  for (const name of scripts) {
    const content = readFileSync(join(REPO, 'packages/game-runtime/test/scripts', name), 'utf8');
    await served.ok('asset_edit.create', { asset: `db://assets/${name}`, content });
  }
  return served;
}

/** For a game that `build_control.run` starts. */
export async function prepareGame(scripts: string[] = []) {
  const served = await serveWith(['Evaluate.ts', ...scripts]);
  const evaluate = async (script: string) =>
    (await served.ok('game_control.call', { tool: 'evaluate', input: { script }, timeoutMs: 30_000 })).result;
  return {
    ...served,
    /** Starts a scene afresh and leaves it paused. In the same page, as a new one takes seconds on this engine. */
    async reload(scene: string, frames: number) {
      await served.ok('game_control.pause');
      await evaluate(`new Promise((done) => cc.director.loadScene('${scene}', () => done()))`);
      await served.ok('game_control.play', { frames });
    },
    async open({ scene = MENU, size = [480, 270] }: { scene?: string; size?: Size } = {}) {
      return { ...(await served.ok('build_control.run', { scene, size })), evaluate };
    },
  };
}

/** For a game with the installed runtime, in a person's browser. */
export async function prepareInstalledGame(scripts: string[] = []) {
  const [served, browser] = await Promise.all([serveWith(scripts), launchChromium()]);
  /** Resolves once the first scene has been drawn. */
  async function boot({ size = [160, 90], ...options }: Partial<PageOptions> & { size?: Size } = {}) {
    const server = await serveGame(served.root, { scene: MENU, ...options });
    const page = await browser.newPage({ viewport: { width: size[0], height: size[1] } });
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.goto(server.url);
    await page
      .waitForFunction('window.cc?.director?.getScene() && cc.director.getTotalFrames() > 0')
      .catch((cause) => {
        throw new Error(`The game did not start: ${errors.join('\n')}`, { cause });
      });
    return { url: server.url, page, errors, close: () => page.close().then(server.close) };
  }
  return {
    ...served,
    boot,
    /** Boots the game and waits until the Manager lists it. */
    async open(options: Parameters<typeof boot>[0] = {}) {
      const { games } = await served.ok('system_control.status');
      const game = await boot(options);
      const except = games.map(({ gameId }) => gameId);
      const listing = await waitForGame(served.home, { timeoutMs: 30_000, except });
      if (!listing) throw new Error(`The game did not connect: ${game.errors.join('\n')}`);
      return { ...game, gameId: listing.gameId };
    },
    async close() {
      await browser.close();
      await served.close();
    },
  };
}
