import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { contractDigest, folderId, GAME_PATH, GAME_PROTOCOL } from '@cocos-mcp/contract';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { WebSocket } from 'ws';
import { damaged, damagedText } from './damage';
import { ACTIONS, exampleOf } from './examples';
import { differing, type Files, stampsOf } from './files';
import { eventually, Rig } from './rig';
import { type Dice, dice, PATIENCE, sized, tell } from './size';
import { Flaws, flawOf } from './verdicts';
import { MENU } from './writes';

const FRAMES = sized(300, 10_000);
let rig: Rig;
let before: Files;

beforeAll(async () => {
  rig = await Rig.start();
  before = stampsOf(rig.root);
}, PATIENCE);
afterAll(() => rig.close());

function damagedFrame(random: Dice, frame: object): string | Buffer {
  if (random.below(4) > 0) return JSON.stringify(damaged(random, frame));
  return Buffer.from(damagedText(random, JSON.stringify(frame)), 'latin1');
}

/**
 * Plays a peer of the Manager. Each round damages either its greeting or its answer to a client's call, and sends
 * the sound frame afterwards, so that no call has to time out.
 */
async function play({ path, headers = {}, greeting, answerTo, call, flawIn }) {
  const [random, flaws] = [dice(), new Flaws()];
  const listed = async () => (await rig.agent.ok('system_control.list_projects')).projects;
  let socket: WebSocket | undefined;
  /** A pong shows that the Manager has taken in the frames before it. */
  const takenIn = async () => {
    socket.ping();
    await new Promise((resolve) =>
      socket
        .removeAllListeners('pong')
        .removeAllListeners('close')
        .once('pong', resolve)
        .once('close', resolve),
    );
    return socket.readyState === WebSocket.OPEN;
  };
  for (let round = 0; round < FRAMES; round++) {
    if (socket?.readyState !== WebSocket.OPEN) {
      socket = new WebSocket(`ws://127.0.0.1:${rig.home.port}${path}`, { headers });
      await once(socket, 'open');
      socket.send(JSON.stringify(greeting));
    }
    if (round % 4 === 0) {
      socket.send(damagedFrame(random, greeting));
      await takenIn();
      await listed();
      expect((await fetch(`http://127.0.0.1:${rig.home.port}/view`)).status).toBe(200);
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(greeting));
      continue;
    }
    if (!(await takenIn())) continue;
    let sent: unknown;
    const peer = socket.removeAllListeners('message').on('message', (data) => {
      const asked = JSON.parse(String(data));
      if (asked.id === undefined) return;
      sent = damagedFrame(random, answerTo(asked, random));
      peer.send(sent);
      peer.send(JSON.stringify(answerTo(asked, random)));
    });
    const flaw = await call(random).then(flawIn, (error) => `the client fails: ${error.message}`);
    flaws.note(flaw, String(sent));
    await takenIn();
  }
  socket.close();
  await eventually(async () => expect(await listed()).toHaveLength(1));
  expect(flaws.list()).toEqual([]);
  await rig.agent.ok('scene_query.tree', { document: MENU });
  expect(differing(before, stampsOf(rig.root))).toEqual([]);
  tell(`frames on ${path}`, { frames: FRAMES, ...(await rig.expectHealthy()) });
}

it('outlives damaged frames of a Worker, and gives its clients well-formed results', {
  timeout: PATIENCE,
}, () => {
  const { secret } = JSON.parse(readFileSync(join(rig.home.folder, 'manager.json'), 'utf8'));
  const report = { projectId: 'p', name: 'P', path: '/p', mode: 'headless', state: 'ready', holding: false };
  const reply = { text: '{}', isError: true, image: { data: 'AAAA', mimeType: 'image/png' } };
  return play({
    path: '/worker',
    headers: { authorization: `Bearer ${secret}` },
    greeting: {
      type: 'report',
      digest: contractDigest(),
      report: { ...report, reason: '', copies: [], preview: { port: 1, since: 0 } },
    },
    answerTo: ({ id }) => ({ type: 'reply', id, reply }),
    call: () =>
      rig.agent.call('scene_query.tree', { projectId: folderId({ uuid: 'p', path: '/p' }), document: MENU }),
    // A Worker's text is passed on unread.
    flawIn: () => undefined,
  });
});

it('outlives damaged frames of a game, and blames the game for them', { timeout: PATIENCE }, () => {
  const collider = {
    name: 'BoxCollider2D',
    enabled: true,
    sensor: false,
    group: 1,
    mask: 1,
    size: [1, 1],
    listens: [],
  };
  const body = {
    path: 'A',
    active: true,
    type: 'dynamic',
    enabled: true,
    velocity: [0, 0],
    colliders: [collider],
  };
  const physics = { is2d: true, backend: 'box2d', running: true, stepSeconds: 0.02, groups: { DEFAULT: 1 } };
  const played = { frames: 2, trace: { x: [[0, 1]] } };
  const results = {
    'game_query.explain_collision': {
      physics: { ...physics, bodies: [body, body] },
      jointed: false,
      bare: [],
      modules: { '2D': true, '3D': false },
    },
    'game_control.play': played,
    'game_control.input': played,
  };
  const error = {
    code: 'NODE_NOT_FOUND',
    message: 'No.',
    next: 'tree',
    unknown: { name: 'a', known: ['b'] },
  };
  const actions = ACTIONS.filter(({ scope }) => scope === 'game');
  return play({
    path: GAME_PATH,
    greeting: {
      type: 'hello',
      protocol: GAME_PROTOCOL,
      gameId: 'g',
      projectId: 'g',
      name: 'G',
      url: 'http://localhost:1/',
      loadedAt: 1,
      scene: 's',
    },
    answerTo: ({ id, name }, { pick }) => ({
      type: 'answer',
      id,
      result: results[name] ?? { status: 'applied' },
      ...pick([{}, { error }, { image: 'AAAA' }]),
    }),
    call: ({ pick }) => {
      const action = pick(actions);
      return rig.agent.call(action.name, { ...exampleOf(action), projectId: 'g' });
    },
    flawIn: (answer) => flawOf({ ...answer, body: { error: answer.body?.error ?? { code: 'GAME_ERROR' } } }),
  });
});
