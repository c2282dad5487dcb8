import { once } from 'node:events';
import { statSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { contractDigest } from '@cocos-mcp/contract';
import { type Agent, connectAgent } from '@test/agent';
import { scratchFolder } from '@test/projects';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { WebSocket } from 'ws';
import { type Manager, startManager } from '../src';
import { findManager } from '../src/client';
import { writeManagerRecord } from '../src/client/state';

const home = scratchFolder();
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });
const PING = { jsonrpc: '2.0', id: 1, method: 'ping' };
const UPGRADE = {
  connection: 'Upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': 'AAAAAAAAAAAAAAAAAAAAAA==',
};
let manager: Manager;
let agent: Agent;
let authorization = '';

beforeAll(async () => {
  manager = await startManager({ home, port: 0, idleMilliseconds: 600_000, replyMilliseconds: 2000 });
  agent = await connectAgent(manager.address.url);
  authorization = `Bearer ${manager.address.secret}`;
});

afterAll(async () => {
  await agent.close();
  await manager.close();
});

function send(method, path, headers = {}, body = undefined) {
  return new Promise((resolve, reject) => {
    const type = body === undefined ? {} : { 'content-type': 'application/json' };
    const options = { host: '127.0.0.1', port: manager.address.port, agent: false, method, path };
    request({ ...options, headers: { ...type, ...headers } }, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
    )
      .on('upgrade', (_response, socket) => {
        socket.destroy();
        resolve({ status: 101 });
      })
      .on('error', reject)
      .end(typeof body === 'object' ? JSON.stringify(body) : body);
  });
}

async function connectWorker(report = {}, digest = contractDigest()) {
  const socket = new WebSocket(`ws://127.0.0.1:${manager.address.port}/worker`, {
    headers: { authorization },
  });
  await once(socket, 'open');
  const identity = {
    projectId: 'p',
    name: 'P',
    path: '/p',
    mode: 'headless',
    state: 'ready',
    holding: false,
  };
  socket.send(JSON.stringify({ type: 'report', digest, report: { ...identity, ...report } }));
  const [role] = await once(socket, 'message');
  return { socket, role: JSON.parse(role) };
}

describe('guards', () => {
  const paths = [
    '/',
    '/view',
    '/check',
    '/play',
    '/status',
    '/greeting',
    '/mcp',
    '/worker',
    '/game',
    '/lease',
    '/retire',
    '/nowhere',
  ];

  it.each([
    { host: 'example.invalid' },
    { host: '127.0.0.1.example.invalid' },
    { host: 'localhost@example.invalid' },
    { origin: 'http://example.invalid' },
    { origin: 'http://localhost.example.invalid' },
    { origin: 'null' },
  ])('refuse %j on every route, method and upgrade', async (foreign) => {
    for (const path of paths) {
      const headers = { authorization, ...foreign };
      const answers = await Promise.all([
        send('GET', path, headers),
        send('OPTIONS', path, headers),
        send('POST', path, headers, PING),
        send('GET', path, { ...headers, ...UPGRADE }),
      ]);
      expect([path, ...answers.map(({ status }) => status)]).toEqual([path, 403, 403, 403, 403]);
      expect(answers.flatMap((answer) => Object.keys(answer.headers)).join()).not.toContain('access-control');
    }
  });

  it('take its own origin, but no other local page', async () => {
    expect(
      (await send('POST', '/mcp', { origin: `http://localhost:${manager.address.port}` }, PING)).status,
    ).toBe(200);
    expect((await send('POST', '/mcp', { origin: 'http://localhost:7456' }, PING)).status).toBe(403);
    expect((await send('POST', '/mcp', { 'content-type': 'text/plain' }, PING)).status).toBe(415);
  });

  it('let only a program with the secret be a Worker', async () => {
    const origin = `http://127.0.0.1:${manager.address.port}`;
    expect((await send('GET', '/worker', UPGRADE)).status).toBe(401);
    expect((await send('GET', '/worker', { ...UPGRADE, authorization: 'Bearer guess' })).status).toBe(401);
    expect((await send('GET', '/worker', { ...UPGRADE, authorization, origin })).status).toBe(403);
    expect((await send('GET', '/worker', { ...UPGRADE, authorization })).status).toBe(101);
    expect((await send('POST', '/lease', {}, { id: 'a', milliseconds: 1 })).status).toBe(401);
    expect((await send('POST', '/retire', {}, {})).status).toBe(401);
  });

  it('keep the secret private, and away from a server that cannot prove it', async () => {
    if (process.platform !== 'win32') expect(statSync(join(home, 'manager.json')).mode & 0o077).toBe(0);
    expect((await send('GET', '/status')).body).not.toContain(manager.address.secret);
    const otherHome = scratchFolder();
    writeManagerRecord(otherHome, { ...manager.address, secret: 'of an earlier Manager' });
    expect(await findManager(otherHome)).toBeUndefined();
    expect(await findManager(home)).toEqual(manager.address);
  });
});

