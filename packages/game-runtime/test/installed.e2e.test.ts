import { join } from 'node:path';
import { hasEngine } from '@test/engine';
import { prepareInstalledGame } from '@test/engine-game';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { readImage } from './images';

/** Headless Chromium has no background tabs, so this does to the page what hiding one does. */
const HIDEABLE = `
  let hidden = false, waiting = [];
  const request = requestAnimationFrame;
  Object.defineProperty(document, 'hidden', { get: () => hidden });
  window.requestAnimationFrame = (callback) => request((time) => (hidden ? waiting.push(callback) : callback(time)));
  window.hide = (value) => {
    hidden = value;
    document.dispatchEvent(new Event('visibilitychange'));
    if (!hidden) for (const callback of waiting.splice(0)) request(callback);
  };`;

describe.runIf(hasEngine("the installed runtime in a person's browser"))(
  'the installed runtime on the real engine',
  () => {
    let agent: Awaited<ReturnType<typeof prepareInstalledGame>>;

    beforeAll(async () => {
      agent = await prepareInstalledGame(['Lab.ts', 'Listens.ts']);
    });
    afterAll(() => agent?.close());

    describe('in one page', () => {
      let game: Awaited<ReturnType<typeof agent.open>>;
      beforeAll(async () => {
        game = await agent.open({ size: [320, 180], prelude: HIDEABLE });
      });
      afterAll(async () => {
        await game.close();
      });

      it('is listed under its project, with its scene', async () => {
        const { projects, games } = await agent.ok('system_control.status');
        expect(projects).toMatchObject([{ projectId: agent.projectId, mode: 'headless', games: 1 }]);
        expect(games).toMatchObject([{ projectId: agent.projectId, scene: 'Menu', url: game.url }]);
      });

      it("keeps the engine's warnings and uncaught errors in the log", async () => {
        const { cursor } = await agent.ok('game_query.logs');
        await game.page.evaluate(
          `ccModule.warn('%d coins', 3); ccModule.find('Canvas/Buttons/Help').on('click', () => missing())`,
        );
        const { errors } = await agent.ok('game_control.input', { inputs: [{ tap: 'Canvas/Buttons/Help' }] });
        expect(errors[0]).toMatch(/missing is not defined/);
        const { logs } = await agent.ok('game_query.logs', { cursor });
        expect(logs).toMatchObject([{ level: 'warn', text: '3 coins' }, { level: 'uncaught' }]);
      });

      it('gives a key at frame 0 to a game that listens in start(), and takes a pinch', async () => {
        const inputs = [
          { key: 'a', frame: 0 },
          { pinch: [640, 80], gap: [80, 320] },
        ];
        await agent.ok('game_control.play', { scene: 'Level', inputs });
        const { node } = await agent.ok('game_query.get', { node: 'Canvas', component: 'Listens' });
        expect(node.components.Listens).toMatchObject({ keys: 1, gap: 320 });
        expect(await agent.ok('game_query.stats')).not.toHaveProperty('unknown');
      });

      it('replays the playtest of the fixture, through a scene change, also in a hidden tab', async () => {
        const replay = () =>
          agent.home.run(['playtest', '--json', join(agent.root, 'playtests/bonus-coin.json')]);
        const shown = await replay();
        expect(JSON.parse(shown.stdout)).toMatchObject({ passed: true, scene: 'Level' });
        await game.page.evaluate('hide(true)');
        expect(await game.page.evaluate('cc.game.isPaused()')).toBe(true);
        expect(await replay()).toEqual({ ...shown, code: 0 });
        const { image } = await agent.call('game_query.screenshot');
        expect(readImage('engine-level', image.data).colours).toBeGreaterThan(200);
        await game.page.evaluate('hide(false)');
      });

      it('gives the same trace ten times, with random piles of 2D and 3D bodies', async () => {
        const bodies = [0, 5, 11].flatMap((index) => [`Box${index}:position`, `Cube${index}:position`]);
        const script = {
          scene: 'Level',
          seed: 5,
          frames: 90,
          inputs: [{ call: 'rain' }, { key: 'ArrowRight', frames: 70 }],
          watch: [
            ...bodies,
            'Cube3:RigidBody.linearVelocity',
            'Canvas/Player:position.x',
            'Canvas:Level.score',
          ],
        };
        const replies = new Set();
        for (let round = 0; round < 10; round++) {
          replies.add((await agent.call('game_control.play', script)).text);
          // Real time passes in between, as it does for an agent.
          await agent.ok('game_control.resume');
        }
        expect(replies.size).toBe(1);
        const { trace, digest } = JSON.parse([...replies][0]);
        expect(trace['Box11:position']).toHaveLength(12);
        expect(trace['Canvas:Level.score'].at(-1)[1]).toBe(5);
        expect((await agent.ok('game_control.play', { ...script, seed: 6 })).digest).not.toBe(digest);
      });
    });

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
      const { gameId, close } = await agent.open({ prelude });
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
      const release = await agent.boot({ env: { DEBUG: false }, prelude });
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
