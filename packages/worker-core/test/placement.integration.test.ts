import { batch, nodeOf, textOf, write } from '@test/documents';
import { crateFbx, knightGlb } from '@test/models';
import { type Served, serve } from '@test/serve';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';

const SCENE = 'db://assets/Yard.scene';
const [KNIGHT, TENT] = ['db://assets/Knight.glb', 'db://assets/Tent.fbx'];

let game: Served;
beforeAll(async () => {
  game = await serve();
  await game.ok('asset_edit.import', { asset: KNIGHT, base64: (await knightGlb()).toString('base64') });
  await game.ok('asset_edit.import', { asset: TENT, base64: Buffer.from(crateFbx()).toString('base64') });
  await game.ok('scene_control.create', { document: SCENE, template: '3d' });
});
afterAll(() => game.close());

async function edit(...ops) {
  const { body, text } = await batch(game, SCENE, ...ops);
  expect(body.status, text).toMatch(/^(applied|unchanged)$/);
  return body;
}
const create = (spec, more = {}) => edit({ op: 'create', spec, ...more });
const refusal = async (op) => (await batch(game, SCENE, op)).body.error?.message;
const entryOf = async (root) => (await game.ok('scene_query.space', { document: SCENE, root })).nodes[0];
const near = (values) => values.map((value) => expect.closeTo(value, 2));

it('lets an op name a node that a later op creates', async () => {
  const hinge = (connectedBody) => ({ RigidBody: {}, HingeConstraint: { connectedBody } });
  await edit(
    { op: 'create', parent: 'Pen/Gate', spec: { name: 'Bell' } },
    { op: 'create', parent: 'Pen', spec: { name: 'Gate', components: hinge('Pen/Post') } },
    { op: 'create', spec: { name: 'Pen' } },
    { op: 'create', spec: { name: 'Ox', template: 'Cube', worldPosition: [70, 9, 0], standOn: 'Pen/Post' } },
    { op: 'create', spec: { name: 'Dog', components: hinge('Pen/Post'), lookAt: 'Pen/Post' } },
    { op: 'set', node: 'Dog', component: 'HingeConstraint', props: { connectedBody: null } },
    { op: 'create', parent: 'Pen', spec: { name: 'Post', template: 'Cube', x: 70 } },
    { op: 'add_component', node: 'Pen/Post', components: hinge('Pen/Gate') },
  );
  const bodyOf = async (node) => (await nodeOf(game, SCENE, node)).components.HingeConstraint.connectedBody;
  expect(JSON.stringify(await bodyOf('Pen/Gate'))).toContain('Pen/Post');
  expect(await bodyOf('Dog')).toBeUndefined();
  expect((await entryOf('Ox')).world).toEqual([70, 1, 0]);
  expect((await nodeOf(game, SCENE, 'Dog')).rotation).toEqual(near([0, -90, 0]));
  await nodeOf(game, SCENE, 'Pen/Gate/Bell');

  const early = { op: 'create', spec: { name: 'Cat', components: hinge('Mouse') } };
  const late = { op: 'create', spec: { name: 'Mouse', components: { RigidBody: {} } } };
  const errorOf = async (...ops) => (await batch(game, SCENE, ...ops)).body.error.message;
  expect(await errorOf(early, { op: 'create', name: 'Moose' })).toMatch(/^ops\[0\].*no node "Mouse"/);
  expect(await errorOf(early, { op: 'duplicate', node: 'Cat' }, late)).toMatch(/^ops\[0\].*no node "Mouse"/);
  expect(await errorOf({ ...late, parent: 'Pem' }, { op: 'delete', node: 'Pem/Mouse' })).toMatch(
    /no node "Pem"/,
  );
  await edit(...['Pen', 'Ox', 'Dog'].map((node) => ({ op: 'delete', node })));
});

