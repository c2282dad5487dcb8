// An id never comes to mean another folder.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { addWorktree, git, makeRepository, stdioAgent } from '@test/checkouts';
import { agentOf } from '@test/creator';
import { makeHome } from '@test/home';
import { copyFixture, editPackage, FIXTURE, projectIdOf, scratchFolder } from '@test/projects';
import { serve } from '@test/serve';
import { afterEach, describe, expect, it, vi } from 'vitest';

const UUID = projectIdOf(FIXTURE);
const idOf = (path) => `${UUID}~${createHash('sha256').update(path).digest('hex').slice(0, 8)}`;
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });
const cleanups = [];

afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

async function newHome(env = {}) {
  const home = await makeHome(env);
  cleanups.push(home.killManager);
  return home;
}

async function closing(opening) {
  const opened = await opening;
  cleanups.push(opened.close);
  return opened;
}

const listing = async (agent) =>
  (await agent.ok('system_control.list_projects')).projects.map(({ projectId, path }) => [projectId, path]);
const create = (agent, name, projectId = UUID) =>
  agent.call('scene_control.create', { projectId, document: `db://assets/${name}.scene` });
const errorOf = async (agent, projectId = UUID) => (await create(agent, 'Stray', projectId)).body.error;
const holders = (name, ...roots) => roots.filter((root) => existsSync(join(root, `assets/${name}.scene`)));

async function restartManager(home, agent, projects) {
  const before = home.managerPid();
  await home.killManager();
  await eventually(async () => {
    const status = await agent.ok('system_control.status');
    expect([status.pid === before, status.projects.length]).toEqual([false, projects]);
  });
}

describe('Git worktrees', () => {
  it('each stdio client reaches its own, through a restart and after the first has closed', async () => {
    const home = await newHome();
    const main = makeRepository();
    const linked = addWorktree(main);
    const first = await closing(stdioAgent(home, main));
    expect(await listing(first)).toEqual([[UUID, main]]);
    const second = await closing(stdioAgent(home, linked));
    // For the second client the bare uuid is its own folder, so the main checkout cannot be listed under it.
    expect(await listing(second)).toEqual([
      [idOf(linked), linked],
      [idOf(main), main],
    ]);
    const http = await closing(agentOf(home));
    for (const agent of [first, http]) {
      expect(await listing(agent)).toEqual([
        [UUID, main],
        [idOf(linked), linked],
      ]);
    }
    for (const args of [{}, { projectId: UUID }])
      expect((await second.ok('system_control.wait_for_project', args)).project.path).toBe(linked);

    await Promise.all([create(first, 'A'), create(second, 'B'), create(second, 'C', idOf(main))]);
    await restartManager(home, http, 2);
    await Promise.all([create(second, 'D'), create(http, 'E'), create(http, 'F', idOf(linked))]);
    expect([...'ABCDEF'].map((name) => holders(name, main, linked))).toEqual(
      [main, linked, main, linked, main, linked].map((root) => [root]),
    );

    const coin = { projectId: UUID, asset: 'db://assets/prefabs/Coin.prefab', force: true };
    const { revisions } = await http.ok('asset_edit.delete', { ...coin, dryRun: true });
    await first.close();
    await eventually(async () => expect(await listing(http)).toEqual([[idOf(linked), linked]]));
    const { body } = await http.call('asset_edit.delete', { ...coin, expectedRevisions: revisions });
    expect(body.error).toMatchObject({ code: 'PROJECT_NOT_FOUND', message: expect.stringContaining(linked) });
    expect(existsSync(join(linked, 'assets/prefabs/Coin.prefab'))).toBe(true);
  });

  it('tells subfolders, nested worktrees and submodules apart, and stores the bare uuid', async () => {
    const outer = makeRepository('client/game');
    const nested = join(addWorktree(outer, join(outer, '.agents/one')), 'client/game');
    const parent = scratchFolder();
    git(parent, 'init');
    git(parent, 'submodule', 'add', makeRepository(), 'worktrees/game');
    git(parent, 'commit', '--no-gpg-sign', '-m', 'Add the submodule');
    const linkedParent = addWorktree(parent);
    git(linkedParent, 'submodule', 'update', '--init');
    const [submodule, inLinked] = [parent, linkedParent].map((top) => join(top, 'worktrees/game'));
    const movedAway = makeRepository();
    const orphan = addWorktree(movedAway);
    renameSync(movedAway, `${movedAway} moved`);

    const served = await closing(serve([nested, submodule, inLinked, orphan]));
    expect(served.projectIds).toEqual([idOf(nested), UUID, idOf(inLinked), idOf(orphan)]);
    const install = async (root) => JSON.parse((await served.home.run(['install', root, '--json'])).stdout);
    expect((await install(join(outer, 'client/game'))).projectId).toBe(UUID);

    // Both files are committed, and must suit every checkout.
    expect((await install(nested)).projectId).toBe(idOf(nested));
    await served.ok('project_edit.install_runtime');
    expect(JSON.parse(readFileSync(join(nested, 'settings/cocos-mcp.json'), 'utf8')).projectId).toBe(UUID);
    expect(readFileSync(join(nested, 'assets/cocos-mcp/connect.ts'), 'utf8')).toContain(`"${UUID}"`);
  });

  it("keeps a stdio client's uuid off the main checkout while its own package.json is broken or changed", async () => {
    const home = await newHome();
    const main = makeRepository();
    const linked = addWorktree(main);
    await closing(serve(main, { home }));
    writeFileSync(join(linked, 'settings/cocos-mcp.json'), JSON.stringify({ projectId: UUID }));
    writeFileSync(join(linked, 'package.json'), '<<<<<<< HEAD\n{}');
    const agent = await closing(stdioAgent(home, linked));
    expect((await errorOf(agent)).code).toBe('PROJECT_REFUSED');
    git(linked, 'checkout', '.');
    editPackage(linked, { uuid: 'another' });
    await eventually(async () => expect((await listing(agent))[0][0]).toMatch(/^another~/));
    expect((await errorOf(agent)).code).toBe('PROJECT_NOT_FOUND');
    expect(holders('Stray', main, linked)).toEqual([]);
  });

  it('call and doctor mean the folder that they are run in', async () => {
    const main = makeRepository();
    const linked = addWorktree(main);
    const { home } = await closing(serve([main, linked]));
    const input = JSON.stringify({ projectId: UUID, document: 'db://assets/Called.scene' });
    await home.run(['call', 'scene_control.create', input], { cwd: join(linked, 'assets') });
    expect(holders('Called', main, linked)).toEqual([linked]);

    const report = await home.run(['doctor'], { cwd: linked });
    expect(report).toMatchObject({ code: 0, stdout: expect.stringContaining(`projectId ${idOf(linked)}.`) });
    await home.run(['config', 'claude-code', main, '--stdio', '--write']);
    renameSync(join(main, '.mcp.json'), join(linked, '.mcp.json'));
    expect(await home.run(['doctor', linked])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(`serves another folder: ${main}`),
    });
  });
});

