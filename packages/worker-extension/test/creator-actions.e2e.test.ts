import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Creator, startCreator } from '@test/creator';
import { write } from '@test/documents';
import { LEVEL, MENU } from '@test/editor-driver';
import { makeHome } from '@test/home';
import { REPO } from '@test/projects';
import { serve } from '@test/serve';
import { menuSpec } from '@test/workloads';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { setString } from './specs';

let creator: Creator;

beforeAll(async () => {
  creator = await startCreator({ scene: MENU, home: await makeHome({ COCOS_MCP_REPLY_MS: '6000' }) });
});
afterAll(async () => {
  await creator.close();
  await creator.home.killManager();
});

async function messagesOf(work: () => Promise<unknown>) {
  await creator.sim.settled();
  await creator.ok('project_query.info');
  await creator.sim.resetMessages();
  await work();
  return (await creator.sim.messages()).map(({ message }) => message);
}

const tasks = async () =>
  (
    await creator.sim.request<{ list: { state: string; options: Record<string, unknown> }[] }>(
      'builder',
      'query-tasks-info',
    )
  ).list;
const untilBuilding = () =>
  vi.waitFor(async () => expect((await tasks()).map(({ state }) => state)).toContain('processing'), 20_000);

describe('cost', () => {
  it('builds the menu with at most 80 messages, in one undo step', async () => {
    const { revision } = await creator.ok('scene_query.tree', { document: MENU, format: 'json' });
    const input = {
      document: MENU,
      parent: 'Canvas',
      spec: menuSpec(),
      expectedRevisions: { [MENU]: revision },
    };
    const sent = await messagesOf(() => creator.ok('scene_edit.apply', input));
    expect(sent.length).toBeLessThanOrEqual(80);
    expect(sent.filter((message) => message.endsWith('-recording'))).toHaveLength(2);
  });

  it('reads 2,000 nodes with no more messages than 20', async () => {
    const counts = [];
    for (const size of [20, 2000]) {
      const document = `db://assets/Size${size}.scene`;
      await creator.ok('scene_control.create', { document });
      const children = Array.from({ length: size - 3 }, (_, index) => ({ name: `Item${index}` }));
      await write(creator, 'scene_edit.apply', document, {
        parent: 'Canvas',
        spec: { name: 'List', children },
      });
      await creator.ok('scene_control.open', { document });
      expect(await creator.ok('scene_query.find', { document, name: `Item${size - 4}` })).toMatchObject({
        total: 1,
      });
      counts.push((await messagesOf(() => creator.ok('scene_query.tree', { document }))).length);
    }
    expect(counts[1]).toBeLessThanOrEqual(counts[0]);
    await creator.ok('scene_control.open', { document: MENU });
  });
});

describe('logs', () => {
  it('come by level and since a cursor, with repeats counted and stacks on request', async () => {
    const { cursor } = await creator.ok('project_query.logs');
    await creator.sim.log('info', 'hello');
    for (let time = 0; time < 3; time++) await creator.sim.log('error', 'boom', 'at Spin.ts:3');
    await creator.sim.log('warn', '小心');
    const all = await creator.ok('project_query.logs', { cursor });
    expect(all.logs).toEqual([
      { level: 'log', text: 'hello' },
      { level: 'error', text: 'boom', times: 3 },
      { level: 'warn', text: '小心' },
    ]);
    const errors = await creator.ok('project_query.logs', { cursor, level: 'error', stacks: true });
    expect(errors.logs).toEqual([{ level: 'error', text: 'boom', times: 3, stack: 'at Spin.ts:3' }]);
    expect((await creator.ok('project_query.logs', { cursor: all.cursor })).logs).toEqual([]);
    expect((await creator.call('project_query.logs', { cursor: 'x' })).body.error.code).toBe(
      'INVALID_ARGUMENT',
    );
  });

  it('are paged, the newest first without a cursor', async () => {
    let { cursor } = await creator.ok('project_query.logs');
    const lines = Array.from({ length: 30 }, (_, index) => `${index} ${'x'.repeat(600)}`);
    for (const line of lines) await creator.sim.log('log', line);
    const newest = await creator.ok('project_query.logs');
    expect(newest.logs.at(-1).text).toBe(lines.at(-1));
    expect(newest.skipped).toBeGreaterThan(10);
    const seen = [];
    for (let more = true; more; ) {
      const page = await creator.ok('project_query.logs', { cursor });
      seen.push(...page.logs.map(({ text }: { text: string }) => text));
      ({ cursor, more } = page);
    }
    expect(seen).toEqual(lines);
  });

  it('of a write come with its reply', async () => {
    await creator.sim.fault({ message: 'scene/set-property', kind: 'pause' });
    const call = write(creator, 'scene_edit.batch', MENU, setString('Canvas/Title', 'Noisy'));
    await creator.sim.held();
    await creator.sim.log('error', 'A setter threw');
    await creator.sim.release();
    expect((await call).body).toMatchObject({ status: 'applied', editorErrors: ['A setter threw'] });
  });
});

