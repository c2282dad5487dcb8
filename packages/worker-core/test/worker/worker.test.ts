// Real Workers and a real Manager in this process, with executors that the tests control.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonReply } from '@cocos-mcp/contract';
import { startManager } from '@cocos-mcp/manager';
import { connectAgent } from '@test/agent';
import { copyFixture, editPackage, projectIdOf, scratchFolder } from '@test/projects';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ProjectWorker, readSettings, SETTINGS_FILE, writeSettings } from '../../src';
import { CallRunner } from '../../src/worker/call-runner';

const READ = ['scene_query.tree', { document: 'd' }];
const WRITE = ['scene_edit.batch', { document: 'd', ops: [{ op: 'delete', node: 'A' }] }];
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });
const cleanups = [];

afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

function gate() {
  let open = () => {};
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  cleanups.push(() => open());
  return { opened, open };
}

async function setUp(replyMilliseconds = 50_000) {
  const home = scratchFolder();
  const manager = await startManager({ home, port: 0, replyMilliseconds });
  const root = copyFixture();
  const agent = await connectAgent(manager.address.url, projectIdOf(root));
  cleanups.push(manager.close, agent.close);
  const add = async (options = {}) => {
    const worker = new ProjectWorker({
      root,
      mode: 'headless',
      manager: { home, port: manager.address.port, bundle: join(home, 'never-started.cjs') },
      execute: async (name, _input, { permissions }) =>
        jsonReply({ name, mode: options.mode ?? 'headless', permissions: [...permissions] }),
      ...options,
    });
    cleanups.push(() => worker.close());
    await eventually(() => expect(worker.role).toBeDefined());
    return worker;
  };
  const projects = async () => (await agent.ok('system_control.list_projects')).projects;
  const codeOf = async (call) => (await agent.call(...call)).body.error?.code;
  return { root, url: manager.address.url, agent, add, projects, codeOf };
}

describe('the lock', () => {
  it('runs writes one at a time, and no read during one', async () => {
    const { agent, add } = await setUp();
    const running = [];
    const overlaps = new Set();
    await add({
      async execute(name) {
        for (const other of running) overlaps.add([name, other].sort().join());
        running.push(name);
        await new Promise((resolve) => setTimeout(resolve, 3));
        running.splice(running.indexOf(name), 1);
        return jsonReply({});
      },
    });
    await Promise.all(Array.from({ length: 60 }, (_, index) => agent.ok(...(index % 3 ? READ : WRITE))));
    expect([...overlaps].filter((pair) => pair.includes('batch'))).toEqual([]);
  });

  it.each([
    ['cancels it', {}],
    ['cancels it while it listens for progress', { onprogress() {} }],
    ['hangs up', undefined],
  ])('never starts a waiting write whose client %s', async (_how, options) => {
    const { agent, add, root, url } = await setUp();
    const [held, started] = [gate(), []];
    await add({
      async execute(_name, { document }) {
        started.push(document);
        await held.opened;
        return jsonReply({});
      },
    });
    const [received, cancelled] = ['run', 'cancel'].map((name) => vi.spyOn(CallRunner.prototype, name));
    cleanups.push(() => vi.restoreAllMocks());
    const [leaver, stop] = [await connectAgent(url), new AbortController()];
    cleanups.push(leaver.close);
    // Both are the first call of their client, so they have the same id.
    const first = agent.ok(WRITE[0], { ...WRITE[1], document: 'first' });
    await eventually(() => expect(started).toEqual(['first']));
    const call = {
      name: 'scene_edit',
      arguments: { action: 'batch', projectId: projectIdOf(root), ...WRITE[1] },
    };
    const given = leaver.client
      .callTool(call, undefined, { ...options, signal: stop.signal })
      .catch(() => 'up');
    await eventually(() => expect(received).toHaveBeenCalledTimes(2));
    if (options) stop.abort();
    else await leaver.close();
    await eventually(() => expect(cancelled).toHaveBeenCalledOnce());
    held.open();
    await Promise.all([first, given, agent.ok(WRITE[0], { ...WRITE[1], document: 'last' })]);
    expect(started).toEqual(['first', 'last']);
  });

  it('refuses the call after 256 queued ones, and keeps no other project waiting', async () => {
    const { agent, add } = await setUp();
    let release = (_reply) => {};
    const held = new Promise((resolve) => {
      release = resolve;
    });
    await add({ execute: () => held });
    const other = copyFixture({ newId: true });
    await add({ root: other });
    const calls = Array.from({ length: 258 }, () => agent.call(...WRITE));
    expect((await Promise.race(calls)).body.error).toMatchObject({ code: 'LIMIT_EXCEEDED' });
    await agent.ok(WRITE[0], { ...WRITE[1], projectId: projectIdOf(other) });
    release(jsonReply({}));
    expect((await Promise.all(calls)).filter(({ isError }) => isError)).toHaveLength(1);
  });
});

