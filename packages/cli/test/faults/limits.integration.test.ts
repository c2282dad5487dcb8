import { randomUUID } from 'node:crypto';
import { truncateSync, writeFileSync } from 'node:fs';
import { findAction, isWrite, LIMITS } from '@cocos-mcp/contract';
import { batch, fileOf, write } from '@test/documents';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { callPrepared, exampleOf, PROJECT_ACTIONS } from './examples';
import { differing, type Files, filesOf, restore, stampsOf } from './files';
import { Rig } from './rig';
import { PATIENCE, tell } from './size';
import { flawOf } from './verdicts';
import { GEM, MENU, WRITES, withRevisions } from './writes';

const HEAP_MEGABYTES = 256;
const HUGE = 256 * 2 ** 20 + 1;
const milliseconds = {};
let rig: Rig;
let clean: Files;

beforeAll(async () => {
  rig = await Rig.start({ heapMegabytes: HEAP_MEGABYTES });
  clean = filesOf(rig.root);
}, PATIENCE);
afterEach(() => restore(rig.root, clean));
afterAll(() => rig.close());

async function expectRefused(what: string, limit: RegExp, call) {
  const [before, start] = [stampsOf(rig.root), performance.now()];
  const { body, text } = await call();
  milliseconds[what] = Math.round(performance.now() - start);
  expect(body?.error, text).toMatchObject({ code: 'LIMIT_EXCEEDED', message: expect.stringMatching(limit) });
  expect(differing(before, stampsOf(rig.root))).toEqual([]);
}

const apply = (spec) => write(rig.agent, 'scene_edit.apply', MENU, { spec });
const nested = (levels) => ({ name: 'N', children: levels > 1 ? [nested(levels - 1)] : [] });
const link = (__id__) => ({ __id__ });
const node = (more) => ({ __type__: 'cc.Node', _name: 'N', _lpos: { x: 0, y: 0, z: 0 }, ...more });

function addPrefab(name: string, elements: object[], uuid = randomUUID()) {
  const url = `db://assets/${name}.prefab`;
  writeFileSync(
    fileOf(rig.root, url),
    JSON.stringify([{ __type__: 'cc.Prefab', data: link(1) }, ...elements]),
  );
  writeFileSync(`${fileOf(rig.root, url)}.meta`, JSON.stringify({ importer: 'prefab', uuid }));
  return { url, uuid };
}

function chain(levels: number): object[] {
  return Array.from({ length: levels }, (_item, index) =>
    node({ _parent: index > 0 ? link(index) : null, _children: index + 1 < levels ? [link(index + 2)] : [] }),
  );
}

function instances(count: number, __uuid__: string): object[] {
  const stubs = Array.from({ length: count }, (_item, index) => 2 + 3 * index);
  return [
    node({ _children: stubs.map(link) }),
    ...stubs.flatMap((at) => [
      { __type__: 'cc.Node', _parent: link(1), _prefab: link(at + 1) },
      {
        __type__: 'cc.PrefabInfo',
        root: link(at),
        asset: { __uuid__ },
        fileId: 'root',
        instance: link(at + 2),
      },
      { __type__: 'cc.PrefabInstance', fileId: `instance${at}` },
    ]),
  ];
}

/** No action may fail in some other way while such a file is in the project, be it aimed at the file or not. */
async function expectAllActionsCope(url: string) {
  for (const action of PROJECT_ACTIONS.filter(({ name }) => !/diagnostics|install_runtime/.test(name))) {
    const input = exampleOf(action);
    if (isWrite(action)) input.dryRun = true;
    for (const field of ['document', 'asset']) if (field in input) input[field] = url;
    expect(flawOf(await callPrepared(rig.agent, action, input)), action.name).toBeUndefined();
  }
  await rig.agent.ok('scene_query.tree', { document: MENU });
}

it('refuses a request past 32 MiB, and takes one just below', async () => {
  const create = (bytes) =>
    rig.agent.call('asset_edit.create', { asset: 'db://assets/big.txt', content: 'x'.repeat(bytes) });
  const start = performance.now();
  await expect(create(LIMITS.requestBytes)).rejects.toThrow(/LIMIT_EXCEEDED.*32 MiB/);
  milliseconds.request = Math.round(performance.now() - start);
  expect((await create(LIMITS.requestBytes - 1000)).body.status).toBe('applied');
});