describe('screenshot', () => {
  it('is a PNG of the scene view, or says why not', async () => {
    const { body, image } = await creator.call('project_query.screenshot');
    const png = Buffer.from(image?.data ?? '', 'base64');
    expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([
      'PNG',
      body.width,
      body.height,
    ]);
    await creator.sim.configure({ windowHidden: true });
    expect((await creator.call('project_query.screenshot')).body.error.message).toContain('hidden');
  });
});

describe('preview', () => {
  it('gives a loopback url, and opens one page for each scene', async () => {
    const { url } = await creator.ok('build_control.preview');
    expect(new URL(url).hostname).toBe('127.0.0.1');
    expect((await fetch(url)).ok).toBe(true);
    expect(await creator.sim.pages()).toEqual([]);

    const input = { scene: LEVEL, open: true };
    const opened = await creator.ok('build_control.preview', input);
    expect(opened).toMatchObject({ page: 'opened', warnings: [expect.stringContaining('install_runtime')] });
    expect(new URL(opened.url).searchParams.get('scene')).toBe(
      await creator.sim.request('asset-db', 'query-uuid', LEVEL),
    );
    expect((await creator.ok('build_control.preview', input)).page).toBe('reloaded');
    expect(await creator.sim.pages()).toEqual([{ url: opened.url, reloads: 1 }]);
  });

  it('waits for the game to connect, and says so when none does', async () => {
    expect((await creator.ok('project_edit.install_runtime')).status).toBe('applied');
    const alone = await creator.ok('build_control.preview', { reload: true, timeoutMs: 0 });
    expect(alone.warnings).toEqual([expect.stringContaining('No game connected')]);

    const call = creator.ok('build_control.preview', { scene: MENU, open: true });
    await vi.waitFor(async () => expect(await creator.sim.pages()).toHaveLength(2), 20_000);
    const port = new URL((await creator.sim.pages())[1].url).searchParams.get('cocosMcpPort') ?? '';
    const game = spawn(process.execPath, [
      join(REPO, 'packages/game-runtime/test/node-game.mjs'),
      port,
      creator.projectId,
    ]);
    onTestFinished(() => void game.kill());
    const first = await call;
    const result = first.job ? await creator.ok('project_query.job', { job: first.job }) : first;
    expect(result).toMatchObject({ page: 'opened', game: { gameId: expect.any(String) } });
  });
});

describe('build', () => {
  it("succeeds with the person's options, and leaves their entry alone", async () => {
    await creator.sim.request(
      'builder',
      'add-task',
      { platform: 'web-mobile', outputName: 'theirs', md5Cache: true, debug: false },
      true,
    );
    const [theirs] = await tasks();
    for (const _ of [1, 2]) {
      const { status, output } = await creator.ok('build_control.build', { debug: true, scene: LEVEL });
      expect([status, output]).toEqual(['succeeded', join(creator.root, 'build/cocos-mcp-web-mobile')]);
      expect(existsSync(join(output, 'index.html'))).toBe(true);
    }
    expect(await tasks()).toMatchObject([theirs, { options: { md5Cache: true, debug: true } }]);
  });

  it('fails with its errors, and refuses an unknown platform', async () => {
    await creator.sim.configure({ build: 'failure' });
    const failed = await creator.call('build_control.build');
    expect(failed).toMatchObject({ isError: true, body: { status: 'failed' } });
    expect(failed.body.errors.length).toBeGreaterThan(0);
    expect((await creator.call('build_control.build', { platform: 'toaster' })).body.error.code).toBe(
      'INVALID_ARGUMENT',
    );
  });

  it("neither joins nor cancels the person's build", async () => {
    await creator.sim.configure({ build: 'hold' });
    await creator.sim.request('builder', 'add-task', { platform: 'web-desktop' }, false);
    await untilBuilding();
    expect((await creator.call('build_control.build')).body.error.code).toBe('EDITOR_BUSY');
    expect(await creator.ok('build_control.cancel')).toEqual({ cancelled: false });
    await creator.sim.configure({ build: 'success' });
    await vi.waitFor(async () => expect((await tasks()).at(-1)?.state).toBe('success'), 20_000);
  });

  it('goes on as a job with progress, holds up no read, and can be cancelled', async () => {
    await creator.sim.configure({ build: 'hold' });
    const building = creator.ok('build_control.build');
    await untilBuilding();
    expect(await creator.ok('scene_query.tree', { document: MENU })).toContain('Canvas');
    const { job, status, progress } = await building;
    expect([status, progress]).toEqual(['running', expect.stringMatching(/of 100$/)]);
    expect(await creator.ok('build_control.cancel')).toEqual({ cancelled: true });
    expect((await creator.call('project_query.job', { job })).body.status).toBe('cancelled');
  });
});

it('needs Creator for all of these', async () => {
  const headless = await serve();
  const calls = [
    'scene_control.save',
    'scene_control.close',
    'project_query.logs',
    'project_query.screenshot',
    'build_control.build',
    'build_control.cancel',
  ];
  const answers = await Promise.all([
    ...calls.map((name) => headless.call(name)),
    headless.call('scene_control.open', { document: MENU }),
  ]);
  await headless.close();
  expect(new Set(answers.map(({ body }) => body.error.code))).toEqual(new Set(['EDITOR_REQUIRED']));
});
