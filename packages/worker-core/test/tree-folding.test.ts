import { allNodes, batch } from '@test/documents';
import { inProcess } from '@test/in-process';
import { knightDocument, knightGlb } from '@test/models';
import { copyFixture } from '@test/projects';
import { beforeAll, expect, it } from 'vitest';

const [SCENE, KNIGHT] = ['db://assets/Yard.scene', 'db://assets/Knight.glb'];
const agent = inProcess(copyFixture());
const outline = async (more = {}) =>
  (await agent.call('scene_query.tree', { document: SCENE, ...more })).text.replace(
    / n\d{9}| \[prefab .*?\]/g,
    '',
  );

beforeAll(async () => {
  const knight = knightDocument();
  const hips = knight
    .getRoot()
    .listNodes()
    .find((node) => node.getName() === 'Hips');
  for (const name of ['Leg', 'Tail', 'Spine']) hips.addChild(knight.createNode(name));
  await agent.ok('asset_edit.import', {
    asset: KNIGHT,
    base64: (await knightGlb(knight)).toString('base64'),
  });
  await agent.ok('scene_control.create', { document: SCENE, template: '3d' });
  const children = [1, 2, 3, 4, 5, 6].map((number) => ({ prefab: KNIGHT, name: `Guard${number}` }));
  await batch(
    agent,
    SCENE,
    { op: 'create', spec: { name: 'Army', children: [...children, { prefab: KNIGHT, name: 'King' }] } },
    { op: 'create', parent: 'Army/Guard6/Hips/Spine', name: 'Cape', components: { MeshRenderer: {} } },
  );
});

it('folds bones and repeated instances, but nothing that makes one differ', async () => {
  const text = await outline();
  expect(text).toContain(
    'Guard1 SkeletalAnimation [+4 like it, to Guard5]\n    Body SkinnedMeshRenderer\n    Hips [+4 below]',
  );
  expect(text).toMatch(/Guard6.*Spine\n +Cape MeshRenderer/s);
  expect(text).toContain('King SkeletalAnimation [+8 below]');
  expect(text).toContain('To unfold');
});

it('unfolds the node that is asked for, and all in JSON', async () => {
  expect((await outline({ root: 'Army' })).match(/^ {2}Guard\d/gm)).toHaveLength(6);
  expect(await outline({ root: 'Army/King' })).toMatch(/Tail\n(?!.*unfold)/s);
  expect((await allNodes(agent, SCENE)).filter(({ name }) => name === 'Tail')).toHaveLength(7);
});