it('worldPosition, lookAt and keepWorld hold under any parent', async () => {
  await create({
    name: 'Arm',
    children: [
      { name: 'Eye', template: 'Camera' },
      { name: 'Box', template: 'Cube' },
    ],
  });
  const triple = (min, max) => fc.tuple(...[0, 1, 2].map(() => fc.integer({ min, max })));
  const [point, angles, size] = [triple(-9, 9), triple(-180, 180), fc.constantFrom(0.5, 3, -2)];
  const property = fc.asyncProperty(
    point,
    angles,
    size,
    point,
    triple(10, 20),
    async (position, rotation, scale, eye, at) => {
      const props = { worldPosition: eye, lookAt: at };
      await edit(
        { op: 'set', node: 'Arm', props: { position, rotation, scale } },
        { op: 'set', node: 'Arm/Eye', props },
      );
      const length = Math.hypot(...at.map((value, axis) => value - eye[axis]));
      const forward = at.map((value, axis) => (value - eye[axis]) / length);
      expect(await entryOf('Arm/Eye')).toMatchObject({ world: near(eye), forward: near(forward) });
      expect((await edit({ op: 'set', node: 'Arm/Eye', props })).status).toBe('unchanged');
      const { bounds } = await entryOf('Arm/Box');
      await edit({ op: 'move', node: 'Arm/Box', parent: '/', keepWorld: true });
      expect((await entryOf('Box')).bounds).toEqual(bounds.map(near));
      await edit({ op: 'move', node: 'Box', parent: 'Arm', keepWorld: true });
      expect((await entryOf('Arm/Box')).bounds).toEqual(bounds.map(near));
    },
  );
  await fc.assert(property, { seed: 17, numRuns: 12 });
});

it('a character turns its front to a node and stays upright, and a camera can look straight down', async () => {
  await create({ name: 'Goal', position: [5, 3, 0] });
  await create({ name: 'Hero', lookAt: { at: 'Goal', front: '+z', upright: true } });
  expect((await nodeOf(game, SCENE, 'Hero')).rotation).toEqual([0, 90, 0]);
  await create({ name: 'Above', position: [0, 9, 0], lookAt: [0, 0, 0] });
  expect((await nodeOf(game, SCENE, 'Above')).rotation).toEqual([-90, 0, 0]);
});

it('a node stands on the triangles under it, even of a node that comes later, and a second run changes nothing', async () => {
  const children = [
    { prefab: KNIGHT, position: [0, 0, 0], standOn: '../Table' },
    { name: 'Table', template: 'Cube', position: [0, 7, 0], scale: [3, 1, 3], standOn: '../Floor' },
    { name: 'Floor', template: 'Plane', worldPosition: [0, -1, 0] },
  ];
  const apply = async () =>
    (await write(game, 'scene_edit.apply', SCENE, { parent: '/', spec: { name: 'Room', y: 5, children } }))
      .body;
  expect([(await apply()).status, (await apply()).status]).toEqual(['applied', 'unchanged']);
  expect((await entryOf('Room/Table')).world).toEqual([0, -0.5, 0]);
  expect((await entryOf('Room/Knight')).world).toEqual([0, 0, 0]);
  // The tent's one wall rises from z = 0.5 on the ground to 2 m over its middle.
  await create({ prefab: TENT, position: [20, 0, 0] });
  await create({ name: 'Fly', worldPosition: [20, 5, 0.25], standOn: 'Tent' });
  expect((await entryOf('Fly')).world).toEqual([20, 1, 0.25]);
});

it('of several storeys a node takes the nearest, and never a surface that faces down', async () => {
  const storeys = [0, 4].map((y) => ({ name: `Storey${y}`, template: 'Plane', y }));
  // The tent's base faces up, so upside down it is a ceiling.
  await create({
    name: 'House',
    x: -30,
    children: [...storeys, { prefab: TENT, y: 1.5, rotation: [180, 0, 0] }],
  });
  for (const [y, floor] of [
    [1.4, 0],
    [3, 4],
    [50, 4],
  ]) {
    await create({ name: `Guest${y}`, position: [-30, y, 0.25], standOn: 'House' });
    expect((await entryOf(`Guest${y}`)).world[1]).toBe(floor);
  }
});

