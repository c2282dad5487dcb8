import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { waitForGame } from '@cocos-mcp/manager/client';
import { connectAgent } from '@test/agent';
import { copyFixture } from '@test/projects';
import { type Served, serve } from '@test/serve';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { WebSocket } from 'ws';

const GAME = fileURLToPath(new URL('node-game.mjs', import.meta.url));
const ALONE = 'game:Node 游戏';
const stops = [];
let served: Served;

const gameIds = async () => (await served.ok('system_control.status')).games.map(({ gameId }) => gameId);

async function startGame(projectId?: string) {
  const except = await gameIds();
  const child = spawn(process.execPath, [GAME, String(served.home.port), ...(projectId ? [projectId] : [])], {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  stops.push(() => child.kill());
  const listing = await waitForGame(served.home, { timeoutMs: 60_000, except });
  const ask = (name, args = {}) => served.call(name, { projectId: listing.projectId, ...args });
  return { ...listing, child, ask, call: (tool, args = {}) => ask('game_control.call', { tool, ...args }) };
}

function openSocket(origin?: string) {
  const socket = new WebSocket(`ws://127.0.0.1:${served.home.port}/game`, { origin });
  stops.push(() => socket.terminate());
  return once(socket, 'open').then(() => socket);
}

afterEach(async () => {
  for (const stop of stops.splice(0)) stop();
  await expect.poll(gameIds, { timeout: 30_000 }).toEqual([]);
});

describe('a Manager with no project', () => {
  beforeAll(async () => {
    served = await serve([]);
  });
  afterAll(() => served.close());

  it('lists a game on its own, and checks input before a tool runs', async () => {
    const { ask, call } = await startGame();
    expect((await served.ok('system_control.list_projects')).projects).toMatchObject([
      { projectId: ALONE, mode: 'game', state: 'ready' },
    ]);
    const names = (await ask('game_query.list_tools')).body.tools.map(({ name }) => name);
    expect(names).toEqual([
      'count',
      'throws',
      'rejects',
      'never',
      'exits',
      'huge',
      'hangs',
      'chatters',
      'add',
    ]);
    expect((await call('add', { input: { by: 'two' } })).body.error).toMatchObject({
      code: 'INVALID_ARGUMENT',
      message: 'add: input.by must be of type integer, but is "two".',
    });
    expect((await call('count', { input: { by: 1 } })).body.error.message).toMatch(/input.by is not allowed/);
    expect((await call('ad')).body.error.message).toMatch(/Did you mean "add"/);
    expect((await call('add')).body).toEqual({ result: 1 });
    expect((await call('add', { input: '{"by":2}' })).body).toEqual({ result: 3 });
    expect((await ask('game_query.tree')).body.error.code).toBe('NOT_SUPPORTED');
  });

  it('gives a clear error when a tool throws, never ends or says too much, and carries on', async () => {
    const { call } = await startGame();
    expect((await call('throws')).body.error).toMatchObject({
      code: 'GAME_ERROR',
      message: expect.stringMatching(/^throws threw TypeError: no such level\nat .*node-game/),
    });
    expect((await call('rejects')).body.error.message).toBe('rejects threw {"status":404}');
    expect((await call('never', { timeoutMs: 200 })).body.error.code).toBe('TIMEOUT');
    expect((await call('huge')).body.error).toMatchObject({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringMatching(/^The call ran/),
    });
    expect((await call('add')).body).toEqual({ result: 1 });
  });

  it('times out on a game that hangs, and the game drops those calls when it wakes', async () => {
    const { call, child } = await startGame();
    expect((await call('hangs', { timeoutMs: 1500 })).body.error).toMatchObject({
      code: 'TIMEOUT',
      message: expect.stringMatching(/hangs/),
    });
    expect((await call('add', { timeoutMs: 50 })).body.error.code).toBe('TIMEOUT');
    child.stdin.write('\n');
    expect((await call('count')).body).toEqual({ result: 0 });
  });

  it('refuses the call after 256 that a game has not answered', async () => {
    const { call, child } = await startGame();
    const calls = Array.from({ length: 258 }, () => call('never', { timeoutMs: 40_000 }));
    expect((await Promise.race(calls)).body.error.code).toBe('LIMIT_EXCEEDED');
    child.kill();
    await Promise.all(calls);
  });

  it('says so when the game closes during a call', async () => {
    const { call } = await startGame();
    expect(await call('exits')).toMatchObject({ isError: true, body: { error: { code: 'GAME_LOST' } } });
    expect((await served.ok('system_control.list_projects')).projects).toEqual([]);
  });

  it('tells copies apart', async () => {
    const [first, second] = [await startGame(), await startGame()];
    const { error } = (await first.call('add')).body;
    expect(error.code).toBe('AMBIGUOUS_GAME');
    expect(error.message).toMatch(new RegExp(`${first.gameId}.*${second.gameId}`));
    await second.call('add', { gameId: second.gameId });
    expect((await first.call('count', { gameId: first.gameId })).body.result).toBe(0);
    expect((await second.call('count', { gameId: second.gameId })).body.result).toBe(1);
    expect((await first.call('count', { gameId: 'gone' })).body.error.code).toBe('GAME_NOT_FOUND');
  });

  it('pages logs, and keeps a warning that chatter has long passed', async () => {
    const { ask, call } = await startGame();
    const { cursor } = (await ask('game_query.logs')).body;
    await call('chatters');
    const newest = await ask('game_query.logs');
    expect(newest.text.length).toBeLessThan(9000);
    expect(newest.body.logs.at(-1).text).toBe('line 1999');
    const seen = [];
    for (let page = { cursor, more: 1 }; page.more; seen.push(...page.logs)) {
      page = (await ask('game_query.logs', { cursor: page.cursor })).body;
    }
    expect(seen).toHaveLength(501);
    expect(seen[0]).toEqual({ level: 'warn', text: 'health is low {"left":1}' });
  });

  it('refuses a script that could only half run, before it reaches the game', async () => {
    const { ask } = await startGame();
    for (const [script, message] of [
      [{ inputs: [{ key: 'ArowLeft' }] }, /Did you mean "ArrowLeft"/],
      [{ inputs: [{ key: 'a', tap: 'A' }] }, /exactly one of/],
      [{ inputs: [{ drag: 'A' }] }, /drag and to/],
      [
        {
          inputs: [
            { tap: 'A', frames: 9 },
            { tap: 'B', frame: 3, button: 'right' },
          ],
        },
        /a finger has no button/,
      ],
      [{ inputs: Array(9).fill({ tap: 'A', frame: 0 }) }, /over 8 fingers/],
      [{ inputs: [{ pinch: 'A' }] }, /pinch and gap/],
      [{ inputs: [{ key: 'a', button: 'right' }] }, /button is for tap/],
      [{ inputs: [{ key: 'a', frame: 9 }], frames: 5 }, /starts at frame 9/],
      [{ expect: [{ watch: 'A:x' }] }, /needs equals/],
      [{ expect: [{ watch: 'A:x', above: 0, when: 'always' }] }, /give frames/],
      [{ until: { watch: 'A:x', equals: null } }, /"exists":false/],
    ]) {
      expect((await ask('game_control.play', script)).body.error.message).toMatch(message);
    }
  });

  it('sends an earlier runtime no input that it would take for another', async () => {
    const socket = await openSocket();
    const asked = [];
    socket.on('message', (data) => {
      const { id, input } = JSON.parse(data);
      asked.push(input.inputs[0].tap);
      socket.send(JSON.stringify({ type: 'answer', id, result: { frames: 2 } }));
    });
    socket.send(JSON.stringify({ type: 'hello', protocol: 1, gameId: 'old', name: 'Old' }));
    const { projectId } = await waitForGame(served.home, { timeoutMs: 60_000 });
    const send = async (input) =>
      (await served.call('game_control.input', { projectId, inputs: [input] })).body;
    for (const input of [
      { tap: 'A', button: 'right' },
      { pinch: 'A', gap: [1, 2] },
    ])
      expect((await send(input)).error).toMatchObject({
        code: 'NOT_SUPPORTED',
        next: expect.stringContaining('install_runtime'),
      });
    expect([await send({ tap: 'B', button: 'left' }), asked]).toEqual([{ frames: 2 }, ['B']]);
  });

  it('admits pages of this machine only, its LAN address included', async () => {
    const addresses = Object.values(networkInterfaces()).flat();
    const own = addresses
      .filter(({ family }) => family === 'IPv4')
      .map(({ address }) => `http://${address}:7456`);
    for (const origin of [...own, 'http://localhost:7456', 'http://[::1]:7456']) await openSocket(origin);
    const foreign = [
      'https://example.com',
      'http://localhost.example.com',
      'http://127.0.0.1.example.com',
      'http://203.0.113.7',
      'null',
    ];
    for (const origin of foreign) await expect(openSocket(origin)).rejects.toThrow(/403/);
  });

  it.each([
    JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'system_control' } }),
    JSON.stringify({ type: 'call', id: 1, name: 'system_control.status', input: {} }),
    JSON.stringify({ type: 'hello', protocol: 99, name: 'later' }),
    'not JSON',
  ])('turns away a game that sends %s', async (message) => {
    const socket = await openSocket();
    const received = [];
    socket.on('message', (data) => received.push(data)).send(message);
    expect([(await once(socket, 'close'))[0], received]).toEqual([1008, []]);
  });

  it('gets its game back, under the same id, after a restart', async () => {
    const { gameId, call } = await startGame();
    await call('add');
    const { pid } = await served.ok('system_control.status');
    await served.home.killManager();
    await expect.poll(served.home.managerPid, { timeout: 60_000 }).not.toBe(pid);
    expect(await waitForGame(served.home, { timeoutMs: 60_000 })).toMatchObject({ gameId });
    const agent = await connectAgent(served.url, ALONE);
    expect(await agent.ok('game_control.call', { tool: 'count' })).toEqual({ result: 1 });
    await agent.close();
  });
});

describe('a served project', () => {
  beforeAll(async () => {
    served = await serve(copyFixture());
  });
  afterAll(() => served.close());

  it('has its game listed under it, and obeys the game permission', async () => {
    expect((await served.call('game_query.logs')).body.error).toMatchObject({
      code: 'GAME_NOT_FOUND',
      next: expect.stringContaining('install_runtime'),
    });
    const { call, ask } = await startGame(served.projectId);
    expect((await served.ok('system_control.list_projects')).projects).toMatchObject([
      { mode: 'headless', games: 1 },
    ]);
    const allow = (game: boolean) => {
      mkdirSync(join(served.root, 'settings'), { recursive: true });
      const settings = { formatVersion: 1, projectId: served.projectId, permissions: { game } };
      writeFileSync(join(served.root, 'settings/cocos-mcp.json'), JSON.stringify(settings));
    };
    allow(false);
    expect((await call('add')).body.error.code).toBe('PERMISSION_DENIED');
    expect((await ask('game_query.logs')).body.error.code).toBe('PERMISSION_DENIED');
    allow(true);
    expect((await call('count')).body).toEqual({ result: 0 });
  });
});
