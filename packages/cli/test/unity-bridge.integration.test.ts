import { once } from 'node:events';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CLI, freePort, makeHome } from '@test/home';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { type WebSocket, WebSocketServer } from 'ws';

const client = new Client({ name: 'cocos-mcp-tests', version: '1.0.0' });
const received: string[] = [];
let port: number;
let game: WebSocketServer;
let position = { x: 0, y: 0, z: 0 };
/** Takes the place of the next reply. */
let instead: ((socket: WebSocket) => void) | undefined;
let mostAtOnce = 0;

/** SimpleMCP, as its wire format is described. It answers on a later frame. */
async function startGame() {
  let unanswered = 0;
  game = new WebSocketServer({ host: '127.0.0.1', port });
  game.on('connection', (socket) =>
    socket.on('message', (data) => {
      received.push(String(data));
      const special = instead;
      instead = undefined;
      if (special) return special(socket);
      const { method, ...target } = JSON.parse(String(data));
      if (method === 'move_player') position = target;
      const info = { name: 'Player', position, rotation: { x: 0, y: 0, z: 0 }, scale: { x: 1, y: 1, z: 1 } };
      const reply = {
        success: true,
        ...({ ping: { message: 'pong' }, get_player_info: info }[method] ?? position),
      };
      mostAtOnce = Math.max(mostAtOnce, ++unanswered);
      setTimeout(() => {
        unanswered--;
        socket.send(JSON.stringify(reply));
      }, 16);
    }),
  );
  await once(game, 'listening');
}

async function stopGame() {
  for (const socket of game.clients) socket.terminate();
  await new Promise((closed) => game.close(closed));
}

async function call(name: string, args = {}) {
  const { content, isError } = await client.callTool({ name, arguments: args });
  const body = JSON.parse(content[0].text);
  expect(isError === true).toBe('error' in body);
  return body;
}

beforeAll(async () => {
  port = await freePort();
  const { env } = await makeHome({ UNITY_HOST: '127.0.0.1', UNITY_PORT: String(port) });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'bridge'], env }));
});
afterAll(async () => {
  await client.close();
  await stopGame();
});

it('lists its tools before the game starts, and finds the game when it does', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    'get_player_position',
    'move_player',
    'get_player_info',
    'ping',
  ]);
  expect(tools[1].inputSchema).toMatchObject({
    properties: { z: { type: 'number' } },
    required: ['x', 'y', 'z'],
  });
  expect((await call('ping')).error).toMatchObject({
    code: 'GAME_NOT_FOUND',
    message: expect.stringContaining(`:${port}`),
  });
  await startGame();
  expect(await call('ping')).toEqual({ success: true, message: 'pong' });
});

it('speaks the wire format, one request at a time', async () => {
  received.length = 0;
  const moved = { success: true, x: 1, y: 2.5, z: -3 };
  const calls = [
    call('move_player', { x: 1, y: '2.5', z: -3 }),
    call('get_player_position'),
    call('get_player_info'),
    call('ping'),
  ];
  expect(await Promise.all(calls)).toMatchObject([
    moved,
    moved,
    { name: 'Player', scale: { x: 1 } },
    { message: 'pong' },
  ]);
  expect(received).toEqual([
    '{"method":"move_player","x":1,"y":2.5,"z":-3}',
    '{"method":"get_position"}',
    '{"method":"get_player_info"}',
    '{"method":"ping"}',
  ]);
  expect(mostAtOnce).toBe(1);
});

it('sends nothing for bad arguments', async () => {
  received.length = 0;
  expect((await call('move_player', { x: 1, y: 2 })).error.message).toBe('move_player: z is missing.');
  for (const z of ['far', '', null, true])
    expect((await call('move_player', { x: 1, y: 2, z })).error.code).toBe('INVALID_ARGUMENT');
  expect((await call('get_position')).error.code).toBe('INVALID_ARGUMENT');
  expect(received).toEqual([]);
});

it("passes on the game's failure, and survives a reply that is not JSON", async () => {
  instead = (socket) => socket.send('{"error":"Player not found"}');
  expect((await call('get_player_position')).error).toEqual({
    code: 'GAME_ERROR',
    message: 'Player not found',
  });
  instead = (socket) => socket.send('{"x":1,5}');
  expect((await call('get_player_position')).error.message).toMatch(/not a JSON object/);
  expect((await call('ping')).message).toBe('pong');
});

it('never takes a late reply for that of the next request', async () => {
  instead = (slow) => {
    instead = (socket) => {
      slow.send('{"success":true,"x":99,"y":99,"z":99}', () =>
        socket.send('{"success":true,"message":"pong"}'),
      );
    };
  };
  const [late, next] = await Promise.all([call('get_player_position'), call('ping')]);
  expect([late.error.code, next]).toEqual(['TIMEOUT', { success: true, message: 'pong' }]);
});

it('reports a game that quits mid-call, does not send the call again, and finds it after a restart', async () => {
  const stopped = new Promise((resolve) => {
    instead = () => resolve(stopGame());
  });
  expect((await call('move_player', { x: 7, y: 7, z: 7 })).error.code).toBe('GAME_LOST');
  await stopped;
  await startGame();
  expect(await call('get_player_position')).toMatchObject({ x: 1 });
});

it('answers calls that were piped in, and exits when its input ends', async () => {
  const home = await makeHome({ UNITY_HOST: '127.0.0.1', UNITY_PORT: String(port) });
  const input = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'ping' } })}\n`;
  expect(await home.run(['bridge'], { input })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('pong'),
  });
});