describe('the endpoint', () => {
  it('needs no session, and lets a client of a newer revision fall back', async () => {
    expect((await send('GET', '/mcp')).status).toBe(405);
    expect((await send('POST', '/mcp', {}, PING)).headers).not.toHaveProperty('mcp-session-id');
    expect((await send('POST', '/mcp', { 'mcp-protocol-version': '2026-07-28' }, PING)).status).toBe(400);
    expect(
      (await send('POST', '/mcp', {}, { jsonrpc: '2.0', method: 'notifications/initialized' })).status,
    ).toBe(202);
  });

  it('gives each client its own answer when their ids collide', async () => {
    const call = (args) => ({
      ...PING,
      method: 'tools/call',
      params: { name: 'system_control', arguments: args },
    });
    const [slow, quick, batch] = await Promise.all([
      send('POST', '/mcp', {}, call({ action: 'wait_for_project', projectId: 'none', timeoutMs: 100 })),
      send('POST', '/mcp', {}, call({ action: 'describe', name: 'scene_edit.apply' })),
      send('POST', '/mcp', {}, [PING, { ...PING, id: 'b' }]),
    ]);
    expect(slow.body).toContain('TIMEOUT');
    expect(JSON.parse(JSON.parse(quick.body).result.content[0].text)).toMatchObject({ permission: 'scene' });
    expect(JSON.parse(batch.body).map(({ id }) => id)).toEqual([1, 'b']);
  });

  it("lets no client cancel another's request of the same id", async () => {
    const wait = { action: 'wait_for_project', projectId: 'late' };
    const call = { ...PING, method: 'tools/call', params: { name: 'system_control', arguments: wait } };
    const waiting = send('POST', '/mcp', {}, call);
    const cancel = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: PING.id } };
    expect((await send('POST', '/mcp', {}, cancel)).status).toBe(202);
    const { socket } = await connectWorker({ projectId: 'late' });
    expect((await waiting).body).toContain('ready');
    socket.close();
    await once(socket, 'close');
  });

  it('ends a request that its own client cancels, even with a session from an earlier Manager', async () => {
    const wait = { action: 'wait_for_project', projectId: 'never' };
    const call = { ...PING, method: 'tools/call', params: { name: 'system_control', arguments: wait } };
    const cancel = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: PING.id } };
    const [own, other] = ['earlier', 'other'].map((session) => ({ 'mcp-session-id': session }));
    const answers = new Map();
    const waits = [own, other].map(async (headers) =>
      answers.set(headers, await send('POST', '/mcp', headers, call)),
    );
    await eventually(async () => {
      await send('POST', '/mcp', own, cancel);
      expect(answers.has(own)).toBe(true);
    });
    const { socket } = await connectWorker({ projectId: 'never' });
    await Promise.all(waits);
    expect(answers.get(own)).toMatchObject({ status: 202, body: '' });
    expect(answers.get(other).body).toContain('ready');
    socket.close();
    await once(socket, 'close');
  });

  it('names the limit of a request before reading it', async () => {
    const { status, body } = await send('POST', '/mcp', { 'content-length': String(33 * 2 ** 20) }, '{');
    expect([status, body]).toEqual([413, expect.stringContaining('32 MiB')]);
  });

  it('gives agents instructions that clients do not cut, and three prompts', async () => {
    expect(Buffer.byteLength(agent.client.getInstructions())).toBeLessThan(2000);
    const { prompts } = await agent.client.listPrompts();
    expect(prompts.map(({ name }) => name)).toEqual(['build_ui', 'repair_project', 'playtest']);
    const { messages } = await agent.client.getPrompt({
      name: 'build_ui',
      arguments: { goal: 'a pause menu' },
    });
    expect(messages[0].content.text).toContain('a pause menu');
  });

  it('answers every damaged request', async () => {
    const method = fc.constantFrom('tools/call', 'initialize', 'prompts/get', 'ping', 'constructor');
    const params = fc.oneof(
      fc.jsonValue(),
      fc.dictionary(fc.constantFrom('name', 'arguments', '_meta', 'task'), fc.jsonValue()),
    );
    const message = fc.record({
      jsonrpc: fc.constant('2.0'),
      id: fc.oneof(fc.nat(), fc.jsonValue()),
      method,
      params,
    });
    const bodies = fc.oneof(fc.string(), fc.json(), message, message, fc.array(message, { maxLength: 3 }));
    await fc.assert(
      fc.asyncProperty(bodies, async (body) =>
        [200, 202, 400].includes((await send('POST', '/mcp', {}, body)).status),
      ),
      { seed: 3, numRuns: 500 },
    );
  });
});

