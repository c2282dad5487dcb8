import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { allNodes, batch, fileOf, nodeOf, textOf, write } from '@test/documents';
import { crateFbx, knightGlb, knightGltf } from '@test/models';
import { type Served, serve } from '@test/serve';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';

const SCENE = 'db://assets/Yard.scene';
const url = (name) => `db://assets/models/${name}`;

let game: Served;
beforeAll(async () => {
  game = await serve();
  await game.ok('scene_control.create', { document: SCENE, template: '3d' });
});
afterAll(() => game.close());

const add = (name, content) =>
  game.call('asset_edit.import', { asset: url(name), base64: Buffer.from(content).toString('base64') });
const info = (name) => game.ok('asset_query.info', { asset: url(name) });
const metaOf = (name) => JSON.parse(textOf(game.root, url(`${name}.meta`)));
const outline = async (document) =>
  (await allNodes(game, document)).map(({ path, components }) => [path, ...components].join(' '));

function editMeta(name, change) {
  const meta = metaOf(name);
  change(meta);
  writeFileSync(fileOf(game.root, url(`${name}.meta`)), JSON.stringify(meta));
}

it('a new model is outlined, instanced, overridden and unlinked at once', async () => {
  const { body } = await add('Knight.glb', await knightGlb());
  expect([body.status, body.warnings]).toEqual(['applied', undefined]);
  expect(await info('Knight.glb')).toMatchObject({
    nodes: 4,
    triangles: 4,
    bones: 2,
    seconds: { Wave: 1.5 },
  });
  expect(
    Object.values(metaOf('Knight.glb').subMetas)
      .map(({ name }) => name)
      .sort(),
  ).toEqual([
    ...['Body.mesh', 'Knight.prefab', 'Rig.skeleton', 'Shield.mesh', 'Steel.material', 'Wave.animation'],
  ]);
  expect(await outline(url('Knight.glb'))).toEqual([
    'Knight cc.SkeletalAnimation',
    'Knight/Body cc.SkinnedMeshRenderer',
    'Knight/Hips',
    'Knight/Hips/Hand',
    'Knight/Hand Socket',
    'Knight/Hand Socket/Shield cc.MeshRenderer',
  ]);
  await batch(game, SCENE, { op: 'create', spec: { prefab: url('Knight.glb') } });
  const node = 'Knight/Hand Socket/Shield';
  await batch(
    game,
    SCENE,
    { op: 'set', node, props: { scale: 2 } },
    { op: 'add_component', node, components: { BoxCollider: {} } },
  );
  expect((await game.ok('scene_query.overrides', { document: SCENE })).overrides).toMatchObject([
    { node },
    { node },
  ]);
  expect((await write(game, 'prefab_edit.unlink', SCENE, { node: 'Knight' })).body.status).toBe('applied');
  expect(await nodeOf(game, SCENE, node)).toMatchObject({
    scale: [2, 2, 2],
    components: { BoxCollider: { size: [0.1, 0.4, 0.4].map((side) => expect.closeTo(side)) } },
  });
  expect((await nodeOf(game, SCENE, 'Knight/Hand Socket')).position).toEqual([0.5, 1.25, 0]);
  // The sample game is 2D, and has the 3D modules switched off.
  const { problems } = await game.ok('project_query.check');
  expect(problems.filter(({ kind }) => kind !== 'missing_module')).toEqual([]);
});

it('an FBX file is turned upright and put in metres, with the ids that Creator gives such names', async () => {
  await add('1989_dog.fbx', crateFbx().replace('Model::Crate', 'Model::dog_geo'));
  // As in the meta of a public model with these names.
  expect(metaOf('1989_dog.fbx').subMetas).toMatchObject({
    '32b7c': { name: 'dog_geo.mesh' },
    '41bb1': { name: '1989_dog.prefab' },
  });
  expect((await info('1989_dog.fbx/dog_geo.mesh')).bounds).toEqual([
    [-0.5, -0.5, 0],
    [0.5, 0.5, 2],
  ]);
  expect(await nodeOf(game, url('1989_dog.fbx'), '1989_dog/dog_geo')).toMatchObject({
    rotation: [-90, 0, 0],
  });
  expect((await nodeOf(game, url('1989_dog.fbx'), '1989_dog/dog_geo/盖子')).position).toEqual([0, 0, 2]);
  expect(await info('1989_dog.fbx')).toMatchObject({ triangles: 3, seconds: { Open: 1 } });
  await batch(game, SCENE, { op: 'create', spec: { prefab: url('1989_dog.fbx') } });
  expect(textOf(game.root, SCENE)).toContain('"fileId": "ac9sIUs81cNJNTGKv3Od+I"');
});

it('a glTF that another tool wrote is imported by the write that names it, and its clip keeps its settings', async () => {
  const { text, data } = await knightGltf();
  writeFileSync(fileOf(game.root, url('Hero@Run.gltf')), `\uFEFF${text.replaceAll('\n', '\r\n')}`);
  writeFileSync(fileOf(game.root, url('knight data.bin')), data);
  await batch(game, SCENE, { op: 'create', spec: { prefab: url('Hero@Run.gltf') } });
  expect(await outline(SCENE)).toContain('Hero@Run/Hips/Hand');
  const asset = url('Hero@Run.gltf/Run.animation');
  const { revision } = await info('Hero@Run.gltf');
  await game.ok('asset_edit.configure', {
    asset,
    values: { speed: 2 },
    expectedRevisions: { [url('Hero@Run.gltf')]: revision },
  });
  expect(metaOf('Hero@Run.gltf').userData.animationImportSettings[0].splits).toMatchObject([
    { name: 'Run', speed: 2 },
  ]);
});

