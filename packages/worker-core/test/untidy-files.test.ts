import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { allNodes, batch, fileOf, nodeOf, revisionOf, textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

const MENU = 'db://assets/scenes/Menu.scene';
const ISLAND = 'db://assets/prefabs/Island.prefab';
const COIN = 'db://assets/prefabs/Coin.prefab';

function projectWith(document, change) {
  const root = copyFixture();
  const elements = JSON.parse(textOf(root, document));
  for (const element of elements) change(element, elements);
  writeFileSync(fileOf(root, document), JSON.stringify(elements, null, 2));
  return { root, agent: inProcess(root) };
}

const sceneIds = (id) => (element) =>
  '_id' in element && element.__type__ !== 'cc.Scene' && Object.assign(element, { _id: id });
const sameFileIds = (element) =>
  element.fileId && !element.instance && Object.assign(element, { fileId: 'same' });
const noInfos = (element, elements) =>
  element._name &&
  element._parent &&
  !elements[element._prefab.__id__].instance &&
  Object.assign(element, { _prefab: null });

describe('ids that are repeated or missing', () => {
  it.each([
    ['missing in a scene', MENU, sceneIds('')],
    ['repeated in a scene', MENU, sceneIds('same')],
    ['repeated in a prefab', ISLAND, sameFileIds],
    ['missing in a prefab', ISLAND, noInfos],
  ])('%s: a node keeps its id, and the manifest names it', async (_, document, change) => {
    const { agent } = projectWith(document, change);
    let count = 0;
    for (const [a, b, kind] of fc.sample(fc.noBias(fc.tuple(fc.nat(), fc.nat(), fc.nat(3))), {
      seed: 3,
      numRuns: 40,
    })) {
      const before = await allNodes(agent, document);
      const [node, other] = [a, b].map((number) => before[1 + (number % (before.length - 1))]);
      const [op, expected] = [
        [{ op: 'set', name: `Renamed${count}` }, 'set'],
        [{ op: 'move', parent: other.id, index: 0 }, 'moved'],
        [{ op: 'duplicate' }, 'created'],
        [{ op: before.length > 12 ? 'delete' : 'duplicate' }, before.length > 12 ? 'deleted' : 'created'],
      ][kind];
      const { body } = await batch(agent, document, { ...op, node: node.id });
      expect(body.status).not.toBe('partial');
      if (body.status !== 'applied') continue;
      count++;
      const structural = body.manifest.changes.filter(({ component, asset }) => !component && !asset);
      expect(
        structural.map(({ kind }) => kind),
        JSON.stringify(op),
      ).toEqual([expected]);
      if (expected === 'deleted' || expected === 'set') expect(structural[0].id).toBe(node.id);
      const names = new Map(before.map(({ id, name }) => [id, name]));
      const stayed = (await allNodes(agent, document)).filter(({ id }) => names.has(id));
      expect(stayed.length).toBe(before.length - (expected === 'deleted' ? structural[0].nodes : 0));
      for (const { id, name } of stayed) if (id !== node.id) expect(name).toBe(names.get(id));
    }
    expect(count).toBeGreaterThan(15);
  });

  it('an override stays with the last holder of a fileId when that is moved', async () => {
    const { agent } = projectWith(COIN, (element, elements) => {
      const infoOf = (name) => elements[elements.find(({ _name }) => _name === name)._prefab.__id__];
      if (element._name === 'Icon') infoOf('Icon').fileId = infoOf('Sparkle').fileId;
    });
    const level = 'db://assets/scenes/Level.scene';
    const sparkle = 'Canvas/World/BonusCoin/Sparkle';
    await batch(agent, level, { op: 'set', node: sparkle, props: { position: [7, 7, 7] } });
    await batch(agent, COIN, { op: 'move', node: 'Coin/Sparkle', index: 0 });
    expect((await nodeOf(agent, level, sparkle)).position).toEqual([7, 7, 7]);
  });
});

describe('Euler angles that do not match the quaternion', () => {
  const turned = { __type__: 'cc.Quat', x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 };
  const stale = (element) => element._name === 'Title' && Object.assign(element, { _lrot: turned });

  it('get shows the quaternion, setting the angles turns the node, and the manifest sets it back', async () => {
    const { root, agent } = projectWith(MENU, stale);
    const original = textOf(root, MENU);
    const set = async (props) => (await batch(agent, MENU, { op: 'set', node: 'Canvas/Title', props })).body;
    const quaternion = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
    expect((await nodeOf(agent, MENU, 'Canvas/Title')).quaternion).toEqual(quaternion);
    const { manifest } = await set({ rotation: [0, 0, 0] });
    expect(manifest.changes).toMatchObject([
      { property: 'quaternion', before: quaternion, after: [0, 0, 0, 1] },
    ]);
    expect((await nodeOf(agent, MENU, 'Canvas/Title')).quaternion).toBeUndefined();
    await set({ rotation: [0, 0, 0], quaternion });
    expect(textOf(root, MENU)).toBe(original);
  });
});

it('a value that an older file lacks leaves no trace once it is set back', async () => {
  const { root, agent } = projectWith(
    MENU,
    (element) => delete element._mobility && delete element._isItalic,
  );
  const original = textOf(root, MENU);
  const set = (mobility, isItalic) =>
    batch(agent, MENU, { op: 'set', node: 'Canvas/Title', props: { mobility, isItalic } });
  expect((await set('Movable', true)).body.status).toBe('applied');
  await set('Static', false);
  expect(textOf(root, MENU)).toBe(original);
});

describe('a script that cannot be read', () => {
  const level = 'db://assets/scenes/Level.scene';
  const root = copyFixture();
  for (const name of ['Level', 'Milestone'])
    writeFileSync(fileOf(root, `db://assets/scripts/${name}.ts`), '');
  const agent = inProcess(root);
  const set = async (props) => (await batch(agent, level, { op: 'set', node: 'Canvas', props })).body;

  it('keeps the classes and references of lists that are emptied and set back', async () => {
    const shown = await nodeOf(agent, level, 'Canvas');
    const { manifest } = await set({ milestones: [], luckyCoins: [] });
    expect(manifest.changes).toHaveLength(2);
    await set(Object.fromEntries(manifest.changes.map(({ property, before }) => [property, before])));
    expect(await nodeOf(agent, level, 'Canvas')).toEqual(shown);
    expect(textOf(root, level)).toContain('"__type__": "Milestone"');
  });

  it('does not store a path as text where a reference was', async () => {
    await set({ player: null });
    expect((await set({ player: 'Canvas/Player' })).error.message).toContain('{"node"}');
    expect((await set({ player: { node: 'Canvas/Player', component: 'Player' } })).status).toBe('applied');
  });
});

describe('revisions', () => {
  const nodeNamed = (elements, name) => elements.find(({ _name }) => _name === name);
  const moved = (name) => (elements) => Object.assign(nodeNamed(elements, name)._lpos, { x: 77, y: 77 });
  const hidden = (element) => element._name === 'Help' && Object.assign(element, { _active: false });

  it.each([
    ['a move', true, moved('Title')],
    ['a move of a child that its Layout passes over', true, moved('Help')],
    ['another order of children', true, (elements) => nodeNamed(elements, 'Buttons')._children.reverse()],
    ['another order of components', true, (elements) => nodeNamed(elements, 'Title')._components.reverse()],
    [
      'a value that is left out at its default',
      false,
      (elements) => delete nodeNamed(elements, 'Title')._mobility,
    ],
    ['formatting', false, () => {}],
  ])('%s changes it: %s', async (_, changes, change) => {
    const { root, agent } = projectWith(MENU, hidden);
    const before = await revisionOf(agent, MENU);
    const elements = JSON.parse(textOf(root, MENU));
    change(elements);
    writeFileSync(fileOf(root, MENU), JSON.stringify(elements));
    expect((await revisionOf(agent, MENU)) !== before).toBe(changes);
  });
});

it('an instance of a model keeps its overrides, and takes a value that only looks like its own', async () => {
  const root = copyFixture();
  const agent = inProcess(root);
  const uuid = '5d0f3c1e-2b7a-4e59-8c44-91a7e6d2b0f3';
  const scene = {
    importer: 'gltf-scene',
    uuid: `${uuid}@1a2b3`,
    id: '1a2b3',
    name: 'Hero.prefab',
    userData: {},
    subMetas: {},
  };
  const model = fileOf(root, 'db://assets/Hero.fbx');
  writeFileSync(model, '');
  writeFileSync(
    `${model}.meta`,
    JSON.stringify({ ver: '2.3.14', importer: 'fbx', uuid, subMetas: { '1a2b3': scene }, userData: {} }),
  );
  const imported = JSON.parse(textOf(root, COIN));
  Object.assign(imported[1]._lscale, { x: 100 });
  const library = join(root, 'library', uuid.slice(0, 2));
  const importModel = () => {
    mkdirSync(library, { recursive: true });
    writeFileSync(join(library, `${scene.uuid}.json`), JSON.stringify(imported));
  };
  importModel();
  await batch(agent, MENU, {
    op: 'create',
    spec: { prefab: 'db://assets/Hero.fbx', children: [{ name: 'Icon', x: 5, children: [{ name: 'Hat' }] }] },
  });
  rmSync(library, { recursive: true });
  expect(await nodeOf(agent, MENU, 'Hero')).toMatchObject({ contentUnknown: true });
  const reset = async () =>
    (await batch(agent, MENU, { op: 'set', node: 'Hero', props: { scale: 1 } })).body.status;
  expect([await reset(), await reset()]).toEqual(['applied', 'unchanged']);
  expect((await batch(agent, MENU, { op: 'duplicate', node: 'Hero', name: 'Twin' })).body.status).toBe(
    'applied',
  );
  importModel();
  for (const name of ['Hero', 'Twin']) {
    expect((await nodeOf(agent, MENU, name)).scale).toBeUndefined();
    expect((await nodeOf(agent, MENU, `${name}/Icon`)).position[0]).toBe(5);
    expect((await nodeOf(agent, MENU, `${name}/Icon/Hat`)).name).toBe('Hat');
  }
});

it('a prefab whose root is an instance of another is edited and instantiated through overrides', async () => {
  const root = copyFixture();
  const agent = inProcess(root);
  const variant = 'db://assets/prefabs/Gold.prefab';
  await agent.ok('scene_control.create', { document: variant });
  const coin = JSON.parse(textOf(root, COIN));
  const instance = {
    __type__: 'cc.PrefabInstance',
    fileId: 'gold',
    prefabRootNode: { __id__: 1 },
    propertyOverrides: [],
  };
  const asset = { __uuid__: JSON.parse(textOf(root, `${COIN}.meta`)).uuid };
  const { fileId } = coin[coin[1]._prefab.__id__];
  const info = { __type__: 'cc.PrefabInfo', root: { __id__: 1 }, asset, fileId, instance: { __id__: 3 } };
  writeFileSync(
    fileOf(root, variant),
    JSON.stringify(
      [coin[0], { __type__: 'cc.Node', _parent: null, _prefab: { __id__: 2 } }, info, instance],
      null,
      2,
    ),
  );
  const ops = [
    { op: 'set', node: 'Icon', props: { color: 'yellow' } },
    { op: 'create', parent: '/', name: 'Glow' },
  ];
  expect((await batch(agent, variant, ...ops)).body.status).toBe('applied');
  const placed = await batch(agent, MENU, {
    op: 'create',
    spec: {
      prefab: variant,
      children: [
        { name: 'Glow', x: 3 },
        { name: 'Icon', x: 4 },
      ],
    },
  });
  expect(placed.body.status).toBe('applied');
  expect(await nodeOf(agent, MENU, 'Gold/Icon')).toMatchObject({
    components: { Sprite: { color: '#ffff00' } },
  });
  expect((await nodeOf(agent, MENU, 'Gold/Glow')).position[0]).toBe(3);
});
