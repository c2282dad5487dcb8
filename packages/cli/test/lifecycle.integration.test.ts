import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { ensureManager } from '@cocos-mcp/manager/client';
import { freePort, makeHome } from '@test/home';
import { copyFixture, REPO, scratchFolder } from '@test/projects';
import { serve } from '@test/serve';
import { afterEach, expect, it, vi } from 'vitest';

const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 50 });
const MENU = { document: 'db://assets/scenes/Menu.scene' };
const cleanups = [];

afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

async function newHome(env = {}) {
  const home = await makeHome(env);
  cleanups.push(home.killManager);
  return home;
}

async function start(home, root = copyFixture({ newId: true })) {
  const served = await serve(root, { home });
  cleanups.push(served.close);
  return served;
}

const answers = (url) =>
  fetch(url).then(
    () => true,
    () => false,
  );

it('starts one Manager for many, replaces it when it dies, and ends it after the last', async () => {
  const home = await newHome({ COCOS_MCP_IDLE_MS: '1500' });
  const all = await Promise.all([start(home), start(home), start(home)]);
  const [first] = all;
  const before = await first.ok('system_control.status');
  expect(before.projects).toHaveLength(3);

  await home.killManager();
  await eventually(async () => {
    const { pid, projects } = await first.ok('system_control.status');
    expect([pid === before.pid, projects.length]).toEqual([false, 3]);
  });
  expect(await first.ok('scene_query.tree', MENU)).toContain('Title');

  await Promise.all(all.slice(0, 2).map((served) => served.close()));
  await eventually(async () =>
    expect((await all[2].ok('system_control.list_projects')).projects).toHaveLength(1),
  );
  await all[2].close();
  await eventually(async () => expect(await answers(home.url)).toBe(false));
});

it('keeps its port while it runs, and the next Manager takes the desired one', async () => {
  const home = await newHome();
  const first = await start(home);
  const next = await freePort();
  expect(JSON.parse((await home.run(['port', String(next), '--json'])).stdout)).toEqual({
    desiredPort: next,
    activePort: home.port,
  });
  const second = await start(home);
  expect(second.url).toBe(home.url);
  expect(await second.ok('system_control.status')).toMatchObject({ port: home.port, desiredPort: next });
  await Promise.all([first.close(), second.close()]);
  expect((await start(home)).url).toBe(`http://127.0.0.1:${next}/mcp`);
});

it('says so when another program holds the port', async () => {
  const home = await newHome();
  const squatter = createServer((_request, response) => response.end('hello')).listen(home.port, '127.0.0.1');
  cleanups.push(() => squatter.close());
  await once(squatter, 'listening');
  const message = `Port ${home.port} is in use by another program`;
  expect(await home.run(['serve', copyFixture()])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
  expect(await home.run(['doctor'])).toMatchObject({ code: 1, stdout: expect.stringContaining(message) });
});

it('runs the Manager in-process when it cannot have a process of its own', async () => {
  const home = await newHome();
  vi.stubEnv('COCOS_MCP_IDLE_MS', '100');
  const { execPath } = process;
  process.execPath = join(scratchFolder(), 'no such program');
  try {
    const bundle = join(REPO, 'packages/cli/dist/cocos-mcp-server/dist/cocos-mcp-manager.cjs');
    expect(await ensureManager({ bundle, home: home.folder })).toMatchObject({
      pid: process.pid,
      url: home.url,
    });
  } finally {
    process.execPath = execPath;
    vi.unstubAllEnvs();
  }
  await eventually(async () => expect(await answers(home.url)).toBe(false));
});