describe('Workers', () => {
  const projects = async () => (await agent.ok('system_control.list_projects')).projects;

  it('are refused with another contract, and listed with the reason', async () => {
    const { socket, role } = await connectWorker({ projectId: 'old' }, 'abc');
    expect(role).toMatchObject({ role: 'refused', reason: expect.stringContaining('contract abc') });
    expect(await projects()).toMatchObject([{ projectId: 'old', state: 'refused', reason: role.reason }]);
    socket.close();
    await eventually(async () => expect(await projects()).toEqual([]));
  });

  it('leave a write unknown when they die, and it is never replayed', async () => {
    const first = await connectWorker();
    const second = await connectWorker();
    const received = [];
    second.socket.on('message', (data) => received.push(JSON.parse(data).type));
    first.socket.once('message', () => first.socket.terminate());
    const ops = [{ op: 'delete', node: 'A' }];
    const { body, isError } = await agent.call('scene_edit.batch', { projectId: 'p', document: 'd', ops });
    expect({ isError, ...body }).toMatchObject({
      isError: true,
      status: 'unknown',
      error: { code: 'WORKER_LOST' },
    });
    second.socket.close();
    await once(second.socket, 'close');
    expect(received).toEqual(['role']);
  });

  it('are blocked while too busy to answer a write, and further calls are refused at once', async () => {
    const { socket } = await connectWorker();
    const target = { projectId: 'p', document: 'd' };
    const { body } = await agent.call('scene_edit.batch', { ...target, ops: [{ op: 'delete', node: 'A' }] });
    expect(body).toMatchObject({ status: 'unknown', error: { code: 'TIMEOUT' } });
    expect(await projects()).toMatchObject([{ state: 'blocked', reason: expect.stringContaining(body.job) }]);
    expect((await agent.call('scene_query.tree', target)).body.error.code).toBe('PROJECT_NOT_READY');
    socket.send(JSON.stringify({ type: 'reply', id: body.job, reply: { text: '{}' } }));
    await agent.ok('system_control.wait_for_project');
    socket.close();
    await once(socket, 'close');
  });

  it('grant a game action by a message of its own, and by no reply', async () => {
    const { socket } = await connectWorker();
    const codeAfter = async (answer) => {
      socket.once('message', (data) => socket.send(JSON.stringify({ id: JSON.parse(data).id, ...answer })));
      return (await agent.call('game_query.logs', { projectId: 'p' })).body.error.code;
    };
    expect(await codeAfter({ type: 'granted' })).toBe('GAME_NOT_FOUND');
    expect(await codeAfter({ type: 'reply', reply: { text: '{}' } })).toBe('TIMEOUT');
    socket.close();
    await once(socket, 'close');
  });

  it('cannot break the Manager with damaged frames', async () => {
    const field = fc.constantFrom('id', 'report', 'reply', 'digest', 'message', '__proto__');
    const frame = fc.tuple(
      fc.constantFrom('report', 'reply', 'progress'),
      fc.dictionary(field, fc.jsonValue()),
    );
    const frames = fc.oneof(
      fc.string(),
      fc.json(),
      frame.map(([type, rest]) => JSON.stringify({ type, ...rest })),
    );
    for (const damaged of fc.sample(frames, { seed: 5, numRuns: 150 })) {
      const { socket } = await connectWorker();
      socket.send(damaged);
      socket.close();
      await once(socket, 'close');
    }
    await eventually(async () => expect(await projects()).toEqual([]));
  });
});
