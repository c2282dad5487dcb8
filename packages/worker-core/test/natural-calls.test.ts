import { writeFileSync } from 'node:fs';
import { allNodes, batch, fileOf, nodeOf, textOf, write } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import { afterEach, describe, expect, it } from 'vitest';

const MENU = 'db://assets/scenes/Menu.scene';
const COIN = 'db://assets/textures/coin.png';
const MATERIAL = 'db://internal/default_materials/default-particle-material.mtl';
const root = copyFixture();
const agent = inProcess(root);
const original = textOf(root, MENU);
afterEach(() => writeFileSync(fileOf(root, MENU), original));

const apply = async (spec, more = {}) =>
  (await write(agent, 'scene_edit.apply', MENU, { parent: 'Canvas', spec, ...more })).body;
const set = async (node, values) => (await batch(agent, MENU, { op: 'set', node, ...values })).body;
const get = (node) => nodeOf(agent, MENU, node);
const childrenOf = async (parent) =>
  (await allNodes(agent, MENU))
    .filter(({ name, path }) => path === `${parent}/${name}`)
    .map(({ name }) => name);
const withComponents = (components) => ({ components });

describe('other spellings in a spec', () => {
  it.each([
    [
      { x: 3, y: 4, scale: 2, angle: 90 },
      { position: [3, 4, 0], scale: [2, 2, 2], rotation: [0, 0, 90] },
    ],
    [{ quaternion: [0, Math.SQRT1_2, 0, Math.SQRT1_2] }, { rotation: [0, 90, 0] }],
    [{ props: { active: false }, type: 'Node', template: null }, { active: false }],
    [
      { width: 5, height: 6, opacity: 9 },
      withComponents({ UITransform: { contentSize: [5, 6] }, UIOpacity: { opacity: 9 } }),
    ],
    [
      { type: 'Label', string: 'Hi', color: 'red' },
      withComponents({ Label: { string: 'Hi', color: '#ff0000' } }),
    ],
    [{ 'cc.Label': { text: 'Hi', size: 9 } }, withComponents({ Label: { string: 'Hi', fontSize: 9 } })],
    [
      withComponents(['Button', { type: 'Label', properties: { overflow: 'resizeHeight' } }]),
      withComponents({ Button: {}, Label: { overflow: 'RESIZE_HEIGHT' } }),
    ],
    [
      withComponents({ Layout: { spacing: 16, type: 'Layout.Type.VERTICAL', padding: 2, paddingTop: 3 } }),
      withComponents({ Layout: { type: 'VERTICAL', spacingY: 16, paddingLeft: 2, paddingTop: 3 } }),
    ],
    [
      withComponents({ Widget: { left: 0, top: 5 } }),
      withComponents({ Widget: { isAlignLeft: true, isAlignTop: true, top: 5 } }),
    ],
    [
      withComponents({ Sprite: { color: '#102030' }, Button: { transition: 'COLOR' } }),
      withComponents({ Button: { normalColor: '#102030' } }),
    ],
    [withComponents({ LabelOutline: { width: 5 } }), withComponents({ Label: { outlineWidth: 5 } })],
    [
      withComponents({ CapsuleCollider: { height: 5, radius: 1 } }),
      withComponents({ CapsuleCollider: { cylinderHeight: 3 } }),
    ],
    [
      withComponents({ MeshRenderer: { material: MATERIAL, shadowCastingMode: true } }),
      withComponents({ MeshRenderer: { sharedMaterials: [MATERIAL], shadowCastingMode: 'ON' } }),
    ],
    [
      withComponents({
        ParticleSystem: {
          startLifetime: 0,
          startRotationZ: [0, 30],
          startSpeed: {
            spline: [
              [0, 1],
              [1, 0],
            ],
          },
          startColor: { colorMin: 'red', colorMax: 'blue' },
          renderer: { cpuMaterial: MATERIAL },
        },
      }),
      withComponents({
        ParticleSystem: {
          startLifetime: 0,
          startRotationZ: { mode: 'TwoConstants', constantMin: 0, constantMax: 30 },
          startSpeed: {
            mode: 'Curve',
            spline: [
              [0, 1],
              [1, 0],
            ],
          },
          startColor: { mode: 'TwoColors', colorMin: '#ff0000' },
          sharedMaterials: [MATERIAL],
        },
      }),
    ],
  ])('%j', async (spec, expected) => {
    expect(await apply({ name: 'New', ...spec })).toMatchObject({ status: 'applied' });
    const { id, ...node } = await get('Canvas/New');
    expect(node).toMatchObject(expected);
    expect(await apply({ name: 'New', ...spec })).toMatchObject({ status: 'unchanged' });
    // What get shows makes an equal node.
    await apply({ ...node, name: 'Copy' });
    expect({ ...(await get('Canvas/Copy')), id, name: 'New', path: node.path }).toEqual({ id, ...node });
  });

  it.each([
    [withComponents({ Label: null }), 'remove_component'],
    [withComponents({ Label: { color: [1, 0, 0] } }), 'not fractions'],
    [withComponents({ CapsuleCollider: { height: 0.5 } }), 'ruled out'],
    [withComponents({ ParticleSystem: { startSpeed: { mode: 'Constant', constantMax: 2 } } }), 'constantMax'],
    [{ rotation: 45 }, 'set angle'],
    [{ zIndex: 1 }, 'move op'],
    [{ enabled: false }, 'active'],
    [{ name: undefined, children: [] }, 'node in place of parent'],
  ])('refuses %j, and says what to do', async (spec, advice) => {
    expect(JSON.stringify((await apply({ name: 'New', ...spec })).error)).toContain(advice);
    expect(textOf(root, MENU)).toBe(original);
  });

  it("checks a Spine animation's name against its skeleton", async () => {
    const file = fileOf(root, 'db://assets/hero.json');
    const uuid = '0b6f1c52-7d0e-4c0a-9a51-3f2f6f1f7a10';
    writeFileSync(file, JSON.stringify({ skins: [{ name: 'default' }], animations: { walk: {} } }));
    const meta = { ver: '1.2.6', importer: 'spine-data', imported: true, uuid, subMetas: {}, userData: {} };
    writeFileSync(`${file}.meta`, JSON.stringify(meta));
    const hero = (animation) => ({
      name: 'Hero',
      'sp.Skeleton': { animation, skin: 'default', skeletonData: uuid },
    });
    expect((await apply(hero('wlak'))).error.message).toContain('Did you mean "walk"');
    await apply(hero('walk'));
    expect((await get('Canvas/Hero')).components['sp.Skeleton'].defaultAnimation).toBe('walk');
  });
});

