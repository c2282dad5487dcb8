import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { copyFixture } from '@test/projects';
import { type Served, serve } from '@test/serve';
import { hasWebBuild, WEB_BUILD } from '@test/web-build';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';

const MENU = 'db://assets/scenes/Menu.scene';
const LEVEL = 'db://assets/scenes/Level.scene';
const PROBE = 'db://assets/探针 脚本/Probe.ts';
let served: Served;

function put(name: string, text: string) {
  mkdirSync(dirname(join(served.root, name)), { recursive: true });
  writeFileSync(join(served.root, name), text);
}

/** A component on the menu's canvas. Its body starts on line 5. */
const probe = (body: string, imports = '') =>
  `import { _decorator, Component, Input, input, resources, SpriteFrame } from 'cc';\n${imports}\n@_decorator.ccclass('Probe')\nexport class Probe extends Component {\n${body}\n}\n`;
const setProbe = (body: string, imports?: string) => put(PROBE.slice('db://'.length), probe(body, imports));
const run = (scene = MENU) => served.ok('build_control.run', { scene });
const probed = async (play = {}) => {
  const watch = 'Canvas:Probe.seen';
  const { trace } = await served.ok('game_control.play', {
    scene: 'Menu',
    frames: 5,
    watch: [watch],
    ...play,
  });
  return trace[watch].at(-1)[1];
};

async function write(name: string, url: string, input: object) {
  const { revision } = await served.ok('asset_query.info', { asset: url });
  return served.ok(name, { document: url, expectedRevisions: { [url]: revision }, ...input });
}

