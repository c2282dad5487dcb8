import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '@test/agent';
import { agentOf, startCreator } from '@test/creator';
import { fileOf, revisionOf, textOf, write } from '@test/documents';
import { MENU } from '@test/editor-driver';
import { freePort, makeHome, type TestHome } from '@test/home';
import { copyFixture, projectIdOf, scratchFolder } from '@test/projects';
import { serve } from '@test/serve';
import { BUILT_EXTENSION, installExtension, type SimulatorOptions, startSimulator } from '@test/simulator';
import { transformSync } from 'esbuild';
import { afterEach, expect, it, vi } from 'vitest';
import { script, setString } from './specs';

const cleanups: (() => Promise<unknown>)[] = [];
afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

const eventually = <Result>(check: () => Result | Promise<Result>) =>
  vi.waitFor(check, { timeout: 40_000, interval: 20 });
const projectsOf = async (agent: Agent) => (await agent.ok('system_control.list_projects')).projects;

async function newHome(env?: Record<string, string>) {
  const home = await makeHome(env);
  cleanups.push(() => home.killManager());
  return home;
}

async function launch(home: TestHome, options: SimulatorOptions = {}, root = copyFixture({ newId: true })) {
  installExtension(root);
  const sim = await startSimulator(root, { scene: MENU, env: home.env, ...options });
  cleanups.push(() => sim.quit());
  return sim;
}

async function connect(home: Pick<TestHome, 'url'>, projectId?: string) {
  const agent = await agentOf(home, projectId);
  cleanups.push(() => agent.close());
  return agent;
}

function isRunning(pid: number | undefined) {
  try {
    return pid !== undefined && process.kill(pid, 0);
  } catch {
    return false;
  }
}

it('shares one Manager between three editors, replaces it, ends it and moves its port', async () => {
  const home = await newHome({ COCOS_MCP_IDLE_MS: '300' });
  const sims = await Promise.all([1, 2, 3].map(() => launch(home)));
  const agent = await connect(home);
  const allReady = async () =>
    expect(await projectsOf(agent)).toMatchObject([1, 2, 3].map(() => ({ mode: 'creator', state: 'ready' })));
  await eventually(allReady);
  const first = home.managerPid();
  expect(sims.map(({ pid }) => pid)).not.toContain(first);

  const killedAt = Date.now();
  await home.killManager();
  await eventually(async () => {
    expect(home.managerPid()).not.toBe(first);
    await allReady();
  });
  console.log(`Three editors were back ${Date.now() - killedAt} ms after their Manager was killed.`);

  const desiredPort = await freePort();
  await sims[0].request('cocos-mcp-server', 'panel-change', { desiredPort });
  expect(await agent.ok('system_control.status')).toMatchObject({ port: home.port, desiredPort });
  await Promise.all([sims[0].quit(), sims[1].kill()]);
  await eventually(async () => expect(await projectsOf(agent)).toHaveLength(1));
  await sims[2].quit();
  await eventually(() => expect(fetch(home.url)).rejects.toThrow());

  await launch(home);
  const moved = await connect({ url: `http://127.0.0.1:${desiredPort}/mcp` });
  expect((await moved.ok('system_control.wait_for_project')).project.state).toBe('ready');
});

it('runs the Manager inside the editor when no child can start', async () => {
  const home = await newHome();
  const sim = await launch(home, { execPath: join(scratchFolder(), 'missing') });
  const agent = await connect(home);
  await agent.ok('system_control.wait_for_project');
  expect((await agent.ok('system_control.status')).pid).toBe(sim.pid);
  await sim.reloadExtension({ unload: true });
  await eventually(() => agent.ok('system_control.wait_for_project'));
  await sim.quit();
  expect(isRunning(sim.pid)).toBe(false);
});

it('tells loading, ready and compiling apart', async () => {
  const home = await newHome();
  const root = copyFixture();
  const sim = await launch(home, { wait: false, startupMs: 2500 }, root);
  const agent = await connect(home, projectIdOf(root));
  const state = (wanted: string) =>
    eventually(async () => expect(await projectsOf(agent)).toMatchObject([{ state: wanted }]));
  await state('loading');
  await state('ready');
  await sim.configure({ compileMs: 1500 });
  writeFileSync(fileOf(root, 'db://assets/Slow.ts'), script('Slow'));
  await sim.request('asset-db', 'refresh-asset', 'db://assets/Slow.ts');
  await state('compiling');
  const ops = [{ op: 'add_component', node: 'Canvas', component: 'Slow' }];
  expect((await write(agent, 'scene_edit.batch', MENU, { ops })).body.status).toBe('applied');
  await state('ready');
});