it('refuses more than 5,000 ops or spec nodes', async () => {
  const ops = Array(LIMITS.operations + 1).fill({ op: 'set', node: 'Canvas', props: { active: false } });
  await expectRefused('ops', /5,?000/, () => write(rig.agent, 'scene_edit.batch', MENU, { ops }));
  const children = ops.slice(1).map((_op, index) => ({ name: `N${index}` }));
  await expectRefused('spec nodes', /5,?000/, () => apply({ name: 'N', children }));
  expect((await write(rig.agent, 'scene_edit.batch', MENU, { ops: ops.slice(1) })).body.status).toBe(
    'applied',
  );
});

it('refuses a spec deeper than 64', async () => {
  await expectRefused('spec depth', /64/, () => apply(nested(LIMITS.specDepth + 1)));
  await expectRefused('spec depth 1,000', /64/, () => apply(nested(1000)));
  expect((await apply(nested(LIMITS.specDepth))).body.status).toBe('applied');
});

it('refuses a few ops that would double a document again and again', async () => {
  const doubling = Array(30).fill({ op: 'duplicate', node: 'Canvas', parent: 'Canvas' });
  await expectRefused('doubling', /limit/, () => batch(rig.agent, MENU, ...doubling));
});

it('refuses a file past 256 MiB without reading it', { timeout: PATIENCE }, async () => {
  const { url } = addPrefab('Huge', chain(1));
  for (const each of [url, GEM]) truncateSync(fileOf(rig.root, each), HUGE);
  try {
    await expectRefused('document size', /256 MiB/, () =>
      rig.agent.call('scene_query.tree', { document: url }),
    );
    await expectRefused('file size', /256 MiB/, () => rig.agent.call('asset_query.read', { asset: GEM }));
    for (const each of [url, GEM]) await expectAllActionsCope(each);
    const away = 'db://assets/gem.png';
    for (const input of [
      { asset: GEM, to: away },
      { asset: away, to: GEM },
    ]) {
      const moved = await callPrepared(rig.agent, findAction('asset_edit.move'), input);
      expect(moved.body.status, moved.text).toBe('applied');
    }
  } finally {
    for (const each of [url, GEM]) truncateSync(fileOf(rig.root, each), 0);
  }
});

it('refuses a document deeper than 1,000 levels, and edits one that is not', {
  timeout: PATIENCE,
}, async () => {
  const [deep, tooDeep] = [addPrefab('Deep', chain(1001)), addPrefab('TooDeep', chain(20_000))];
  const document = tooDeep.url;
  await expectRefused('levels', /1,000 levels/, () => rig.agent.call('scene_query.tree', { document }));
  const bottom = Array(1001).fill('N').join('/');
  await expectRefused('one more level', /1,000 levels/, () =>
    rig.agent.call('scene_edit.apply', {
      document: deep.url,
      parent: bottom,
      spec: { name: 'A' },
      dryRun: true,
    }),
  );
  const { body } = await batch(rig.agent, deep.url, { op: 'set', node: bottom, props: { active: false } });
  expect(body.status).toBe('applied');
  for (const { url } of [deep, tooDeep]) await expectAllActionsCope(url);
});

it('refuses small prefabs that expand to billions of nodes, or for ever', { timeout: PATIENCE }, async () => {
  let top = addPrefab('Level0', chain(1));
  for (const [level, count] of [50, 50, 1000, 1000].entries())
    top = addPrefab(`Level${level + 1}`, instances(count, top.uuid));
  await expectRefused('nodes', /nodes/, () => rig.agent.call('scene_query.tree', { document: top.url }));
  const uuid = randomUUID();
  const { url } = addPrefab('Itself', instances(1, uuid), uuid);
  expect((await rig.agent.call('scene_query.tree', { document: url })).text).toContain('contains itself');
  await expectAllActionsCope(url);
});

it('refuses the call after 256 queued ones while the Worker is busy', async () => {
  const { action } = WRITES['edit a scene'];
  const input = await withRevisions(rig.agent, WRITES['edit a scene']);
  rig.set({ holdAt: 0 });
  const busy = rig.agent.call(action, input);
  await rig.held();
  const reads = Array.from({ length: LIMITS.queuedCalls + 1 }, () =>
    rig.agent.call('project_query.settings'),
  );
  await expectRefused('queue', /256/, () => Promise.race(reads)).finally(() => rig.release());
  expect((await Promise.all([busy, ...reads])).filter(({ isError }) => isError)).toHaveLength(1);
});

it('has done all that with a heap of 256 MB, and no restart', async () => {
  tell('limits', { milliseconds, ...(await rig.expectHealthy()) });
});