describe('long calls', () => {
  it('reports a slow write as unknown, blocks until it settles, and keeps its result', async () => {
    const { agent, add, projects, codeOf } = await setUp(1500);
    let writes = 0;
    const execute = async () => {
      writes++;
      await slow.opened;
      return jsonReply({ status: 'applied' });
    };
    await add({ execute });
    const slow = gate();
    const first = agent.call(...WRITE);
    await eventually(() => expect(writes).toBe(1));
    const queued = codeOf(WRITE);
    const { body, isError } = await first;
    expect({ isError, ...body }).toMatchObject({
      isError: true,
      status: 'unknown',
      error: { code: 'TIMEOUT' },
    });
    expect(await queued).toBe('PROJECT_NOT_READY');
    expect(await projects()).toMatchObject([{ state: 'blocked', reason: expect.stringContaining(body.job) }]);
    expect(await codeOf(READ)).toBe('PROJECT_NOT_READY');
    slow.open();
    expect(await agent.ok('project_query.job', { job: body.job })).toEqual({ status: 'applied' });
    await agent.ok('system_control.wait_for_project');
    expect(await agent.ok('project_query.job', { job: body.job })).toEqual({ status: 'applied' });
    expect(writes).toBe(1);
  });

  it('turns a slow read into a job with progress', async () => {
    const { agent, add, codeOf } = await setUp(1000);
    await add({
      async execute(_name, _input, { progress }) {
        const ticks = setInterval(() => progress(3, 10), 20);
        await slow.opened;
        clearInterval(ticks);
        return jsonReply({ done: true });
      },
    });
    const slow = gate();
    const notices = [];
    const args = { action: 'tree', projectId: projectIdOf(copyFixture()), document: 'd' };
    const onprogress = ({ message }) => notices.push(message);
    const result = await agent.client.callTool({ name: 'scene_query', arguments: args }, undefined, {
      onprogress,
    });
    const { job } = JSON.parse(result.content[0].text);
    expect(notices).toContain('3 of 10');
    expect(await agent.ok('project_query.job', { job })).toMatchObject({
      job,
      status: 'running',
      progress: '3 of 10',
    });
    slow.open();
    expect(await agent.ok('project_query.job', { job })).toEqual({ done: true });
    expect(await codeOf(['project_query.job', { job: 'none' }])).toBe('INVALID_ARGUMENT');
  });

  it('stays blocked after a write while the host awaits the editor', async () => {
    const { agent, add, projects, codeOf } = await setUp();
    await add({ unsettled: () => dialog.opened });
    const dialog = gate();
    await agent.ok(...WRITE);
    expect(await codeOf(WRITE)).toBe('PROJECT_NOT_READY');
    dialog.open();
    await eventually(async () => expect(await projects()).toMatchObject([{ state: 'ready' }]));
  });
});