describe('ops', () => {
  it("set takes a name, and a component's values among the props", async () => {
    await set('Canvas/Title', { name: 'Head', props: { 'Label.string': 'A', fontSize: 9 } });
    expect((await get('Canvas/Head')).components.Label).toMatchObject({ string: 'A', fontSize: 9 });
  });

  it('numbers unnamed copies past the names that are taken', async () => {
    await apply({ name: 'Row', children: [{ name: 'A' }, { name: 'A-002' }] });
    const copy = { op: 'duplicate', node: 'Canvas/Row/A' };
    await batch(agent, MENU, copy, copy);
    expect(await childrenOf('Canvas/Row')).toEqual(['A', 'A-002', 'A-001', 'A-003']);
  });

  it('create drops nothing that it was given', async () => {
    const spec = { name: 'New', components: { Label: {} } };
    const { body } = await batch(agent, MENU, { op: 'create', spec, components: { Widget: {} } });
    expect(body.error.message).toContain('components twice');
  });

  it('add_component fills in a component that another one required', async () => {
    const components = { LabelOutline: {}, Label: { string: 'A' } };
    await batch(agent, MENU, { op: 'create', name: 'New' }, { op: 'add_component', node: 'New', components });
    expect((await get('New')).components.Label.string).toBe('A');
  });

  it('says when a value waits for a switch', async () => {
    await apply({ name: 'New', components: { Widget: {} } });
    const { warnings } = await set('Canvas/New', { components: { Widget: { top: 5 } } });
    expect(warnings).toEqual(['Widget.top on Canvas/New has no effect until isAlignTop is true.']);
  });
});

describe('apply', () => {
  const named = (...names) => ({ name: 'Row', children: names.map((name) => ({ name })) });

  it('puts new children where the list has them, and moves the others only with prune', async () => {
    await apply(named('A', 'D'));
    await apply(named('A', 'B', 'C', 'D'));
    expect(await childrenOf('Canvas/Row')).toEqual(['A', 'B', 'C', 'D']);
    expect(await apply(named('D', 'A'))).toMatchObject({
      status: 'unchanged',
      warnings: [expect.any(String)],
    });
    expect((await apply(named('D', 'C', 'A'), { prune: true })).status).toBe('applied');
    expect(await childrenOf('Canvas/Row')).toEqual(['D', 'C', 'A']);
  });

  it('gives a node that exists what its template has and it lacks', async () => {
    await apply({ name: 'Go', components: { Sprite: { spriteFrame: COIN } } });
    expect((await apply({ name: 'Go', template: 'Button' })).status).toBe('applied');
    expect((await get('Canvas/Go')).components).toMatchObject({ Sprite: { spriteFrame: COIN }, Button: {} });
    expect(await childrenOf('Canvas/Go')).toEqual(['Label']);
  });

  it('is unchanged the second time, for every template, with prune and references', async () => {
    const { templates } = await agent.ok('scene_query.describe_class');
    const children = templates.map((template) => ({
      template,
      name: template,
      children: [{ name: 'Extra' }],
    }));
    const list = { name: 'List', template: 'ScrollView', children: [{ name: 'view', children: [] }] };
    const coin = {
      prefab: 'db://assets/prefabs/Coin.prefab',
      components: { Coin: { reveals: '../List' } },
      children: [],
    };
    const spec = { name: 'All', children: [...children, coin, list] };
    expect(await apply(spec, { prune: true })).toMatchObject({ status: 'applied' });
    expect((await get('Canvas/All/List')).components.ScrollView.content).toBe('Canvas/All/List/view/content');
    expect(await apply(spec, { prune: true })).toMatchObject({ status: 'unchanged' });
  });

  it("finds the node of get's reply by its id", async () => {
    const { manifest } = await apply({ ...(await get('Canvas/Title')), name: 'Head' }, { parent: undefined });
    expect(manifest.changes).toMatchObject([{ node: 'Canvas/Head', property: 'name' }]);
  });
});

it('get gives a long value in pages', async () => {
  const string = '😀 text\n'.repeat(8000);
  await set('Canvas/Title', { props: { string } });
  const { node, next } = await agent.ok('scene_query.get', { document: MENU, node: 'Canvas/Title' });
  expect([node.components.Label.string, next]).toEqual([
    { omittedCharacters: 72002 },
    expect.stringContaining('property'),
  ]);
  let text = '';
  let cursor: string | undefined;
  do {
    const page = await agent.ok('scene_query.get', {
      document: MENU,
      node: node.id,
      property: 'string',
      cursor,
    });
    text += page.node.components.Label.string;
    cursor = page.cursor;
  } while (cursor);
  expect(text).toBe(string);
});