it('fit goes round the meshes below a node, in its own space, along the direction of a capsule', async () => {
  const children = [-2, 2].map((x) => ({ name: `Wheel${x}`, template: 'Cube', position: [x, 1, 0] }));
  const components = { BoxCollider: { fit: true }, CapsuleCollider: { fit: true, direction: 'X_AXIS' } };
  await create({ name: 'Cart', rotation: [0, 30, 0], scale: 3, components, children });
  expect((await nodeOf(game, SCENE, 'Cart', true)).components).toMatchObject({
    BoxCollider: { size: [5, 1, 1], center: [0, 1, 0] },
    CapsuleCollider: { radius: 0.5, cylinderHeight: 4 },
  });
  await edit(
    { op: 'delete', node: 'Cart/Wheel-2' },
    { op: 'set', node: 'Cart', components: { BoxCollider: { fit: true } } },
  );
  expect((await nodeOf(game, SCENE, 'Cart')).components.BoxCollider).toEqual({ center: [2, 1, 0] });
});

it('a node on a bone goes under a socket, which is made once', async () => {
  await create({ name: 'Guard', position: [0, 0, 4], children: [{ prefab: KNIGHT }] });
  await create({ name: 'Sword' }, { parent: 'Guard', bone: 'Hand' });
  await create({ name: 'Belt' }, { parent: 'Guard', bone: 'Hips' });
  await create({ name: 'Purse', position: [1, 1, 1] });
  await edit({ op: 'move', node: 'Purse', parent: 'Guard', bone: 'Hips', keepWorld: true });
  expect((await entryOf('Guard/Knight/Hand Socket/Sword')).world).toEqual([0.5, 1.25, 4]);
  expect((await entryOf('Guard/Knight/Hips Socket/Belt')).world).toEqual([0, 1, 4]);
  expect((await entryOf('Guard/Knight/Hips Socket/Purse')).world).toEqual([1, 1, 1]);
  expect((await nodeOf(game, SCENE, 'Guard/Knight')).components.SkeletalAnimation.sockets).toMatchObject([
    { path: 'Hips/Hand', target: 'Guard/Knight/Hand Socket' },
    { path: 'Hips', target: 'Guard/Knight/Hips Socket' },
  ]);
  // The sample game's physics has no capsules.
  expect((await game.ok('project_query.check')).problems).toMatchObject([
    { kind: 'missing_module', node: 'Cart', component: 'CapsuleCollider' },
  ]);
});

it('refuses what it cannot do, with the cause, and changes nothing', async () => {
  await create({ name: 'Flat', scale: 0, children: [{ name: 'In' }] });
  await create({ name: 'Slab', template: 'Cube', position: [50, 0, 0] });
  await create({ name: 'Lone', children: [{ prefab: KNIGHT }, { name: 'Empty' }] });
  const before = textOf(game.root, SCENE);
  const set = (props, node = 'Lone') => ({ op: 'set', node, props });
  for (const [op, cause] of [
    [set({ worldPosition: [1, 2, 3], x: 1 }), 'worldPosition or x, not both'],
    [set({ worldPosition: [1, 2, 3] }, 'Flat/In'), 'a scale of 0'],
    [set({ lookAt: [0, 0, 0] }), 'the place where it is'],
    [set({ lookAt: { at: 'Slab', front: 'x' } }), '"-z" or "+z"'],
    [set({ standOn: 'Lone/Knight' }), 'not itself or below it'],
    [set({ standOn: 'Flat' }), 'no active mesh'],
    [set({ standOn: 'Slab' }), 'spans x 49.5 to 50.5 and z -0.5 to 0.5'],
    [
      { op: 'add_component', node: 'Lone/Empty', components: { BoxCollider: { fit: true } } },
      'nothing at or below it',
    ],
    [{ op: 'create', parent: 'Lone', bone: 'Hnad', name: 'A' }, 'Did you mean "Hand"'],
    [{ op: 'create', parent: 'Slab', bone: 'Hand', name: 'A' }, 'has no skeleton'],
  ])
    expect(await refusal(op)).toContain(cause);
  expect(textOf(game.root, SCENE)).toBe(before);
});
