import { allNodes, batch } from '../test-support/documents';
import { copyFixture } from '../test-support/projects';
import { type Served, serve } from '../test-support/serve';
import { addScene } from './generate';
import { millisecondsOf, type Row } from './row';

const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
const chain = (levels: number): object => ({
  name: 'Link',
  ...(levels > 1 && { children: [chain(levels - 1)] }),
});

async function applied(served: Served, document: string, ops: Record<string, unknown>[]): Promise<void> {
  const { body } = await batch(served, document, ...ops);
  if (body.status !== 'applied') throw new Error(JSON.stringify(body).slice(0, 500));
}

/** Documents and calls of unusual shapes, which would show a cost that grows faster than their size. */
export async function unusualShapes(): Promise<Row[]> {
  const root = copyFixture();
  const [siblings, instances, deep] = ['Siblings', 'Instances', 'Deep'].map(
    (name) => `db://assets/${name}.scene`,
  ) as [string, string, string];
  await addScene(root, siblings, [times(5000, () => ({ name: 'Cell' }))]);
  await addScene(root, instances, [
    times(2000, (i) => ({ name: `Row${i}`, prefab: 'db://assets/prefabs/CoinRow.prefab' })),
  ]);
  await addScene(root, deep, []);
  const served = await serve(root);
  const rows: Row[] = [];
  const time = async (name: string, work: () => Promise<unknown>): Promise<void> => {
    rows.push({ name, value: await millisecondsOf(work), unit: 'ms', detail: '' });
  };
  try {
    await time('5,000 same-named siblings: cold tree', () =>
      served.ok('scene_query.tree', { document: siblings }),
    );
    const ids = (await allNodes(served, siblings)).slice(2).map(({ id }) => id);
    await time('  a batch that sets each', () =>
      applied(
        served,
        siblings,
        ids.map((node, x) => ({ op: 'set', node, props: { position: [x + 1, 0] } })),
      ),
    );
    await time('  a batch that reverses them', () =>
      applied(
        served,
        siblings,
        ids.map((node) => ({ op: 'move', node, index: 0 })),
      ),
    );
    await time('  a batch that deletes each', () =>
      applied(
        served,
        siblings,
        ids.map((node) => ({ op: 'delete', node })),
      ),
    );
    await time('  a batch that creates 5,000 by name', () =>
      applied(
        served,
        siblings,
        times(5000, (i) => ({ op: 'create', parent: 'Canvas', spec: { name: `N${i}` } })),
      ),
    );
    await time('  a batch that sets each by path', () =>
      applied(
        served,
        siblings,
        times(5000, (i) => ({ op: 'set', node: `Canvas/N${i}`, props: { active: false } })),
      ),
    );
    await time('  a batch that duplicates one 2,000 times', () =>
      applied(
        served,
        siblings,
        times(2000, () => ({ op: 'duplicate', node: 'Canvas/N0' })),
      ),
    );

    await time('2,000 nested instances: cold tree', () =>
      served.ok('scene_query.tree', { document: instances }),
    );
    const override = (i: number): Record<string, unknown> => ({
      op: 'set',
      node: `Canvas/Row${i}/Left`,
      components: { Coin: { value: i + 5 } },
    });
    await time('  one override', () => applied(served, instances, [override(7)]));
    await time('  an override in each', () => applied(served, instances, times(2000, override)));
    const link = (i: number): Record<string, unknown> => ({
      ...override(i),
      components: { Coin: { reveals: '../Right' } },
    });
    await time('  a reference in each', () => applied(served, instances, times(2000, link)));
    await time('  deleting a node of their prefab', () =>
      applied(served, 'db://assets/prefabs/Coin.prefab', [{ op: 'delete', node: 'Sparkle' }]),
    );

    const extend = (i: number): Record<string, unknown> => ({
      op: 'create',
      parent: `Canvas${'/Link'.repeat(i * 60)}`,
      spec: chain(60),
    });
    await time('960 levels: create', () => applied(served, deep, times(16, extend)));
    await time('  set the deepest', () =>
      applied(served, deep, [{ op: 'set', node: `Canvas${'/Link'.repeat(960)}`, props: { active: false } }]),
    );
    await time('  layout', () => served.ok('scene_query.layout', { document: deep }));
    return rows;
  } finally {
    await served.close();
  }
}
