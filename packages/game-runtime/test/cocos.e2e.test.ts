import { gameHosts } from '@test/engine-recorded-game';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { readImage } from './images';

/** Headless Chromium never loses the focus to another program. */
const UNFOCUSED = `
  document.hasFocus = () => false;
  addEventListener('blur', (event) => event.isTrusted && event.stopPropagation(), true);`;

describe.each(gameHosts('the game runtime in a browser'))('the game on %s', (_, { useGame, inBrowser }) => {
  const prepareGame = useGame();
  const itInBrowser = inBrowser ? it : () => {};
  let agent: Awaited<ReturnType<typeof prepareGame>>;
  let game: Awaited<ReturnType<typeof agent.open>>;
  const restart = (scene: string) => agent.reload(scene, 1);
  const get = async (node: string, component?: string) =>
    (await agent.ok('game_query.get', { node, component })).node;
  const input = (...inputs) => agent.ok('game_control.input', { inputs });
  const errorOf = async (name, args) => (await agent.call(name, args)).body.error;

  /** The help panel's button moves twice: when the Layout runs, and again when the text has sized itself. */
  async function addLaidOutMenu() {
    const document = 'db://assets/scenes/LaidOut.scene';
    const copied = await agent.ok('asset_edit.copy', {
      asset: 'db://assets/scenes/Menu.scene',
      to: document,
    });
    const Label = { overflow: 'NONE', lineHeight: 160, string: '?' };
    const ops = [
      { op: 'add_component', node: 'Canvas/HelpPanel', component: 'Layout', props: { type: 'VERTICAL' } },
      { op: 'set', node: 'Canvas/HelpPanel/Text', props: { size: [10, 10] }, components: { Label } },
    ];
    await agent.ok('scene_edit.batch', { document, ops, expectedRevisions: copied.revisions });
  }

  beforeAll(async () => {
    agent = await prepareGame(['Listens.ts']);
    const document = 'db://assets/scenes/Form.scene';
    const { revisions } = await agent.ok('scene_control.create', { document, template: '2d' });
    const spec = { name: 'Name', template: 'EditBox', components: { EditBox: { maxLength: 6 } } };
    await agent.ok('scene_edit.apply', { document, parent: 'Canvas', spec, expectedRevisions: revisions });
    await addLaidOutMenu();
    game = await agent.open();
    if (inBrowser) await agent.ok('game_control.pause');
  });
  afterAll(() => agent?.close());

  it.each(inBrowser ? ['has', 'lacks'] : [])(
    'types into an EditBox and ends the edit, when the browser %s the focus',
    async (focus) => {
      await restart('Form');
      if (focus === 'lacks') await game.evaluate(UNFOCUSED);
      const typed = async () => (await get('Canvas/Name', 'EditBox')).components.EditBox.string;
      const editing = () => game.evaluate("document.querySelector('input')?.checkVisibility() ?? false");
      const text = { text: '勇者 Roland' };
      expect((await errorOf('game_control.input', { inputs: [text] })).message).toMatch(/Tap an EditBox/);
      expect((await input({ tap: 'Canvas/Name' }, text)).inputs[1]).toEqual({ frame: 2, text: '勇者 Rol' });
      expect([await typed(), await editing()]).toEqual(['勇者 Rol', true]);
      await input({ key: 'Enter' });
      expect(await editing()).toBe(false);
      await input({ tap: 'Canvas/Name' }, { text: '' }, { tap: [5, 5] });
      expect([await typed(), await editing()]).toEqual(['', false]);
    },
  );

  it('waits for the layout of what the previous tap has shown', async () => {
    const play = async (frame?: number) => {
      const inputs = [
        { tap: 'Canvas/Buttons/Help', frame: 4 },
        { tap: 'Canvas/HelpPanel/Close', frame },
      ];
      return (await agent.ok('game_control.play', { scene: 'LaidOut', inputs })).inputs[1].clicked;
    };
    expect(await play(6)).toBeUndefined();
    expect(await play()).toBe(true);
  });

  // A new page of the runner has its own test.
  if (!inBrowser)
    it('gives a key at frame 0 to a game that listens in start()', async () => {
      await agent.ok('game_control.play', { scene: 'Level', inputs: [{ key: 'a', frame: 0 }] });
      expect((await get('Canvas', 'Listens')).components.Listens.keys).toBe(1);
    });

  describe('in the menu', () => {
    beforeEach(() => restart('Menu'));

    it('fires a Button on a tap, by node or by point', async () => {
      const { inputs } = await input({ tap: 'Canvas/Buttons/NextTip/Label' });
      expect(inputs).toEqual([{ frame: 0, hit: 'Canvas/Buttons/NextTip', clicked: true }]);
      const { worldPosition } = await get('Canvas/Buttons/NextTip');
      await input({ tap: worldPosition.slice(0, 2) });
      expect((await get('Canvas', 'Menu')).components.Menu.tipIndex).toBe(2);
    });

    it('fires a Button with a second finger', async () => {
      const { inputs } = await input({ tap: [5, 5], frames: 4 }, { tap: 'Canvas/Buttons/NextTip', frame: 1 });
      expect(inputs[1]).toEqual({ frame: 1, hit: 'Canvas/Buttons/NextTip', clicked: true });
    });

    it('tells same-named nodes apart in what a tap hit', async () => {
      const { id } = await get('Canvas/Buttons/NextTip');
      await agent.ok('game_control.set', { node: id, props: { name: 'Help' } });
      expect((await input({ tap: id })).inputs).toEqual([
        { frame: 0, hit: 'Canvas/Buttons/Help', id, clicked: true },
      ]);
    });

    it('does not fire a covered Button, and says what took the tap', async () => {
      const { inputs, scene } = await input({ tap: 'Canvas/Buttons/Help' }, { tap: 'Canvas/Buttons/Play' });
      expect(inputs[1]).toEqual({ frame: 5, hit: 'Canvas/HelpPanel', missed: true });
      expect(scene).toBe('Menu');
    });

    itInBrowser('does not fire a Button that is switched off, under HTML, or dragged away from', async () => {
      const play = 'Canvas/Buttons/Play';
      expect((await input({ drag: play, to: [10, 10] })).inputs).toEqual([{ frame: 0, hit: play }]);
      await game.evaluate(
        `document.body.insertAdjacentHTML('beforeend', '<p id="ad" style="position:fixed;inset:0">')`,
      );
      expect((await input({ tap: play })).inputs).toEqual([{ frame: 0, hit: '<p#ad>', missed: true }]);
      await game.evaluate('ad.remove()');
      await agent.ok('game_control.set', { node: play, components: { Button: { interactable: false } } });
      expect(await input({ tap: play })).toMatchObject({ scene: 'Menu', inputs: [{ hit: play }] });
      expect(
        (await errorOf('game_control.input', { inputs: [{ tap: 'Canvas/HelpPanel/Close' }] })).message,
      ).toMatch(/not active/);
      expect((await errorOf('game_control.input', { inputs: [{ tap: [5000, 0] }] })).message).toMatch(
        /off the screen/,
      );
    });

    itInBrowser('shows the screen, with a change made while paused', async () => {
      const shot = async (name) => {
        const { body, image } = await agent.call('game_query.screenshot');
        expect(body).toMatchObject({ size: [480, 270], view: [1280, 720], scene: 'Menu', paused: true });
        return readImage(name, image.data, [[4, 4]]);
      };
      expect((await shot('engine-menu')).colours).toBeGreaterThan(200);
      await agent.ok('game_control.set', {
        node: 'Canvas/Background',
        components: { Sprite: { color: '#ff0000' } },
      });
      const [[red, green, blue]] = (await shot('engine-menu-red')).at;
      expect([red > 0, green, blue]).toEqual([true, 0, 0]);
    });

    it('reads nodes in the words that people write', async () => {
      const outline = await agent.ok('game_query.tree', { depth: 2 });
      expect(outline).toMatch(/^ HelpPanel #\d+ .*\[inactive, 2 children\]$/m);
      const title = await get(/^ Title (#\d+)/m.exec(outline)[1]);
      expect(title).toMatchObject({ path: 'Canvas/Title', components: { Label: { string: 'Coin Meadow' } } });
      expect(title.components.Label).not.toHaveProperty('isItalic');
      expect((await get('Canvas/Buttons')).components.Layout.type).toBe('VERTICAL');
      expect((await errorOf('game_query.get', { node: 'Title' })).message).toMatch(
        /Did you mean "Canvas\/Title"/,
      );
      expect((await errorOf('game_control.restart', { scene: 'Levle' })).message).toMatch(
        /Did you mean "Level"/,
      );
    });
  });

  describe('in the level', () => {
    beforeEach(() => restart('Level'));

    it('offers its own tools', async () => {
      const { tools } = await agent.ok('game_query.list_tools');
      expect(tools.map(({ name }) => name).filter((name) => name !== 'evaluate')).toEqual([
        'get_player_position',
        'move_player',
        'get_player_info',
      ]);
      await agent.ok('game_control.call', { tool: 'move_player', input: { x: 10, y: 20, z: 0 } });
      const { result } = await agent.ok('game_control.call', { tool: 'get_player_info' });
      expect(result).toMatchObject({ position: { x: 10, y: 20, z: 0 }, scale: { x: 1, y: 1, z: 1 } });
    });

    it('moves the player with a key, for exactly the frames that it is held', async () => {
      await input({ key: 'left', frames: 30 }, { key: 'w', frames: 6 });
      expect(await get('Canvas/Player')).toMatchObject({
        position: [-150, 30, 0],
        components: { Player: { facing: 'Left' } },
      });
    });

    it('stops a play on its condition, and lets go of the key', async () => {
      const until = { watch: 'Canvas/HUD/Score:Label.string', equals: 'Score: 5' };
      const reply = await agent.ok('game_control.play', {
        inputs: [{ key: 'd', frames: 500 }],
        until,
        watch: ['Canvas/Player:position.x'],
      });
      expect(reply).toMatchObject({ stopped: 'until', paused: true });
      const x = reply.frames * 5;
      expect(reply.trace['Canvas/Player:position.x'].at(-1)).toEqual([reply.frames, x]);
      const after = await agent.ok('game_control.play', {
        frames: 5,
        watch: ['get_player_position().x', 'Canvas/Player:Player.sped'],
      });
      expect(after.trace['get_player_position().x']).toEqual([[0, x]]);
      expect(
        (await agent.ok('game_control.play', { frames: 2, until: { ...until, equals: '' } })).stopped,
      ).toBe('frames');
      expect(after.missing).toEqual([expect.stringContaining('"sped"')]);
    });

    it('sets values, reads them back, and changes nothing when one is bad', async () => {
      const node = 'Canvas/Player';
      const components = { Player: { facing: 'Left', stats: { reach: 9 }, body: null } };
      const { changes } = await agent.ok('game_control.set', {
        node,
        props: { rotation: [0, 0, 45], size: [7, 8] },
        components,
      });
      expect(changes.map(({ property, after }) => [property, after])).toEqual([
        ['rotation', [0, 0, 45]],
        ['size', [7, 8]],
        ['Player.facing', 'Left'],
        ['Player.stats.reach', 9],
        ['Player.body', null],
      ]);
      expect((await agent.ok('game_control.set', { node, components })).status).toBe('unchanged');
      const linked = await agent.ok('game_control.set', {
        node,
        components: { Player: { body: 'Canvas/Player/Body' } },
      });
      expect(linked.changes[0].after).toBe('Canvas/Player/Body:Sprite');

      for (const [bad, message] of [
        [{ sped: 1 }, /Did you mean "speed"/],
        [{ speed: 'fast' }, /takes a number/],
        [{ facing: 'Up' }, /one of Left, Right/],
        [{ update: 1 }, /no property/],
        [{ constructor: 1 }, /no property/],
      ]) {
        const error = await errorOf('game_control.set', {
          node,
          props: { active: false },
          components: { Player: bad },
        });
        expect(error.message).toMatch(message);
      }
      expect(await get(node)).not.toHaveProperty('active');
      const readOnly = await agent.call('game_control.set', { node, props: { activeInHierarchy: false } });
      expect(readOnly).toMatchObject({
        isError: true,
        body: { status: 'partial', notApplied: [{ after: true }] },
      });
    });

    it('drags through every point on the way, and taps a 3D node where its camera shows it', async () => {
      await game.evaluate(`{
        const { Node, Camera, BoxCollider, PhysicsSystem, director, input } = ccModule;
        const [eye, crate] = ['Eye', 'Crate'].map((name) => Object.assign(new Node(name), { parent: director.getScene() }));
        eye.setPosition(0, 1, 10);
        crate.setPosition(3, -1, 0);
        crate.addComponent(BoxCollider);
        const camera = Object.assign(eye.addComponent(Camera), { priority: 2 ** 31, visibility: crate.layer });
        window.seen = [];
        input.on('touch-move', (touch) => seen.push(Math.round(touch.getUILocation().x / 10) * 10), crate);
        input.on('touch-start', (touch) => {
          const ray = camera.screenPointToRay(touch.getLocationX(), touch.getLocationY());
          seen.push(PhysicsSystem.instance.raycastClosest(ray));
        }, crate);
      }`);
      await agent.ok('game_control.play', {
        inputs: [
          { tap: 'Crate', frame: 2 },
          { drag: [200, 80], to: [600, 80], frames: 4 },
        ],
      });
      expect(await game.evaluate('seen')).toEqual([true, false, 300, 400, 500, 600]);
    });

    it('presses and drags with the other mouse buttons', async () => {
      await input(
        { tap: [200, 80], button: 'right' },
        { drag: [200, 80], to: [300, 80], frames: 1, button: 'middle' },
        { tap: [200, 80], button: 'left' },
      );
      expect((await get('Canvas', 'Listens')).components.Listens.mouse.join()).toBe(
        'move -1,down 2,up 2,move -1,down 1,move 1,up 1,move -1,down 0,up 0',
      );
    });

    it('pinches, and holds one finger while another drags', async () => {
      const traceOf = async (name: string, inputs: object[]) => {
        const watch = `Canvas:Listens.${name}`;
        const { trace } = await agent.ok('game_control.play', { inputs, watch: [watch] });
        return trace[watch].map(([, value]) => value);
      };
      const pinch = { pinch: [640, 80], gap: [80, 320], frames: 3 };
      expect(await traceOf('gap', [pinch])).toEqual([80, 160, 240, 320]);
      const held = [
        { tap: [200, 80], frames: 6 },
        { drag: [800, 80], to: [1000, 80], frame: 1, frames: 2 },
      ];
      expect(await traceOf('down', held)).toEqual(['0@200', '0@200,1@800', '0@200,1@900', '0@200', '']);
      expect((await get('Canvas', 'Listens')).components.Listens.mouse).toEqual([]);
      const wide = await errorOf('game_control.input', { inputs: [{ ...pinch, gap: [80, 1400] }] });
      expect(wide.message).toMatch(/off the screen/);
    });

    it('counts a pool in a watch, and folds it in the tree', async () => {
      await game.evaluate(`{
        const add = (name, parent) => Object.assign(new ccModule.Node(name), { parent });
        const pool = add('Pool', cc.director.getScene());
        for (let index = 0; index < 12; index++) add('Wing', Object.assign(add('Bat (1)', pool), { active: index % 3 > 0 }));
        add('Claw', add('Bat (1)', pool));
        for (const name of ['Rat', 'Rat', 'Rat']) add(name, pool);
      }`);
      const counts = {
        'Pool:children.length': 16,
        'Pool/*:count': 16,
        'Pool/Bat (1):count': 13,
        'Pool/B*:activeCount': 9,
        'Pool/Cat:count': 0,
        'Pol/*:count': null,
      };
      const { trace, missing } = await agent.ok('game_control.play', { watch: Object.keys(counts) });
      expect(Object.values(trace).map(([[, value]]) => value)).toEqual(Object.values(counts));
      expect(missing).toEqual([expect.stringContaining('"Pol"')]);
      const outline = await agent.ok('game_query.tree', { root: 'Pool' });
      expect(outline.replace(/ #\d+/g, '').split('\n')).toEqual([
        'scene Level, 30 nodes',
        'Pool',
        ...[' "Bat (1)" [inactive] ×4', '  Wing', ' "Bat (1)" ×8', '  Wing', ' "Bat (1)"', '  Claw'],
        ...[' Rat', ' Rat', ' Rat'],
      ]);
      expect((await agent.ok('game_query.tree', { root: 'Pool', format: 'json' })).nodes).toHaveLength(30);
    });

    it('gives no figure for what it cannot measure', async () => {
      const { unknown = [], ...figures } = await agent.ok('game_query.stats');
      const names = ['drawCalls', 'triangles', 'frameMs', 'textureBytes', 'bufferBytes', 'heapBytes'];
      // Nothing is drawn in Node, and the runtime has no clock there.
      expect([Object.keys(figures), unknown]).toEqual(inBrowser ? [names, []] : [[], names]);
    });

    itInBrowser('measures what is drawn, what is held and how long a frame takes', async () => {
      const stats = () => agent.ok('game_query.stats');
      const before = await stats();
      await game.evaluate(`{
        const texture = new ccModule.Texture2D();
        texture.reset({ width: 64, height: 64 });
        const node = Object.assign(new ccModule.Node('New'), { parent: cc.find('Canvas'), layer: cc.find('Canvas').layer });
        node.addComponent(ccModule.Sprite).spriteFrame = Object.assign(new ccModule.SpriteFrame(), { texture, packable: false });
        window.ballast = new Array(8e6).fill(0.5);
        // The game's own clock stands still within a frame.
        cc.find('Canvas').getComponent('Level').scheduleOnce(() => {
          for (const start = new Event('').timeStamp; new Event('').timeStamp < start + 60; );
        });
      }`);
      await agent.ok('game_control.play', { frames: 60 });
      const after = await stats();
      const grown = (name: string) => after[name] - before[name];
      expect(['drawCalls', 'triangles', 'textureBytes'].map(grown)).toEqual([1, 2, 64 * 64 * 4]);
      expect(after.heapBytes).toBeGreaterThan(64e6);
      expect(after.frameMs).toMatchObject({ frames: 60, max: expect.toSatisfy((max) => max >= 60) });
      await agent.ok('game_control.set', { node: 'Canvas', props: { active: false } });
      expect(await stats()).toMatchObject({ drawCalls: 0, triangles: 0, frameMs: after.frameMs });
    });

    it('runs no frames while the game has paused itself, and says so', async () => {
      await game.evaluate('cc.game.pause()');
      const reply = await agent.ok('game_control.play', {
        inputs: [{ key: 'd', frames: 3 }],
        watch: ['Canvas/Player:position.x'],
      });
      expect([reply.idleFrames, reply.trace]).toEqual([4, { 'Canvas/Player:position.x': [[0, 0]] }]);
      await agent.ok('game_control.resume');
      expect(await game.evaluate('cc.game.isPaused()')).toBe(false);
    });

    itInBrowser('stands still while paused, and runs again on resume', async () => {
      const frames = () => game.evaluate('cc.director.getTotalFrames()');
      const before = await frames();
      await game.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
      expect(await frames()).toBe(before);
      await agent.ok('game_control.resume');
      await expect.poll(frames, { timeout: 20_000 }).toBeGreaterThan(before);
    });

    it('fails a play in which a component throws, and stops one whose frame is aborted', async () => {
      await game.evaluate(
        `ccModule.find('Canvas').getComponent('Level').update = () => { throw new Error('oops'); }`,
      );
      const script = { frames: 9, expect: [{ watch: 'Canvas:active', equals: true }] };
      expect(await agent.ok('game_control.play', script)).toMatchObject({
        passed: false,
        errors: [expect.stringContaining('oops')],
      });
      const { logs } = await agent.ok('game_query.logs', { level: 'error' });
      expect(logs.at(-1)).toMatchObject({ level: 'uncaught', times: 9 });

      await game.evaluate(`{
        let frames = 0;
        ccModule.find('Canvas').getComponent('Level').schedule(() => { if (++frames === 3) throw new Error('boom'); });
      }`);
      const { body, isError } = await agent.call('game_control.play', script);
      expect(isError).toBe(true);
      expect(body).toMatchObject({
        stopped: 'error',
        passed: false,
        error: { code: 'GAME_ERROR' },
        trace: { 'Canvas:active': [[0, true]] },
      });
      expect(body.error.message).toContain(`Frame ${body.frames + 1} threw Error: boom`);
    });
  });
});
