import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEMO, openDemo } from '@test/demo-game';
import { scratchFolder } from '@test/projects';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { readImage } from './images';

const PLAYTEST = join(DEMO, 'first-coin.json');
const saved = JSON.parse(readFileSync(PLAYTEST, 'utf8'));
let demo: Awaited<ReturnType<typeof openDemo>>;

function replay(content: string | Buffer | object, ...options: string[]) {
  const path = join(scratchFolder(), '试玩 1.json');
  writeFileSync(
    path,
    typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  );
  return demo.home.run(['playtest', ...options, path]);
}

const position = async () => (await demo.ok('game_control.call', { tool: 'get_player_position' })).result;

beforeAll(async () => {
  demo = await openDemo();
});
afterAll(() => demo?.close());

it('can be played by a person', async () => {
  await demo.page.keyboard.down('ArrowUp');
  await expect.poll(async () => (await position()).y, { timeout: 30_000 }).toBeGreaterThan(200);
  await demo.page.keyboard.up('ArrowUp');
});

it('lets an agent move the player, and see it there', async () => {
  expect((await demo.ok('system_control.list_projects')).projects).toMatchObject([
    { name: 'Coin Chase', mode: 'game' },
  ]);
  await demo.ok('game_control.play', { restart: true, seed: 7, frames: 0 });
  await demo.ok('game_control.call', { tool: 'move_player', input: { x: 500, y: 100, z: 0 } });
  expect(await position()).toEqual({ x: 500, y: 100, z: 0 });
  const { image } = await demo.call('game_query.screenshot');
  expect(image.mimeType).toBe('image/png');
  expect(readImage('demo', image.data, [[500, 308]])).toMatchObject({
    size: [640, 400],
    at: [[0x5a, 0xb8, 0xff, 255]],
  });
  await demo.ok('game_control.play', { inputs: [{ tap: [300, 300] }], frames: 120 });
  expect(await position()).toMatchObject({ x: expect.closeTo(300), y: expect.closeTo(300) });
});

it('shows a pause, and draws a move that is made during it', async () => {
  const sign = demo.page.getByText('Paused by an agent');
  await demo.ok('game_control.play', { restart: true, seed: 7, frames: 0 });
  expect(await sign.isVisible()).toBe(true);
  await demo.ok('game_control.call', { tool: 'move_player', input: { x: 600, y: 50 } });
  const pixel = `[...document.querySelector('canvas').getContext('2d').getImageData(600, 358, 1, 1).data]`;
  await expect.poll(() => demo.page.evaluate(pixel), { timeout: 30_000 }).toEqual([0x5a, 0xb8, 0xff, 255]);
  await demo.ok('game_control.resume');
  expect(await sign.isVisible()).toBe(false);
});

it('lets go of a key when the window loses the focus', async () => {
  await demo.ok('game_control.play', { restart: true, frames: 0 });
  await demo.page.keyboard.down('ArrowUp');
  await demo.page.evaluate(`dispatchEvent(new Event('blur'))`);
  await demo.ok('game_control.play', { frames: 10 });
  expect(await position()).toMatchObject({ y: 200 });
  await demo.page.keyboard.up('ArrowUp');
});

it('starts the Manager again, on the port that it was given', async () => {
  const { pid, port } = await demo.ok('system_control.status');
  expect(port).not.toBe(demo.home.port);
  await demo.home.killManager();
  const status = () => demo.ok('system_control.status').catch(() => undefined);
  await expect.poll(status, { timeout: 60_000 }).toMatchObject({ port, games: [{ name: 'Coin Chase' }] });
  expect((await status()).pid).not.toBe(pid);
});

it('scatters the same coins for the same seed, and gives Math.random back', async () => {
  const coins = async (seed) =>
    (await demo.ok('game_control.play', { restart: true, seed, watch: ['get_player_info().coins'] })).digest;
  const first = await coins(1);
  expect([await coins(2), await coins(1)].map((digest) => digest === first)).toEqual([false, true]);
  expect(await demo.page.evaluate('String(Math.random)')).toContain('native code');
});

it('keeps the peak of a thinned trace', async () => {
  const inputs = [
    { key: 'up', frames: 7 },
    { key: 'down', frames: 30 },
  ];
  const watch = 'get_player_position().y';
  expect(
    await demo.ok('game_control.play', { restart: true, inputs, watch: [watch], samples: 2 }),
  ).toMatchObject({
    trace: {
      [watch]: [
        [0, 200],
        [38, 108],
      ],
    },
    ranges: { [watch]: [108, 228] },
  });
});

it('replays the saved playtest, also as Windows saves it', async () => {
  const passed = { code: 0, stdout: `PASS ${saved.name} (61 frames)\n`, stderr: '' };
  expect(await demo.home.run(['playtest', PLAYTEST])).toEqual(passed);
  expect(await replay(`\uFEFF${JSON.stringify(saved, null, '\t').replaceAll('\n', '\r\n')}`)).toEqual(passed);
  expect(await replay({ ...saved, sed: 3 })).toEqual({
    ...passed,
    stderr: expect.stringMatching(/"sed" is ignored. Did you mean "seed"/),
  });
});

it('runs as far as its expectations look, and says when until never held', async () => {
  const score = { watch: 'get_player_info().score', equals: 0 };
  const output = async (fields) => (await replay({ name: 'Idle', ...fields })).stdout;
  expect(await output({ expect: [score] })).toBe('PASS Idle (1 frames)\n');
  expect(await output({ expect: [{ ...score, frame: 30 }] })).toBe('PASS Idle (30 frames)\n');
  expect(await output({ frames: 5, until: { ...score, equals: 9 }, expect: [score] })).toMatch(/never held/);
});

it('exits with 1 when expectations fail, and says how', async () => {
  const expectations = [
    { watch: 'get_player_position().x', below: 100, when: 'always' },
    { watch: 'get_player_info().score', above: 99, when: 'ever' },
    { watch: 'get_player_info().scroe', exists: false },
    { watch: 'get_player_info().score', equals: 1, frame: 500 },
  ];
  const { code, stdout } = await replay({ ...saved, frames: 61, expect: expectations });
  expect(code).toBe(1);
  expect(stdout.split('\n')).toEqual([
    expect.stringMatching(/^FAIL/),
    '  get_player_position().x: expected {"below":100,"when":"always"}. It was 100 at frame 5.',
    expect.stringContaining('{"above":99,"when":"ever"}'),
    expect.stringContaining('no property "scroe"'),
    expect.stringContaining('ended before'),
    '',
  ]);
});

it.each([
  ['{"frames":', /JSON/],
  [Buffer.from(`\uFEFF${JSON.stringify(saved)}`, 'utf16le'), /not UTF-8/],
  [{ frames: 5 }, /could not fail/],
  [{ ...saved, formatVersion: 2 }, /formatVersion is 2/],
  [{ ...saved, frames: 'many' }, /frames must be integer/],
  [{ ...saved, projectId: 'other' }, /No game of the project other/],
])('exits with 2 when a playtest cannot run (%#)', async (content, message) => {
  expect(await replay(content, '--wait', '0')).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

it('says so when the page is closed during a play', async () => {
  await demo.page.evaluate(
    `window.pressed = new Promise((done) => addEventListener('keydown', () => done(true))); 0`,
  );
  const playing = demo.call('game_control.play', { inputs: [{ key: 'a' }], frames: 108_000 });
  await demo.page.evaluate('pressed');
  await demo.page.close();
  expect((await playing).body.error.code).toBe('GAME_LOST');
  expect((await demo.ok('system_control.status')).games).toEqual([]);
});
