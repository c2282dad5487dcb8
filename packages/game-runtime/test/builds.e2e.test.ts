import { hasEngine } from '@test/engine';
import { prepareGame } from '@test/engine-game';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

describe.runIf(hasEngine('the runtime in other builds'))(
  'other screens and builds of the real engine',
  () => {
    let agent: Awaited<ReturnType<typeof prepareGame>>;

    beforeAll(async () => {
      agent = await prepareGame();
    });
    afterAll(() => agent?.close());

    it('taps the right place on a dense screen of another shape, on a page that the tap scrolls', async () => {
      const prelude = `Object.defineProperty(window, 'devicePixelRatio', { value: 2 });
      document.body.style.cssText = 'position:relative;left:13px;top:7px';`;
      const { gameId, close } = await agent.open({ size: [200, 300], prelude });
      const { node } = await agent.ok('game_query.get', { gameId, node: 'Canvas/Buttons/Help' });
      const inputs = [{ tap: 'Canvas/Buttons/NextTip' }, { tap: node.worldPosition.slice(0, 2) }];
      expect((await agent.ok('game_control.input', { gameId, inputs })).inputs).toMatchObject([
        { hit: 'Canvas/Buttons/NextTip', clicked: true },
        { hit: 'Canvas/Buttons/Help', clicked: true },
      ]);
      const replayed = await agent.ok('game_control.play', { gameId, restart: true, inputs });
      expect(replayed.inputs).toMatchObject([{ frame: 4, clicked: true }, { clicked: true }]);
      await close();
    });

    it('works in an engine without physics, and names the missing module', async () => {
      const prelude = `let cropped;
      Object.defineProperty(window, 'ccModule', {
        get: () => cropped,
        set(whole) {
          cropped = Object.fromEntries(Object.entries(whole).filter(([name]) => !/physics|collider|rigidbody/i.test(name)));
        },
      });`;
      const { gameId, close } = await agent.open({ size: [160, 90], prelude });
      await agent.ok('game_control.play', {
        gameId,
        scene: 'Level',
        frames: 2,
        watch: ['Canvas/Player:Player.speed'],
      });
      const { reasons } = await agent.ok('game_query.explain_collision', {
        gameId,
        node: 'Canvas/Player',
        other: 'Canvas/Grass',
      });
      expect(reasons.join()).toMatch(/The 2D physics module is off.*The 3D physics module is off/);
      await close();
    });

    it('does nothing in a release build', async () => {
      const prelude =
        'window.sockets = 0; window.WebSocket = class { constructor() { sockets++; } }; window.log = console.log;';
      const release = await agent.boot({ env: { DEBUG: false }, prelude, size: [160, 90] });
      expect(await release.page.evaluate('[sockets, typeof cocosMcp, console.log === log]')).toEqual([
        0,
        'undefined',
        true,
      ]);
      expect(release.errors).toEqual([]);
      await release.close();
    });
  },
);