describe.runIf(hasWebBuild('running the sample game from source'))('a game from source', () => {
  beforeAll(async () => {
    served = await serve(copyFixture(), { env: { COCOS_MCP_ENGINE: WEB_BUILD, COCOS_MCP_SPIN_MS: '8000' } });
    await served.ok('asset_edit.create', { asset: PROBE, content: probe('') });
    await write('scene_edit.batch', MENU, {
      ops: [{ op: 'add_component', node: 'Canvas', component: 'Probe' }],
    });
  });
  afterAll(() => served.close());

  it('starts with the first play, and has its scripts, instances and own tools', async () => {
    const play = await served.ok('game_control.play', {
      scene: 'Level',
      inputs: [{ key: 'ArrowRight', frames: 60 }],
      expect: [{ watch: 'Canvas:Level.score', equals: 5 }],
    });
    expect(play).toMatchObject({ passed: true });
    expect((await served.call('game_query.list_tools')).text).toContain('move_player');
  });

  it('fails a play on an uncaught error, however many warnings and errors follow it', async () => {
    setProbe(`seen = 0;
      update() {
        if (++this.seen === 2) throw new Error('early');
        for (let line = 0; line < 200; line++) console.warn(line), console.error(line);
      }`);
    const { body } = await served.call('game_control.play', {
      scene: 'Menu',
      frames: 6,
      expect: [{ watch: 'Canvas:Probe.seen', above: 4 }],
    });
    expect(body).toMatchObject({ passed: false, errors: [expect.stringContaining('early')] });
  });

  it('reports what the physics ignores, behind more than a page of other warnings', async () => {
    setProbe(`onLoad() {
        const pad = (from: number) => { for (let line = from; line < from + 20; line++) console.warn(line + 'x'.repeat(900)); };
        pad(0);
        console.warn('builtin physics does not support MeshCollider');
        pad(20);
      }`);
    expect((await run()).errors).toEqual(['builtin physics does not support MeshCollider']);
    setProbe('');
  });

  it('reports the first error, and how many follow, when they fill more than a page', async () => {
    setProbe(`onLoad() { for (let line = 0; line < 40; line++) console.error(line + 'x'.repeat(900)); }`);
    const { errors } = await run();
    expect([errors[0], errors.at(-1)]).toEqual([
      expect.stringMatching(/^0x/),
      expect.stringContaining('20 more'),
    ]);
    setProbe('');
  });

  it('shows a changed label, prefab and script, a new image and a new clip in the next run', async () => {
    const image = new PNG({ width: 8, height: 8 });
    image.data.fill(Buffer.from([255, 0, 255, 255]));
    const [picture, clip] = ['db://assets/resources/新 图.png', 'db://assets/Slide.anim'];
    await served.ok('asset_edit.import', {
      asset: picture,
      base64: PNG.sync.write(image).toString('base64'),
    });
    const tracks = [
      {
        property: 'position',
        keys: [
          [0, [50, 0, 0]],
          [0.5, [0, 0, 0]],
        ],
      },
    ];
    await served.ok('asset_edit.create', { asset: clip, values: { duration: 0.5, tracks } });
    const components = {
      Sprite: { sizeMode: 'CUSTOM', spriteFrame: picture },
      UITransform: { contentSize: [40, 40] },
      Animation: { clips: [clip], defaultClip: clip, playOnLoad: true },
    };
    await write('scene_edit.batch', MENU, {
      ops: [
        { op: 'set', node: 'Canvas/Title', components: { Label: { string: '新的标题' } } },
        { op: 'create', parent: 'Canvas', spec: { name: 'New', position: [300, 0], components } },
      ],
    });
    const coin = 'db://assets/prefabs/Coin.prefab';
    await write('scene_edit.apply', coin, { parent: 'Coin', spec: { name: 'Halo' } });
    setProbe(
      "seen = 0; start() { resources.load('新 图/spriteFrame', SpriteFrame, (_, frame) => { this.seen = frame.width; }); }",
    );

    expect(await run()).toMatchObject({ scene: 'Menu', errors: [] });
    expect((await served.call('game_query.get', { node: 'Canvas/Title' })).text).toContain('新的标题');
    expect(await probed({ frames: 60, expect: [{ watch: 'Canvas/New:position.x', equals: 0 }] })).toBe(8);
    const shot = PNG.sync.read(
      Buffer.from((await served.call('game_query.screenshot')).image.data, 'base64'),
    );
    const middle = (Math.floor(shot.height / 2) * shot.width + Math.floor(shot.width / 2)) * 4;
    expect([...shot.data.subarray(middle, middle + 3)]).toEqual([255, 0, 255]);
    await run(LEVEL);
    expect((await served.call('game_query.tree', { depth: 9 })).text).toContain('Halo');
  });

  it('starts a scene whose instances hold a class that the engine lacks, and names it', async () => {
    const coin = 'assets/prefabs/Coin.prefab';
    const saved = readFileSync(join(served.root, coin), 'utf8');
    onTestFinished(() => put(coin, saved));
    put(coin, saved.replace('"cc.Sprite"', '"cc.Hologram"'));
    const { scene, unavailable } = await run(LEVEL);
    expect([scene, JSON.stringify(unavailable)]).toEqual(['Level', expect.stringContaining('cc.Hologram')]);
    expect((await served.call('game_query.tree', { depth: 9 })).text).toContain('BonusCoin');
  });

  it('replays timers, the date, storage and static fields to one digest', async () => {
    setProbe(`static plays = 0; seen = 0;
      start() {
        this.seen = ++Probe.plays + Number(localStorage.getItem('plays') ?? 0);
        localStorage.setItem('plays', '7');
        setInterval(() => { this.seen += Math.random() + (Date.now() % 1000) + performance.now(); }, 70);
      }`);
    const plays = [];
    for (let count = 0; count < Number(process.env.COCOS_MCP_REPLAYS ?? 3); count++)
      plays.push(
        await served.ok('game_control.play', { scene: 'Menu', frames: 3600, watch: ['Canvas:Probe.seen'] }),
      );
    expect(plays[0].frames).toBe(3600);
    expect(plays[0].trace['Canvas:Probe.seen'].at(-1)[1]).toBeGreaterThan(1e6);
    expect(new Set(plays.map(({ digest }) => digest)).size).toBe(1);
  }, 400_000);

  it("takes a built-in image from library/, in the editor's format", async () => {
    const splash = 'db://internal/default_ui/default_sprite_splash.png';
    const { uuid } = await served.ok('asset_query.info', { asset: splash });
    const size = { width: 2, height: 2 };
    const frame = {
      rect: { x: 0, y: 0, ...size },
      originalSize: size,
      texture: `${uuid}@6c48a`,
      pixelsToUnit: 100,
    };
    const stem = `library/${uuid.slice(0, 2)}/${uuid}`;
    put(`${stem}@f9941.json`, JSON.stringify({ __type__: 'cc.SpriteFrame', content: frame }));
    setProbe(
      `seen = 0; start() { assetManager.loadAny('${uuid}@f9941', (_, frame) => { this.seen = frame.texture.width; }); }`,
      "import { assetManager } from 'cc';",
    );
    expect(await probed()).toBe(2);
  });

  it('loads hundreds of assets within one frame of a replay', async () => {
    for (let index = 0; index < 300; index++) put(`assets/resources/many/${index}.json`, '{}');
    await served.ok('asset_edit.refresh');
    setProbe("seen = 0; start() { resources.loadDir('many', (_, all) => { this.seen = all.length; }); }");
    expect(await probed()).toBe(300);
  });

  it('keeps the references of a mounted instance on 3.8.8, as we read them', async ({ skip }) => {
    const spec = { name: 'Mounted', prefab: 'db://assets/prefabs/CoinRow.prefab' };
    const outer = { name: 'Outer', prefab: 'db://assets/prefabs/Island.prefab' };
    await write('scene_edit.apply', MENU, { parent: 'Canvas', spec: outer });
    await write('scene_edit.apply', MENU, { parent: 'Canvas/Outer', spec });
    setProbe(`seen = false; start() {
      const row = this.node.getChildByPath('Outer/Mounted');
      this.seen = row.getComponent('CoinRow').leader === row.getChildByName('Middle').getComponent('Coin');
    }`);
    skip((await run()).engine !== '3.8.8', 'earlier engines expand it twice');
    const read = await served.call('scene_query.get', { document: MENU, node: 'Canvas/Outer/Mounted' });
    expect(read.text).toContain('"leader":"Canvas/Outer/Mounted/Middle');
    expect(await probed()).toBe(true);
  });

  it('gives a key at frame 0 to a game that listens in start()', async () => {
    setProbe('seen = 0; start() { input.on(Input.EventType.KEY_DOWN, () => this.seen++); }');
    expect(await probed({ inputs: [{ key: 'a', frame: 0 }] })).toBe(1);
  });

  it("takes two fingers on a release engine, and counts the engine's draw calls", async () => {
    setProbe(
      'seen = 0; start() { this.node.on(Input.EventType.TOUCH_MOVE, () => { this.seen = input.getTouchCount(); }); }',
    );
    expect(await probed({ frames: 9, inputs: [{ pinch: 'Canvas/Title', gap: [40, 80], frames: 2 }] })).toBe(
      2,
    );
    expect((await served.ok('game_query.stats')).drawCalls).toBeGreaterThan(0);
  });

  it('imports packages, constants and lazy modules, and preloads a scene', async () => {
    put('node_modules/twice/package.json', '{"name":"twice","main":"lib.js"}');
    put('node_modules/twice/lib.js', "module.exports = (value) => value * require('./factor.json');");
    put('node_modules/twice/factor.json', '2');
    await served.ok('asset_edit.create', {
      asset: 'db://assets/lib/index.js',
      content: 'exports.start = 20;',
    });
    await served.ok('asset_edit.create', {
      asset: 'db://assets/half.js',
      content: "module.exports = require('./lib').start + 1;",
    });
    await served.ok('asset_edit.create', {
      asset: 'db://assets/Loud.TS',
      content: 'export const loud: number = 1;',
    });
    setProbe(
      `@_decorator.property seen = '';
      async start() {
        const { Facing } = await import('db://assets/scripts/Player');
        director.preloadScene('Level', (error) => { this.seen = [twice(half), EDITOR, Facing.Right, error].join(); });
      }`,
      "import half from '../half.js'; import twice from 'twice'; import { EDITOR } from 'cc/env'; import { director } from 'cc';",
    );
    expect(await run()).toMatchObject({ errors: [] });
    const get = async () => (await served.call('game_query.get', { node: 'Canvas' })).text;
    await expect.poll(get, { timeout: 30_000 }).toContain('42,false,1,');
    expect((await served.ok('game_query.logs', { level: 'error' })).logs).toEqual([]);
  });

  it("points at the script's own line, and names what it cannot import", async () => {
    setProbe('start() {\nthrow new Error("on line six");\n}', "import 'not-installed';");
    const { errors, unavailable } = await run();
    expect(errors.join()).toMatch(/on line six\n.*Probe\.ts:6/);
    expect(unavailable).toContainEqual({ asset: PROBE, reason: expect.stringContaining('not-installed') });
    setProbe('start( {');
    expect((await served.call('build_control.run', { scene: MENU })).text).toMatch(
      /Probe\.ts:\d does not compile/,
    );
  });

  it('reaches another host only when the settings list it', async () => {
    let requests = 0;
    const other = createServer((_, response) => response.end(String(++requests)));
    other.on('upgrade', (_, socket) => socket.end(String(++requests)));
    await once(other.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void other.close().closeAllConnections());
    const host = `127.0.0.1:${other.address().port}`;
    setProbe(`start() {
      fetch('http://${host}/ads?token=secret').catch(() => {});
      new WebSocket('ws://${host}/live');
    }`);
    await run();
    const warnings = async () => (await served.call('game_query.logs', { level: 'warn' })).text;
    await expect.poll(warnings, { timeout: 30_000 }).toContain(`Blocked: http://${host}/ads.`);
    await expect.poll(warnings, { timeout: 30_000 }).toContain(`Blocked: ${host}.`);
    expect(requests).toBe(0);
    put('settings/cocos-mcp.json', JSON.stringify({ formatVersion: 1, allowedHosts: [host] }));
    await run();
    await expect.poll(() => requests, { timeout: 30_000 }).toBe(2);
  });

  it('ends a game that never returns, says where, and runs the next', async () => {
    setProbe('update() {\nfor (;;) this.node.angle++;\n}');
    const { body } = await served.call('build_control.run', { scene: MENU });
    expect(body.error).toMatchObject({ code: 'GAME_ERROR', message: expect.stringContaining('Probe.ts:6') });
    setProbe('');
    expect(await run()).toMatchObject({ errors: [] });
    expect(await served.ok('build_control.stop')).toEqual({ stopped: true });
    expect((await served.call('game_query.tree')).body.error.code).toBe('GAME_NOT_FOUND');
  });

  it.runIf(process.platform === 'linux')('leaves no browser behind when its Worker is killed', async () => {
    await run();
    const { pid } = served.process;

    const children = readdirSync(`/proc/${pid}/task`)
      .flatMap((task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' '))
      .filter((child) => child && /chrom/.test(readFileSync(`/proc/${child}/cmdline`, 'utf8')));
    expect(children).toHaveLength(1);
    served.process.kill('SIGKILL');
    const isAlive = () =>
      existsSync(`/proc/${children[0]}`) && !/\) Z/.test(readFileSync(`/proc/${children[0]}/stat`, 'utf8'));
    await expect.poll(isAlive, { timeout: 30_000 }).toBe(false);
  });
});