describe('one owner for a path', () => {
  const creator = { mode: 'creator', creatorVersion: '3.8.8' };

  it('lets Creator take over once the headless write has ended, and hands back', async () => {
    const { root, agent, add, projects, codeOf } = await setUp();
    let writing = false;
    const headless = await add({
      async execute() {
        writing = true;
        await slow.opened;
        return jsonReply({ mode: 'headless' });
      },
    });
    const slow = gate();
    const write = agent.ok(...WRITE);
    await eventually(() => expect(writing).toBe(true));
    const editor = await add(creator);
    expect(editor.role).toBe('standby');
    expect(await projects()).toMatchObject([{ mode: 'creator', state: 'loading', standby: 1 }]);
    const next = agent.ok(...WRITE);
    slow.open();
    expect([(await write).mode, (await next).mode, headless.role]).toEqual([
      'headless',
      'creator',
      'standby',
    ]);

    await editor.close();
    await agent.ok('system_control.wait_for_project', { mode: 'headless' });
    expect((await agent.ok(...READ)).mode).toBe('headless');
    // The extension has gone, but its Creator (this process) still runs.
    expect(await codeOf(WRITE)).toBe('EDITOR_BUSY');
    rmSync(join(root, 'temp'), { recursive: true });
    await agent.ok(...WRITE);
  });

  it('keeps headless from writing beside a Creator that has no extension', async () => {
    const { root, agent, add, codeOf } = await setUp();
    await add();
    mkdirSync(join(root, 'temp'), { recursive: true });
    writeFileSync(join(root, 'temp/startup.json'), JSON.stringify({ pid: process.pid }));
    expect(await codeOf(WRITE)).toBe('EDITOR_BUSY');
    await agent.ok(WRITE[0], { ...WRITE[1], dryRun: true });
    writeFileSync(join(root, 'temp/startup.json'), JSON.stringify({ pid: 2 ** 30 }));
    await agent.ok(...WRITE);
  });

  it.each([
    ['3.8.7', 'refused'],
    ['3.9.0', 'refused'],
    ['3.8.10', 'ready'],
  ])('lists Creator %s as %s', async (creatorVersion, state) => {
    const { add, projects } = await setUp();
    await add({ mode: 'creator', creatorVersion });
    expect(await projects()).toMatchObject([{ state, creatorVersion }]);
  });
});

describe('identity and settings', () => {
  it('sees a change of permissions or identity at the next call', async () => {
    const { root, agent, add, projects, codeOf } = await setUp();
    await add();
    expect((await agent.ok(...READ)).permissions).toHaveLength(8);
    writeSettings(root, { permissions: { script: false } });
    expect((await agent.ok(...READ)).permissions).not.toContain('script');
    writeSettings(root, { projectId: 'another' });
    expect(await codeOf(READ)).toBe('PROJECT_REFUSED');
    expect(await projects()).toMatchObject([
      { state: 'refused', reason: expect.stringContaining('mismatch') },
    ]);
    editPackage(root, { uuid: 'another' });
    await agent.ok('system_control.wait_for_project', { projectId: 'another' });
  });

  it.each([
    ['{"permissions":{"scene":"no"}}', 'must be true or false'],
    ['<<<<<<< HEAD\n{}', 'merge markers'],
    ['[]', 'JSON object'],
  ])('grants nothing when the settings are %j', async (text, cause) => {
    const { root, agent, add } = await setUp();
    writeFileSync(join(root, SETTINGS_FILE), text);
    await add();
    expect((await agent.call(...READ)).body.error).toMatchObject({
      code: 'PROJECT_REFUSED',
      message: expect.stringContaining(cause),
    });
  });

  it('refuses a 2.x project by name', async () => {
    const { add, projects } = await setUp();
    const root = scratchFolder();
    writeFileSync(join(root, 'project.json'), '{"engine":"cocos2d-html5","version":"2.4.13"}');
    await add({ root });
    expect(await projects()).toMatchObject([
      { state: 'refused', reason: expect.stringContaining('2.x project (2.4.13)') },
    ]);
  });

  it('keeps settings that another program saves while they are being changed', () => {
    const root = copyFixture();
    const theirs = '{"permissions":{"delete":false}}';
    const change = {
      get projectId() {
        writeFileSync(join(root, SETTINGS_FILE), theirs);
        return 'p';
      },
    };
    expect(() => writeSettings(root, change)).toThrow('changed during the call');
    expect(readFileSync(join(root, SETTINGS_FILE), 'utf8')).toBe(theirs);
  });

  it('keeps unknown fields, the BOM and line ends of the settings', () => {
    const root = copyFixture();
    const path = join(root, SETTINGS_FILE);
    const later = { formatVersion: 9, extra: [1], permissions: { future: false, delete: false } };
    writeFileSync(path, `\uFEFF${JSON.stringify(later, null, '\t').replaceAll('\n', '\r\n')}`);
    writeSettings(root, { projectId: 'p', permissions: { game: false } });
    const text = readFileSync(path, 'utf8');
    expect(text).toMatch(/^\uFEFF\{\r\n\t"formatVersion": 9/);
    expect(JSON.parse(text.slice(1))).toMatchObject(later);
    expect(readSettings(root).permissions).toMatchObject({ read: true, delete: false, game: false });
  });
});
