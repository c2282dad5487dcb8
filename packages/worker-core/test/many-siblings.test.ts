import { allNodes, batch } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import { beforeAll, expect, it } from 'vitest';

const [document, COUNT] = ['db://assets/Many.scene', 100];
const agent = inProcess(copyFixture());
const create = (spec) => ({ op: 'create', parent: 'Canvas', spec });
const hide = (name) => ({ op: 'set', node: `Canvas/${name}`, props: { active: false } });
const refusalOf = async (...ops) => (await batch(agent, document, ...ops)).body.error?.code;

beforeAll(async () => {
  await agent.ok('scene_control.create', { document });
  await batch(agent, document, ...Array.from({ length: COUNT }, (_, i) => create({ name: `N${i}` })));
});

it('finds a node among many by the name and place that earlier ops gave it', async () => {
  const { body } = await batch(
    agent,
    document,
    { op: 'set', node: 'Canvas/N1', name: 'a/b' },
    { op: 'move', node: 'Canvas/N2', parent: 'Canvas/a/b' },
    create({ name: 'N2' }),
    create({ name: 'Coin7', prefab: 'db://assets/prefabs/Coin.prefab' }),
    { op: 'duplicate', node: 'Canvas/N3' },
    { op: 'duplicate', node: 'Canvas/N3' },
    ...['a/b/N2', 'N2', 'Coin7/Icon', 'N3-002'].map(hide),
  );
  expect(body.status).toBe('applied');
  const hidden = (await allNodes(agent, document)).filter(
    ({ active, name }) => !active && name !== 'Sparkle',
  );
  expect(hidden.map(({ path }) => path)).toEqual([
    'Canvas/a/b/N2',
    'Canvas/N2',
    'Canvas/Coin7/Icon',
    'Canvas/N3-002',
  ]);
});

it('does not find one by a name that it has lost, nor choose between two', async () => {
  const rename = { op: 'set', node: 'Canvas/N5', name: 'N6' };
  expect(await refusalOf(rename, hide('N5'))).toBe('NODE_NOT_FOUND');
  expect(await refusalOf(rename, hide('N6'))).toBe('AMBIGUOUS_NODE');
  expect(await refusalOf({ op: 'delete', node: 'Canvas/N5' }, hide('N5'))).toBe('NODE_NOT_FOUND');
  expect(await refusalOf({ op: 'move', node: 'Canvas/N5', parent: '/' }, hide('N5'))).toBe('NODE_NOT_FOUND');
});