it('shows why its thread crashed, and starts another', async () => {
  const [home, root] = [await newHome(), copyFixture()];
  installExtension(root);
  writeFileSync(join(root, 'extensions/cocos-mcp-server/dist/worker.cjs'), 'throw new Error("Half copied")');
  const sim = await startSimulator(root, { env: home.env });
  cleanups.push(() => sim.quit());
  const state = () => sim.request('cocos-mcp-server', 'panel-state');
  await eventually(async () =>
    expect(await state()).toEqual({ connection: 'stopped', reason: 'Half copied' }),
  );
  installExtension(root);
  await eventually(async () => expect(await state()).toMatchObject({ connection: 'ready' }));
});

it('outlives a Worker that runs out of memory', async () => {
  const [home, root] = [await newHome(), copyFixture()];
  installExtension(root);
  // A large allocation past a thread's limit ends the whole process. The small limit only makes it quick.
  const hog = 'const kept = []; for (;;) kept.push(new Array(2e7).fill(1.5));';
  writeFileSync(
    join(root, 'extensions/cocos-mcp-server/dist/worker.cjs'),
    `new (require('worker_threads').Worker)('${hog}', { eval: true, resourceLimits: { maxOldGenerationSizeMb: 32 } });`,
  );
  const sim = await startSimulator(root, { env: home.env });
  cleanups.push(() => sim.quit());
  const state = () => sim.request('cocos-mcp-server', 'panel-state');
  await eventually(async () =>
    expect(await state()).toEqual({
      connection: 'stopped',
      reason: expect.stringContaining('out of memory'),
    }),
  );
  installExtension(root);
  await eventually(async () => expect(await state()).toMatchObject({ connection: 'ready' }));
});

it('says that a Creator with Node 14 is too old, in code that Node 14 can read', async () => {
  const sim = await launch(await newHome(), { creatorVersion: '3.8.3', nodeVersion: '14.16.0' });
  const reason = expect.stringMatching(/3\.8\.3.*3\.8\.8/);
  expect(await sim.request('cocos-mcp-server', 'panel-state')).toEqual({ connection: 'refused', reason });
  await eventually(() => expect(sim.output()).toEqual(reason));
  const main = readFileSync(join(BUILT_EXTENSION, 'dist/main.js'), 'utf8');
  expect(transformSync(main, { target: 'node14.16' }).code).toBe(transformSync(main).code);
  expect(main).not.toContain('"node:');
});

it('refuses another Creator, and says why', async () => {
  const home = await newHome();
  const sim = await launch(home, { creatorVersion: '3.8.6' });
  const agent = await connect(home);
  const refused = { reason: expect.stringContaining('3.8.6') };
  await eventually(async () =>
    expect(await projectsOf(agent)).toMatchObject([{ state: 'refused', ...refused }]),
  );
  expect(await sim.request('cocos-mcp-server', 'panel-state')).toMatchObject({
    connection: 'refused',
    ...refused,
  });
});

it('takes over from a headless Worker and hands back, with the same revisions', async () => {
  const headless = await serve();
  cleanups.push(() => headless.close());
  const { root, home, projectId } = headless;
  const change = async (text: string, revision: string) =>
    (
      await headless.ok('scene_edit.batch', {
        document: MENU,
        expectedRevisions: { [MENU]: revision },
        ...setString('Canvas/Title', text),
      })
    ).revisions[MENU];
  const first = await change('Headless', await revisionOf(headless, MENU));

  const creator = await startCreator({ root, home, scene: MENU });
  cleanups.push(() => creator.close());
  expect(await projectsOf(headless)).toMatchObject([{ mode: 'creator', standby: 1 }]);
  const second = await change('In Creator', first);
  await creator.sim.quit();
  await headless.ok('system_control.wait_for_project', { projectId, mode: 'headless' });
  await change('Back', second);
  expect(textOf(root, MENU)).toContain('Back');
});

it('runs from a copy of its folder, with all that it loads late', async () => {
  const node = process.env.COCOS_MCP_CREATOR_NODE;
  if (!node) console.warn("Not run on Creator's Node 20.15: COCOS_MCP_CREATOR_NODE is not set.");
  const copy = join(scratchFolder(), 'copy');
  cpSync(BUILT_EXTENSION, copy, { recursive: true });
  const [home, root] = [await newHome(), copyFixture()];
  installExtension(root, copy);
  const sim = await startSimulator(root, { scene: MENU, env: home.env, node });
  cleanups.push(() => sim.quit());
  const agent = await connect(home, projectIdOf(root));
  await agent.ok('system_control.wait_for_project');
  expect(
    (await write(agent, 'scene_edit.batch', MENU, setString('Canvas/Title', 'Copied'))).body.status,
  ).toBe('applied');
  expect((await agent.call('scene_query.picture', { document: MENU })).image?.mimeType).toBe('image/png');
  expect((await agent.call('project_query.diagnostics')).isError).toBe(false);
  expect((await agent.ok('project_edit.install_runtime')).status).toBe('applied');
});
