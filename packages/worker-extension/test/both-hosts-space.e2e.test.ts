import { batch, nodeOf, write } from '@test/documents';
import { MENU } from '@test/editor-driver';
import { projectWithModels } from '@test/models';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { BothHosts } from './both-hosts';

let both: BothHosts;
beforeAll(async () => {
  both = await BothHosts.start({ scene: MENU }, await projectWithModels());
});
afterAll(() => both.close());

const edit = (...ops) => both.write([MENU], (agent) => batch(agent, MENU, ...ops));
const entryOf = async (root) =>
  (await both.creator.ok('scene_query.space', { document: MENU, root })).nodes[0];

it('places nodes in the world through editor messages', async () => {
  const children = [
    { name: 'Crate', template: 'Cube', worldPosition: [1, 9, 1], standOn: '../Floor', BoxCollider: {} },
    { name: 'Floor', template: 'Cube', scale: [10, 1, 10] },
    { name: 'Eye', template: 'Camera', worldPosition: [1, 4, 6], lookAt: '../Crate' },
  ];
  const spec = { name: 'Yard', position: [0, 2, 0], rotation: [0, 90, 0], scale: 2, children };
  expect(
    await both.write([MENU], (agent) => write(agent, 'scene_edit.apply', MENU, { parent: '/', spec })),
  ).toBe('messages');
  expect(await entryOf('Yard/Eye')).toMatchObject({ world: [1, 4, 6], forward: [0, 0, -1] });
  const { bounds } = await entryOf('Yard/Crate');
  expect(bounds).toEqual([
    [0, 3, 0],
    [2, 5, 2],
  ]);
  await edit({ op: 'move', node: 'Yard/Crate', parent: '/', keepWorld: true });
  expect((await entryOf('Crate')).bounds).toEqual(bounds);
});

it('fits a collider to a model, and puts a node on one of its bones', async () => {
  await edit({ op: 'create', spec: { prefab: 'db://assets/Knight.glb', BoxCollider: { fit: true } } });
  expect((await nodeOf(both.creator, MENU, 'Knight')).components.BoxCollider.center[1]).toBe(1);
  await edit({ op: 'create', parent: 'Knight', bone: 'Hips', spec: { name: 'Belt' } });
  expect((await nodeOf(both.creator, MENU, 'Knight')).components.SkeletalAnimation.sockets).toMatchObject([
    { path: 'Hips/Hand', target: 'Knight/Hand Socket' },
    { path: 'Hips', target: 'Knight/Hips Socket' },
  ]);
});