it.runIf(hasWebBuild('a slow start'))(
  'says that a play was not made while its game still starts',
  async () => {
    const slow = await serve(copyFixture(), {
      env: { COCOS_MCP_ENGINE: WEB_BUILD, COCOS_MCP_REPLY_MS: '400' },
    });
    onTestFinished(() => slow.close());
    const { text } = await slow.call('game_control.play', { frames: 1 });
    expect(JSON.parse(text).error).toMatchObject({ code: 'TIMEOUT', next: expect.stringContaining('"job"') });
  },
);

it('says how to get an engine, and needs both permissions', async () => {
  served = await serve(copyFixture(), { env: { COCOS_MCP_ENGINE: '' } });
  onTestFinished(served.close);
  for (const name of ['build_control.run', 'game_control.play'])
    expect((await served.call(name)).body.error).toMatchObject({
      code: 'ENGINE_REQUIRED',
      next: expect.stringContaining('COCOS_MCP_ENGINE'),
    });
  for (const permission of ['game', 'build']) {
    put(
      'settings/cocos-mcp.json',
      JSON.stringify({ formatVersion: 1, permissions: { [permission]: false } }),
    );
    for (const name of ['build_control.run', 'game_control.play'])
      expect((await served.call(name)).body.error.code).toBe('PERMISSION_DENIED');
  }
});