it.each([
  [
    'the import setting legacyFbxImporter',
    (meta) => Object.assign(meta.userData, { legacyFbxImporter: true }),
  ],
  ['the import setting lods', (meta) => Object.assign(meta.userData, { lods: { enable: true } })],
  ["its importer's version is 2.4.0", (meta) => Object.assign(meta, { ver: '2.4.0' })],
  ['its meta lists 1 materials where the file has 2', (meta) => meta.userData.assetFinder.materials.pop()],
  [
    'triangleCount 9 for Crate.mesh',
    (meta) => Object.assign(Object.values(meta.subMetas)[0].userData, { triangleCount: 9 }),
  ],
])('a model stays unknown for %s', async (reason, change) => {
  const stem = reason.replace(/\W/g, '');
  await add(`${stem}.fbx`, crateFbx());
  await batch(game, SCENE, { op: 'create', spec: { prefab: url(`${stem}.fbx`) } });
  editMeta(`${stem}.fbx`, change);
  expect((await info(`${stem}.fbx`)).contentUnknown).toContain(reason);
  expect(await nodeOf(game, SCENE, stem)).toMatchObject({ contentUnknown: true });
});

it.each([
  ['axes are +X +Y -Z', { settings: { UpAxis: 1, FrontAxis: 2 } }],
  ["takes its parent's scale", { crate: { 'Lcl Scaling': [2, 2, 2] }, lid: { InheritType: 2 } }],
])('a new model gets no sub-assets where its %s', async (reason, options) => {
  const name = `${reason.replace(/\W/g, '')}.fbx`;
  expect((await add(name, crateFbx(options))).body.warnings).toEqual([
    expect.stringContaining('Only Creator'),
  ]);
  expect(metaOf(name).subMetas).toEqual({});
  expect((await game.call('scene_query.tree', { document: url(name) })).body.error.message).toContain(reason);
});

it("Creator's import is used until the file changes, and a change is seen at once", async () => {
  await add('Box.fbx', crateFbx());
  const { uuid } = await info('Box.fbx/Crate.mesh');
  writeFileSync(fileOf(game.root, url('Box.fbx')), crateFbx({ settings: { UnitScaleFactor: 10 } }));
  expect((await info('Box.fbx/Crate.mesh')).bounds[1]).toEqual([5, 5, 20]);
  const copy = join(game.root, 'library', uuid.slice(0, 2), `${uuid}.json`);
  mkdirSync(dirname(copy), { recursive: true });
  const _struct = { minPosition: { x: 0, y: 0, z: 0 }, maxPosition: { x: 7, y: 7, z: 7 } };
  writeFileSync(copy, JSON.stringify({ _struct }));
  expect((await info('Box.fbx/Crate.mesh')).bounds[1]).toEqual([7, 7, 7]);
});

it('a damaged model is refused with the cause', async () => {
  const { text } = await knightGltf();
  const changed = (change) => {
    const json = JSON.parse(text);
    change(json);
    return JSON.stringify(json);
  };
  const cases = [
    ['a.fbx', 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n', 'Git LFS pointer'],
    ['a.fbx', crateFbx().slice(0, 900), 'not a readable model'],
    ['a.fbx', `Kaydara FBX Binary  \0\x1a\0${'\x01'.repeat(40)}`, 'end offset'],
    ['a.glb', (await knightGlb()).subarray(0, 100), 'not a readable model'],
    ['a.gltf', changed(({ nodes }) => Object.assign(nodes[0], { children: [0] })), 'in its tree twice'],
    ['a.gltf', changed(({ nodes }) => Object.assign(nodes[0], { mesh: 99 })), 'no mesh 99'],
  ];
  for (const [name, content, cause] of cases)
    expect((await add(name, content)).body.error).toMatchObject({
      code: 'INVALID_VALUE',
      message: expect.stringContaining(cause),
    });
});

it('no change of a few bytes gives anything but a model or a refusal', async () => {
  const files = { glb: await knightGlb(), fbx: Buffer.from(crateFbx()) };
  const changes = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 45, 48, 57, 255)), {
    minLength: 1,
    maxLength: 3,
  });
  let count = 0;
  const property = fc.asyncProperty(fc.constantFrom('glb', 'fbx'), changes, async (extension, edits) => {
    const content = Buffer.from(files[extension]);
    for (const [place, byte] of edits) content[place % content.length] = byte;
    const name = `changed${count++}.${extension}`;
    const { body } = await add(name, content);
    expect(body.error?.code ?? body.status).toMatch(/^(INVALID_VALUE|applied)$/);
    if (!body.error) expect((await info(name)).url).toBe(url(name));
  });
  await fc.assert(property, { seed: 17, numRuns: 30 });
});
