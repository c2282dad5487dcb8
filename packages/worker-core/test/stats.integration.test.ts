import { writeFileSync } from 'node:fs';
import { batch, fileOf } from '@test/documents';
import { knightGlb } from '@test/models';
import { type Served, serve } from '@test/serve';
import { sceneWith, sprite } from '@test/ui-scenes';
import { cube, worldWith } from '@test/world-scenes';
import { afterAll, beforeAll, expect, it } from 'vitest';

let game: Served;
beforeAll(async () => {
  game = await serve();
});
afterAll(() => game.close());

const stats = (document, more = {}) => game.ok('scene_query.stats', { document, ...more });
const row = (count, more = {}) =>
  Array.from({ length: count }, (_, place) => cube(`Cube${place}`, [place - 1, 0, -5], more));

it('counts what the camera draws, and lists all meshes by weight', async () => {
  const document = await worldWith(game, [
    ...row(3),
    { name: 'Ball', template: 'Sphere', position: [0, 0, 9] },
    { name: 'Off', template: 'Torus', position: [0, 0, -5], active: false },
  ]);
  expect(await stats(document)).toMatchObject({
    triangles: 36,
    drawCalls: 3,
    totals: { meshes: 4, triangles: 2416, materials: 1, shadowCasters: 0 },
    heaviest: [
      { node: 'Ball', each: 2380, count: 1, triangles: 0 },
      { node: 'Cube0', each: 12, count: 3, triangles: 36, drawCalls: 3 },
    ],
  });
  expect(await stats(document, { root: 'Off' })).toMatchObject({ triangles: 2048, drawCalls: 1 });
});

it('joins instances, and counts a texture once', async () => {
  const asset = 'db://assets/Many.mtl';
  const values = {
    effect: 'standard',
    mainTexture: 'db://assets/textures/gem.png',
    defines: { USE_INSTANCING: true },
  };
  await game.ok('asset_edit.create', { asset, values });
  const reply = await stats(await worldWith(game, row(3, { MeshRenderer: { sharedMaterials: [asset] } })));
  expect(reply).toMatchObject({
    triangles: 36,
    drawCalls: 1,
    materials: [{ material: asset, instanced: true }],
  });
  const [{ image, size }, ...others] = reply.textures;
  expect([image, others, reply.textureBytes]).toEqual([values.mainTexture, [], size[0] * size[1] * 4]);
});

it('draws a mesh again for its shadow and for a lamp that reaches it', async () => {
  const lamp = { template: 'SphereLight', position: [-3, 0, -5] };
  const document = await worldWith(game, [...row(3, { MeshRenderer: { shadowCastingMode: 'ON' } }), lamp]);
  expect(Object.keys((await stats(document)).frame)).toEqual(['meshes', 'lights']);
  await batch(
    game,
    document,
    { op: 'set', node: '/', props: { shadows: { enabled: true, type: 'ShadowMap' } } },
    { op: 'set', node: 'Main Light', components: { DirectionalLight: { shadowEnabled: true, csmLevel: 1 } } },
  );
  expect((await stats(document)).frame).toMatchObject({
    lights: { drawCalls: 1 },
    shadows: { triangles: 36, drawCalls: 3 },
  });
});

it('draws a planar shadow for each caster in view, wherever the shadow falls', async () => {
  const casting = { MeshRenderer: { shadowCastingMode: 'ON' } };
  const document = await worldWith(game, [
    cube('High', [0, 20, -22], casting),
    cube('Higher', [0, 9, -5], casting),
  ]);
  const shadows = { enabled: true, type: 'Planar', planeHeight: 0 };
  const drawn = async (rotation) => {
    await batch(
      game,
      document,
      { op: 'set', node: '/', props: { shadows } },
      { op: 'set', node: 'Main Light', props: { rotation } },
    );
    return (await stats(document)).frame.shadows;
  };
  for (const rotation of [
    [-90, 0, 0],
    [-20, 180, 0],
  ])
    expect(await drawn(rotation)).toEqual({ triangles: 12, drawCalls: 1 });
});

it('names what draws more than the figures hold', async () => {
  const document = await worldWith(game, [
    { name: 'Mirror', ReflectionProbe: { probeType: 'PLANAR' } },
    { name: 'Baked', ReflectionProbe: {} },
    { name: 'Effects', components: { 'cc.PostProcess': {} } },
  ]);
  expect((await stats(document)).unknown).toEqual(['planar reflection: Mirror', 'post-processing: Effects']);
});

it('reads a model, and gives no figure for one that it cannot read', async () => {
  const asset = 'db://assets/Knight.glb';
  await game.ok('asset_edit.import', { asset, base64: (await knightGlb()).toString('base64') });
  expect(await stats(asset)).toMatchObject({ triangles: 4, drawCalls: 2 });
  const document = await worldWith(game, [{ prefab: asset, position: [0, 0, -5] }]);
  writeFileSync(fileOf(game.root, asset), 'damaged');
  const { triangles, drawCalls, totals, unknown } = await stats(document);
  expect([triangles, drawCalls, totals.triangles]).toEqual([undefined, undefined, undefined]);
  expect(unknown).toContain('unreadable mesh: Knight');
});

it('reads the model that a script holds as its prefab', async () => {
  const asset = 'db://assets/Spawned.glb';
  await game.ok('asset_edit.import', { asset, base64: (await knightGlb()).toString('base64') });
  const document = await worldWith(game, [
    { name: 'Spawner', Level: { coinPrefab: `${asset}/Spawned.prefab` } },
  ]);
  expect(await stats(document)).toMatchObject({ textureBytes: 0 });
});

it('says what breaks each 2D batch', async () => {
  const named = (name, Sprite = {}) => sprite(Sprite, { name });
  const children = [
    named('Gem', { spriteFrame: 'db://assets/textures/gem.png', type: 'SLICED' }),
    { name: 'Text', Label: { string: 'a' } },
    named('After'),
    { name: 'Cached', Label: { string: 'a', cacheMode: 'BITMAP' } },
    named('Gray', { grayscale: true }),
    { name: 'Window', Mask: {}, children: [named('Inside')] },
  ];
  const reply = await stats((await sceneWith(game, sprite({}, { children }))).document);
  expect(reply).toMatchObject({ triangles: 34, drawCalls: 7 });
  expect(reply.batchBreaks).toEqual([
    { cause: 'label', count: 2, nodes: ['Canvas/A/Text', 'Canvas/A/After'] },
    { cause: 'material', count: 1, nodes: ['Canvas/A/Gray'] },
    { cause: 'mask', count: 3, nodes: ['Canvas/A/Window', 'Canvas/A/Window/Inside'] },
  ]);
});
