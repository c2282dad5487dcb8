// Documents and calls of unusual shapes, which would show a cost that grows faster than their size.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { metaText, newMeta } from '@cocos-mcp/project-model/assets';
import { allNodes, write } from '../test-support/documents';
import { inProcess } from '../test-support/in-process';
import { copyFixture } from '../test-support/projects';
import { addInstances, addScene } from './generate';
import { growthRows } from './growth';
import type { Suite } from './row';
import type { Call } from './timing';

const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

const batch = (name: string, document: string, ops: object[]): Call => ({
  name,
  action: 'scene_edit.batch',
  args: { document, ops },
});

const read = (name: string, action: string, document: string): Call => ({ name, action, args: { document } });

async function siblings(root: string, scale: number): Promise<Call[]> {
  const [count, same, named] = [500 * scale, 'db://assets/Same.scene', 'db://assets/Named.scene'];
  await addScene(root, same, [times(count, () => ({ name: 'Cell' }))]);
  await addScene(root, named, [times(count, (i) => ({ name: `N${i}` }))]);
  const ids = (await allNodes(inProcess(root), same)).slice(2).map(({ id }) => id);
  const onEach = (name: string, op: (index: number) => object): Call =>
    batch(
      `siblings, ${name}`,
      same,
      ids.map((node, index) => ({ node, ...op(index) })),
    );
  return [
    read('siblings, tree', 'scene_query.tree', same),
    onEach('set each', (x) => ({ op: 'set', props: { position: [x + 1, 0] } })),
    onEach('reverse', () => ({ op: 'move', index: 0 })),
    onEach('move each away', () => ({ op: 'move', parent: 'Canvas/Camera' })),
    onEach('delete each', () => ({ op: 'delete' })),
    batch(
      'siblings, delete from the last',
      same,
      ids.toReversed().map((node) => ({ op: 'delete', node })),
    ),
    batch(
      'siblings, create',
      named,
      times(count, (i) => ({ op: 'create', parent: 'Canvas', spec: { name: `M${i}` } })),
    ),
    batch(
      'siblings, set by path',
      named,
      times(count, (i) => ({ op: 'set', node: `Canvas/N${i}`, props: { active: false } })),
    ),
    batch(
      'siblings, rename by path',
      named,
      times(count, (i) => ({ op: 'set', node: `Canvas/N${i}`, name: `M${i}` })),
    ),
    batch(
      'siblings, duplicate',
      named,
      times(count, () => ({ op: 'duplicate', node: 'Canvas/N0' })),
    ),
    batch(
      'siblings, add Widgets and Buttons',
      named,
      times(count, (i) => ({
        op: 'add_component',
        node: `Canvas/N${i}`,
        components: { Sprite: {}, Widget: { left: 5 }, Button: { transition: 'COLOR' } },
      })),
    ),
    {
      name: 'siblings, apply',
      action: 'scene_edit.apply',
      args: {
        document: named,
        spec: { name: 'Canvas', children: times(count * 0.9, (i) => ({ name: `N${i}`, active: false })) },
      },
    },
  ];
}

async function instances(root: string, scale: number): Promise<Call[]> {
  const [count, flat, nested] = [200 * scale, 'db://assets/Instances.scene', 'db://assets/Nested.scene'];
  await addInstances(root, flat, count);
  const rows = times(count / 4, (i) => ({ name: `Row${i}`, prefab: 'db://assets/prefabs/CoinRow.prefab' }));
  await addScene(root, nested, [[{ name: 'Rows', children: rows }]]);
  const prefab = 'db://assets/Rows.prefab';
  const made = await write(inProcess(root), 'prefab_edit.create', nested, { node: 'Canvas/Rows', prefab });
  if (made.isError) throw new Error(made.text);
  const set = (values: object) => (i: number) => ({
    op: 'set',
    node: `Canvas/Row${i}/Left`,
    components: { Coin: values },
  });
  return [
    read('instances, tree', 'scene_query.tree', flat),
    batch('instances, one override', flat, times(1, set({ value: 77 }))),
    batch('instances, an override in each', flat, times(count, set({ value: 77 }))),
    batch('instances, a reference in each', flat, times(count, set({ reveals: '../Right' }))),
    batch('instances, delete in their prefab', 'db://assets/prefabs/Coin.prefab', [
      { op: 'delete', node: 'Sparkle' },
    ]),
    {
      name: 'instances, recursive unlink',
      action: 'prefab_edit.unlink',
      args: { document: nested, node: 'Canvas/Rows', recursive: true },
    },
  ];
}

async function levels(root: string, scale: number): Promise<Call[]> {
  const [empty, deep, step] = ['db://assets/Empty.scene', 'db://assets/Deep.scene', 6 * scale];
  const chain = (length: number): object => ({
    name: 'Link',
    ...(length > 1 && { children: [chain(length - 1)] }),
  });
  const pathTo = (level: number): string => `Canvas${'/Link'.repeat(level)}`;
  const ops = times(16, (i) => ({ op: 'create', parent: pathTo(i * step), spec: chain(step) }));
  await addScene(root, empty, []);
  await addScene(root, deep, []);
  await write(inProcess(root), 'scene_edit.batch', deep, { ops });
  return [
    batch('levels, create', empty, ops),
    batch('levels, set the deepest', deep, [
      { op: 'set', node: pathTo(16 * step), props: { active: false } },
    ]),
    read('levels, layout', 'scene_query.layout', deep),
  ];
}

async function folders(root: string, scale: number): Promise<Call[]> {
  const put = (path: string, importer: string): void => {
    const file = join(root, 'assets', path);
    if (importer === 'directory') mkdirSync(file);
    else writeFileSync(file, '{}');
    writeFileSync(`${file}.meta`, metaText(newMeta(importer, path)));
  };
  put('data', 'directory');
  const paths = times(50 * scale, (i) => `data/set${i}`);
  for (const path of paths) {
    put(path, 'directory');
    times(5, (i) => put(`${path}/file${i}.json`, 'json'));
  }
  const [asset, to] = ['db://assets/data', 'db://assets/other'];
  return [
    {
      name: 'folders, delete each',
      action: 'asset_edit.delete',
      args: { asset: paths.map((path) => `db://assets/${path}`) },
    },
    { name: 'folders, delete their parent', action: 'asset_edit.delete', args: { asset } },
    { name: 'folders, move their parent', action: 'asset_edit.move', args: { asset, to } },
    { name: 'folders, copy their parent', action: 'asset_edit.copy', args: { asset, to } },
  ];
}

/** At ten times: 5,000 siblings, 2,000 instances (500 to unlink), 960 levels, and 500 folders of five files. */
export const unusualShapes: Suite = async (chosen) => {
  const rows = [];
  for (const shape of [siblings, instances, levels, folders]) {
    const workAt = async (scale: number): Promise<{ root: string; calls: Call[] }> => {
      const root = copyFixture({ newId: true });
      return { root, calls: (await shape(root, scale)).filter(chosen) };
    };
    const usual = await workAt(1);
    if (usual.calls.length > 0) rows.push(...(await growthRows(usual, await workAt(10))));
  }
  return rows;
};
