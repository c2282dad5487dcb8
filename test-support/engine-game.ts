import { readFileSync } from 'node:fs';
import { waitForGame } from '@cocos-mcp/manager/client';
import { bootGame, type GameOptions, launchChromium } from './engine-page';
import { copyFixture } from './projects';
import { serve } from './serve';

/** A project with the runtime installed and the named test scripts added, served headless, with a browser. */
export async function prepareGame(scripts: string[] = [], root = copyFixture()) {
  const served = await serve(root);
  await served.ok('project_edit.install_runtime');
  for (const name of scripts) {
    const content = readFileSync(
      new URL(`../packages/game-runtime/test/scripts/${name}`, import.meta.url),
      'utf8',
    );
    await served.ok('asset_edit.create', { asset: `db://assets/${name}`, content });
  }
  const browser = await launchChromium();
  const boot = (options: Partial<GameOptions> = {}) =>
    bootGame(browser, root, { scene: 'db://assets/scenes/Menu.scene', size: [480, 270], ...options });
  return {
    ...served,
    boot,
    /** Boots the game and waits until the Manager lists it. */
    async open(options: Partial<GameOptions> = {}) {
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
