// Files as version 0.0.1-dev.0 stored them. They stay as they are here when a format changes.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makeHome, type TestHome } from '@test/home';
import { copyFixture, projectIdOf } from '@test/projects';
import { type Served, serve } from '@test/serve';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { WebSocket } from 'ws';
import { readPlaytest } from '../src/playtest/file';

const DRAFTS = 'temp/cocos-mcp/drafts';
const PERMISSIONS = ['read', 'scene', 'asset', 'script', 'delete', 'settings', 'build', 'game'];
const root = copyFixture();
const endedPid = spawnSync(process.execPath, ['-v']).pid;
let home: TestHome;
let served: Served;

const read = (file) => readFileSync(join(root, file), 'utf8');
const uuidOf = (file) => JSON.parse(read(`assets/${file}.meta`)).uuid;
const gemUuid = uuidOf('textures/gem.png');

function store(file, content, folder = root) {
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
  writeFileSync(join(folder, file), text);
}

/** What a Worker left that was killed after the first rename of a move. */
function halfMoved(from, to) {
  const renames = ['.meta', ''].map((ending) => [from, to].map((file) => `db://assets/${file}${ending}`));
  store(`${DRAFTS}/${endedPid}-${randomUUID()}/renames.json`, JSON.stringify(renames));
  renameSync(join(root, `assets/${from}.meta`), join(root, `assets/${to}.meta`));
}

beforeAll(async () => {
  home = await makeHome();
  const { folder, port, url } = home;
  store('config.json', { formatVersion: 1, desiredPort: port }, folder);
  store('manager.json', { formatVersion: 1, port, pid: endedPid, secret: '0'.repeat(64) }, folder);
  const permissions = Object.fromEntries(PERMISSIONS.map((name) => [name, name !== 'delete']));
  store('settings/cocos-mcp.json', { formatVersion: 1, projectId: projectIdOf(root), permissions });
  store(`temp/cocos-mcp/editors/${endedPid}`, '');
  store('.mcp.json', { mcpServers: { cocos: { type: 'http', url } } });
  store('.codex/config.toml', `[mcp_servers.cocos]\nurl = "${url}"\n`);
  store('.cursor/mcp.json', { mcpServers: { cocos: { url } } });
  store('.gemini/settings.json', { mcpServers: { cocos: { httpUrl: url } } });
  store('.vscode/mcp.json', { servers: { cocos: { type: 'http', url } } });
  halfMoved('textures/gem.png', 'gem.png');
  halfMoved('textures/coin.png', 'coin.png');
  store('assets/coin.png', 'theirs');
  served = await serve(root, { home });
});

afterAll(async () => {
  await served.close();
  await home.killManager();
});

it('serves the project on the stored port, with its id and permissions', async () => {
  expect([served.url, served.projectId]).toEqual([home.url, projectIdOf(root)]);
  expect((await served.ok('asset_edit.create', { asset: 'db://assets/new' })).status).toBe('applied');
  const { body } = await served.call('asset_edit.delete', { asset: 'db://assets/new', dryRun: true });
  expect(body.error.code).toBe('PERMISSION_DENIED');
});

it("finds that each client's entry still connects", async () => {
  const { findings } = JSON.parse((await home.run(['doctor', root, '--json'])).stdout);
  const clients = findings.filter(({ check }) => check === 'client');
  expect(clients.map(({ status }) => status)).toEqual(Array(5).fill('ok'));
});

it('finishes a move that was cut short, unless somebody has tidied up since', () => {
  expect(uuidOf('gem.png')).toBe(gemUuid);
  const places = ['gem.png', 'textures/gem.png', 'textures/coin.png'];
  expect(places.map((file) => existsSync(join(root, 'assets', file)))).toEqual([true, false, true]);
  expect(read('assets/coin.png')).toBe('theirs');
  expect(readdirSync(join(root, DRAFTS))).toEqual([]);
});

it('reads a playtest whole', async () => {
  const play = {
    scene: 'Level',
    restart: false,
    frames: 90,
    fps: 30,
    seed: 7,
    samples: 4,
    inputs: [
      { tap: 'Canvas/Play' },
      { tap: [640, 360], frame: 10 },
      { drag: 'Canvas/Player', to: [0, 0], frames: 20 },
      { key: 'ArrowLeft', frames: 30 },
      { text: 'Ada' },
      { call: 'give_coins', input: { count: 3 } },
    ],
    watch: ['Canvas/Player:position.x', 'get_player_info().lives'],
    until: { watch: 'Canvas:Level.score', above: 0 },
    expect: [
      { watch: 'Canvas/Player:position', equals: [300, 0, 0], within: 0.01 },
      { watch: 'Canvas:Level.score', below: 9, when: 'always' },
      { watch: 'Canvas/Player:active', exists: true, frame: 3 },
    ],
  };
  const own = { name: 'Walk', projectId: served.projectId };
  store('playtests/walk.json', { formatVersion: 1, description: 'Every field.', ...own, ...play });
  expect(await readPlaytest(join(root, 'playtests/walk.json'))).toMatchObject({ ...own, play, warnings: [] });
});

it('drives an installed runtime, and says what it is too old for', async () => {
  const socket = new WebSocket(`ws://127.0.0.1:${home.port}/game`);
  const send = (message) => socket.send(JSON.stringify(message));
  const hello = { type: 'hello', protocol: 1, gameId: 'a1b2c3', projectId: served.projectId, name: 'game' };
  socket.on('open', () => send(hello));
  socket.on('message', (frame) =>
    send({ type: 'answer', id: JSON.parse(String(frame)).id, result: { result: 5 } }),
  );
  await expect.poll(async () => (await served.ok('system_control.status')).games).toHaveLength(1);
  expect(await served.ok('game_control.call', { tool: 'get_score' })).toMatchObject({ result: 5 });
  const { error } = (await served.call('game_query.stats')).body;
  expect(error).toMatchObject({ code: 'NOT_SUPPORTED', next: expect.stringContaining('install_runtime') });
  socket.terminate();
});
