// Every checkout of a project has the same connect.ts, so its uuid does not say which of them a game comes from.
import { spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { waitForGame } from '@cocos-mcp/manager/client';
import { addWorktree, makeRepository, stdioAgent } from '@test/checkouts';
import { startCreator } from '@test/creator';
import { makeHome } from '@test/home';
import { copyFixture, FIXTURE, projectIdOf } from '@test/projects';
import { serve } from '@test/serve';
import { afterEach, expect, it } from 'vitest';

const GAME = fileURLToPath(new URL('node-game.mjs', import.meta.url));
const UUID = projectIdOf(FIXTURE);
const BUILD = 'http://localhost:8080/';
const cleanups = [];

afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

async function closing(opening) {
  const opened = await opening;
  cleanups.push(opened.close);
  return opened;
}

const gamesOf = async (agent) => (await agent.ok('system_control.status')).games;
const add = async (agent, args = {}) =>
  (await agent.call('game_control.call', { tool: 'add', ...args })).body;

async function openGame(agent, url) {
  const except = (await gamesOf(agent)).map(({ gameId }) => gameId);
  const child = spawn(process.execPath, [GAME, String(agent.home.port), UUID, url], { stdio: 'ignore' });
  cleanups.push(() => child.kill());
  return waitForGame(agent.home, { timeoutMs: 60_000, except });
}

it('gives a build to the folder that its address names, and any other only to a call that names it', async () => {
  const main = makeRepository();
  const linked = addWorktree(main);
  // The worktree is not even served yet.
  const served = await closing(serve(main));
  const unknown = await openGame(served, BUILD);
  expect(unknown).toMatchObject({ projectId: UUID, unassigned: true });
  const own = await closing(stdioAgent(served.home, linked));
  const [{ projectId }] = (await own.ok('system_control.list_projects')).projects;
  expect((await add(served)).error.code).toBe('AMBIGUOUS_GAME');
  expect((await add(own)).error.next).toContain(`?cocosMcpProject=${projectId}`);

  const named = await openGame(served, `${BUILD}?${new URLSearchParams({ cocosMcpProject: projectId })}`);
  expect(named).toMatchObject({ projectId, path: linked });
  expect([await add(own), await add(own), await add(served, { gameId: unknown.gameId })]).toEqual([
    { result: 1 },
    { result: 2 },
    { result: 1 },
  ]);
  expect((await add(served, { gameId: named.gameId })).error.code).toBe('GAME_NOT_FOUND');
  const { projects } = await served.ok('system_control.list_projects');
  expect(projects.map(({ games }) => games)).toEqual([undefined, 1]);

  writeFileSync(join(main, 'settings/cocos-mcp.json'), '{"permissions":{"game":false}}');
  expect((await add(served, { gameId: unknown.gameId })).error.code).toBe('PERMISSION_DENIED');
});

it('takes a game back from a folder once a copy shows that it may not be its own', async () => {
  const served = await closing(serve());
  expect(await openGame(served, BUILD)).toMatchObject({ projectId: UUID, path: served.root });
  const copy = await closing(serve(copyFixture(), { home: served.home }));
  expect((await add(copy)).error.code).toBe('AMBIGUOUS_GAME');
  expect(await gamesOf(copy)).toMatchObject([{ unassigned: true }]);
});

it("runs a playtest in its own checkout's game, and in no other", async () => {
  const main = makeRepository();
  const linked = addWorktree(main);
  const served = await closing(serve([main, linked]));
  const playtest = async (root, fields) => {
    const file = join(root, 'playtests/count.json');
    mkdirSync(join(root, 'playtests'), { recursive: true });
    writeFileSync(file, JSON.stringify({ ...fields, expect: [{ watch: 'count()', equals: 0 }] }));
    return (await served.home.run(['playtest', file, '--wait', '0'])).stderr;
  };
  await openGame(served, `${BUILD}?cocosMcpProject=${served.projectIds[1]}`);
  for (const fields of [{}, { projectId: UUID }]) {
    expect(await playtest(main, fields)).toContain('No game of the project');
    // The game itself answers: it has no engine to play on.
    expect(await playtest(linked, fields)).toMatch(/did not run.*engine/);
  }
  await openGame(served, BUILD);
  expect(await playtest(main, {})).toMatch(/nothing tells which.*--game/);
});

it('knows a preview by the Creator that serves it, whoever opened the page', async () => {
  const home = await makeHome();
  cleanups.push(home.killManager);
  const main = makeRepository();
  const [first, second] = [
    await closing(startCreator({ root: main, home })),
    await closing(startCreator({ root: addWorktree(main), home })),
  ];
  expect([first.projectId, second.projectId]).toEqual([UUID, expect.stringContaining(`${UUID}~`)]);
  const panel = await second.sim.request('cocos-mcp-server', 'panel-state');
  expect(panel.project.projectId).toBe(second.projectId);

  const { url } = await second.ok('build_control.preview');
  // An address that was copied from another folder's game does not change who serves the page.
  const game = await openGame(second, `${url}&cocosMcpProject=${UUID}~00000000`);
  expect(game).toMatchObject({ projectId: second.projectId, path: second.root });
  expect(await add(second)).toEqual({ result: 1 });
  expect((await add(first)).error.code).toBe('GAME_NOT_FOUND');

  await home.killManager();
  await expect
    .poll(() => gamesOf(first).catch(() => []), { timeout: 60_000 })
    .toMatchObject([{ path: second.root }]);
  await second.close();
  expect(await gamesOf(first)).toMatchObject([{ projectId: second.projectId }]);
  expect((await add(first)).error.code).toBe('GAME_NOT_FOUND');
});
