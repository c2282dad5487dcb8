import { batch, nodeOf, textOf, write } from '@test/documents';
import { ISLAND, MENU, writeFiles } from '@test/editor-driver';
import { copyFixture } from '@test/projects';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { BothHosts } from './both-hosts';

const MODEL = '0b6a1c52-7d1e-4c55-9a77-3c1f1f0e8a01';
const point = (x: number, y: number, z: number) => ({ __type__: 'cc.Vec3', x, y, z });
const meta = (uuid: string, importer: string, more = {}) => ({
  importer,
  imported: true,
  uuid,
  files: [],
  subMetas: {},
  userData: {},
  ...more,
});

/** A model with two meshes, of which Creator's library holds one. */
function withModel() {
  const root = copyFixture();
  const subMetas = {
    aaaaa: meta(`${MODEL}@aaaaa`, 'gltf-mesh', { name: 'tower.mesh' }),
    bbbbb: meta(`${MODEL}@bbbbb`, 'gltf-mesh', { name: 'moat.mesh' }),
  };
  writeFiles(root, {
    'assets/castle.fbx': 'A model',
    'assets/castle.fbx.meta': JSON.stringify(meta(MODEL, 'fbx', { subMetas })),
    [`library/0b/${MODEL}@aaaaa.json`]: JSON.stringify({
      __type__: 'cc.Mesh',
      _struct: { minPosition: point(-1, 0, -2), maxPosition: point(1, 10, 2) },
    }),
  });
  return root;
}

let both: BothHosts;
let count = 0;
beforeAll(async () => {
  both = await BothHosts.start({ scene: MENU }, withModel);
});
afterAll(() => both.close());

const edit = (document: string, ...ops: Record<string, unknown>[]) =>
  both.write([document], (agent) => batch(agent, document, ...ops));
const componentsOf = async (node: string, document = MENU) =>
  (await nodeOf(both.creator, document, node, true)).components;

async function create(parent: string, spec: object) {
  const name = `N${++count}`;
  expect(await edit(MENU, { op: 'create', parent, spec: { name, ...spec } })).toBe('messages');
  return parent === '/' ? name : `${parent}/${name}`;
}

it('keeps our camera, and a projection that is asked for', async () => {
  const world = { projection: 'PERSPECTIVE', near: 1, clearFlags: 'SOLID_COLOR' };
  for (const spec of [{ template: 'Camera' }, { Camera: { projection: 'PERSPECTIVE' } }])
    expect((await componentsOf(await create('/', spec))).Camera).toMatchObject(world);
  const flat = await create('/', { Camera: { projection: 'ORTHO' } });
  expect((await componentsOf(flat)).Camera).toMatchObject({ ...world, projection: 'ORTHO' });
});

it('fits 2D colliders to the size that the same spec gives', async () => {
  const components = { BoxCollider2D: {}, CircleCollider2D: {}, PolygonCollider2D: {} };
  expect(
    await componentsOf(await create('Canvas', { components, size: [800, 40], anchor: [0, 1] })),
  ).toMatchObject({
    BoxCollider2D: { size: [800, 40], offset: [400, -20] },
    CircleCollider2D: { radius: 400, offset: [400, -20] },
    PolygonCollider2D: {
      points: [
        [0, -40],
        [800, -40],
        [800, 0],
        [0, 0],
      ],
    },
  });
});

it('lets what the call asks for win, also when it is the default', async () => {
  const node = await create('Canvas', { size: [800, 40], anchor: [0, 0] });
  const components = { BoxCollider2D: { size: [1, 1], offset: [0, 0] }, CircleCollider2D: { radius: 1 } };
  await edit(MENU, { op: 'add_component', node, components });
  expect(await componentsOf(node)).toMatchObject(components);

  const { id, path, name, ...spec } = await nodeOf(both.headless, MENU, node);
  expect(await componentsOf(await create('Canvas', spec))).toEqual(await componentsOf(node));
});

it('keeps the points of a polygon on a node that shows a picture', async () => {
  const points = [
    [0, 0],
    [9, 0],
    [0, 9],
  ];
  await edit(MENU, {
    op: 'add_component',
    node: 'Canvas/Mascot',
    component: 'PolygonCollider2D',
    props: { points },
  });
  expect((await componentsOf('Canvas/Mascot')).PolygonCollider2D.points).toEqual(points);
});