it('never sends the bare uuid of its own folder, which an earlier Manager would give to another', async () => {
  const root = copyFixture();
  const received = [];
  const earlier = createServer(async (request, response) => {
    received.push((await json(request)).params.arguments.projectId);
    response.end('{}');
  }).listen(0, '127.0.0.1');
  cleanups.push(() => earlier.close());
  await once(earlier, 'listening');
  const args = [
    'project_query.info',
    JSON.stringify({ projectId: UUID }),
    '--port',
    `${earlier.address().port}`,
  ];
  await (await newHome()).run(['call', ...args], { cwd: root });
  expect(received).toEqual([idOf(root)]);
});

describe('two folders with one uuid', () => {
  it('serves both, and the bare uuid means neither, from the first moment and after one has gone', async () => {
    const home = await newHome();
    const [a, b] = [copyFixture(), copyFixture()];
    await closing(serve([], { home }));
    const http = await closing(agentOf(home));
    const early = http.call('system_control.wait_for_project', { projectId: UUID, timeoutMs: 50_000 });
    const both = await closing(serve([a, b], { home }));
    expect((await early).body.error.code).toBe('AMBIGUOUS_PROJECT');
    expect(both.projectIds).toEqual([idOf(a), idOf(b)]);
    const { code, message } = await errorOf(http);
    expect(code).toBe('AMBIGUOUS_PROJECT');
    for (const root of [a, b]) expect(message).toContain(`${idOf(root)} (${root})`);
    await create(http, 'B', idOf(b));
    expect(holders('B', a, b)).toEqual([b]);
    const found = await http.ok('system_control.wait_for_project', { projectId: UUID, path: b });
    expect(found.project.projectId).toBe(idOf(b));

    await both.close();
    const own = await closing(stdioAgent(home, b));
    await create(own, 'Own');
    expect(holders('Own', a, b)).toEqual([b]);
    expect((await errorOf(http)).message).toContain(`${a}, offline`);
  });

  it('lets no later Manager give the uuid to a copy, even when the original is deleted', async () => {
    const home = await newHome();
    const [original, copy] = [copyFixture(), copyFixture()];
    await (await serve(original, { home })).close();
    await home.killManager();
    const served = await closing(serve(copy, { home }));
    expect([served.projectId, (await errorOf(served)).code]).toEqual([idOf(copy), 'AMBIGUOUS_PROJECT']);
    rmSync(original, { recursive: true });
    await restartManager(home, served, 1);
    expect((await errorOf(served)).code).toBe('AMBIGUOUS_PROJECT');
  });

  it('keeps the uuid of a project that has moved, and gives it back once a copy is deleted', async () => {
    const home = await newHome();
    const [original, copy] = [copyFixture(), copyFixture()];
    const afresh = async (root) => {
      const served = await serve(root, { home });
      await served.close();
      await home.killManager();
      return served.projectId;
    };
    expect([await afresh(original), await afresh(copy)]).toEqual([UUID, idOf(copy)]);
    rmSync(copy, { recursive: true });
    renameSync(original, `${original} moved`);
    expect(await afresh(`${original} moved`)).toBe(UUID);
  });

  it('gives no id away when its list of folders is damaged', async () => {
    const home = await newHome();
    writeFileSync(join(home.folder, 'folders.json'), '{"folders":[1,{"uuid"');
    expect(await home.run(['serve', copyFixture()])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/Cannot read .*folders\.json.*Fix or delete/),
    });
  });

  it('lets a job be followed when the uuid has become ambiguous meanwhile', async () => {
    const home = await newHome({ COCOS_MCP_REPLY_MS: '1000' });
    const served = await closing(serve(copyFixture(), { home }));

    served.process.kill('SIGSTOP');
    const { body } = await served.call('scene_query.tree', { document: 'db://assets/scenes/Menu.scene' });
    served.process.kill('SIGCONT');
    await closing(serve(copyFixture(), { home }));
    const { action, ...next } = JSON.parse(body.next.slice('project_query '.length));
    expect(next).toEqual({ projectId: idOf(served.root), job: body.job });
    // It started too late, which only the Worker that has the job can say.
    expect((await served.call('project_query.job', next)).body.error.message).not.toMatch(/no job|Several/);
  });
});