it('fits 3D colliders to the mesh, on a new node and on one that was there', async () => {
  const mesh = 'db://assets/castle.fbx/tower.mesh';
  const center = [0, 5, 0];
  const fitted = {
    BoxCollider: { size: [2, 10, 4], center },
    SphereCollider: { radius: 5, center },
    CapsuleCollider: { radius: 2, cylinderHeight: 6, center },
    CylinderCollider: { radius: 2, height: 10, center },
    ConeCollider: { radius: 2, height: 10, center },
    MeshCollider: { mesh },
  };
  const components = Object.fromEntries(Object.keys(fitted).map((name) => [name, {}]));
  const together = await create('/', { components: { ...components, MeshRenderer: { mesh } } });
  const node = await create('/', { MeshRenderer: { mesh } });
  await edit(MENU, { op: 'add_component', node, components });
  for (const path of [together, node]) expect(await componentsOf(path)).toMatchObject(fitted);

  const asked = { 'CapsuleCollider#1': { height: 5 }, 'MeshCollider#1': { mesh: null } };
  await both.write([MENU], (agent) =>
    write(agent, 'scene_edit.apply', MENU, { node, spec: { components: asked } }),
  );
  expect(await componentsOf(node)).toMatchObject({
    'CapsuleCollider#1': { radius: 2, cylinderHeight: 1 },
    'MeshCollider#1': { mesh: null },
  });
});

it('says so when the size of the mesh is not known', async () => {
  const spec = { name: 'Moat', MeshRenderer: { mesh: 'db://assets/castle.fbx/moat.mesh' }, BoxCollider: {} };
  const { live, file } = await both.call((agent) => batch(agent, MENU, { op: 'create', parent: '/', spec }));
  for (const { body } of [live, file])
    expect(body.warnings).toEqual([expect.stringMatching(/BoxCollider on Moat.*not fitted/)]);
});

it('fits in a prefab too, where Creator would not', async () => {
  await both.creator.ok('scene_control.open', { document: ISLAND });
  const spec = { name: 'Floor', template: 'Plane', BoxCollider: {} };
  expect(await edit(ISLAND, { op: 'create', parent: 'Island', spec })).toBe('messages');
  expect((await componentsOf('Island/Floor', ISLAND)).BoxCollider.size).toEqual([10, 0.001, 10]);
});

it("gives a clip's meta the library file that Creator does", async () => {
  const asset = 'db://assets/Wave.anim';
  await both.call((agent) => agent.call('asset_edit.create', { asset, values: {} }));
  for (const { root } of [both.creator, both.headless])
    expect(JSON.parse(textOf(root, `${asset}.meta`)).files).toEqual(['.bin']);
});

it('builds UI below the root of a prefab, and puts that prefab where it was asked', async () => {
  const document = 'db://assets/Signpost.prefab';
  await both.write([document], (agent) => agent.call('scene_control.create', { document, template: '3d' }));
  await both.creator.ok('scene_control.open', { document });
  const spec = { name: 'Text', Label: { string: 'North' }, children: [{ name: 'Arrow', Sprite: {} }] };
  expect(await edit(document, { op: 'create', parent: '/', spec })).toBe('messages');
  await both.creator.ok('scene_control.open', { document: MENU });
  await edit(MENU, { op: 'create', parent: '/', spec: { prefab: document } });
});

it('gives a copy what its source had at that op, and not what later ops give the source', async () => {
  const node = await create('Canvas', { size: [10, 10] });
  const set = (props: object, target = node) => ({ op: 'set', node: target, props });
  const route = await edit(
    MENU,
    set({ width: 20 }),
    {
      op: 'create',
      parent: node,
      spec: { name: 'Early', components: { Sprite: { sizeMode: 'CUSTOM' } }, size: [5, 5] },
    },
    { op: 'duplicate', node, name: 'First' },
    set({ width: 30 }),
    { op: 'duplicate', node, name: 'Second' },
    set({ width: 40 }),
    set({ name: 'Late', size: [6, 6], layer: 'DEFAULT' }, `${node}/Early`),
  );
  expect(route).toBe('messages');
  expect((await componentsOf('Canvas/First')).UITransform.contentSize).toEqual([20, 10]);
  expect((await componentsOf('Canvas/Second/Early')).UITransform.contentSize).toEqual([5, 5]);
});
