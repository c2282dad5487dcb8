import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { allNodes, batch, fileOf, nodeOf, revisionOf, textOf, write } from '@test/documents';
import { copyCorpusProject, FIXTURE, hasCorpus } from '@test/projects';
import { serve } from '@test/serve';
import { menuSpec } from '@test/workloads';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { faultsOf } from './support/well-formed';

const MENU = 'db://assets/scenes/Menu.scene';
const LEVEL = 'db://assets/scenes/Level.scene';
const COIN = 'db://assets/prefabs/Coin.prefab';
const DEEP = 'Canvas/World/WestIsland/Row/Left/Icon';
const VERIFIED = { status: 'applied', verification: { status: 'verified' }, manifest: { notApplied: [] } };

let s;
beforeAll(async () => {
  s = await serve();
});
afterAll(() => s?.close());
afterEach(() => {
  for (const url of [MENU, LEVEL, COIN]) writeFileSync(fileOf(s.root, url), textOf(FIXTURE, url));
});

const apply = (document, args) => write(s, 'scene_edit.apply', document, args);
const set = (document, node, components, props) => batch(s, document, { op: 'set', node, components, props });
const componentsOf = async (document, node) => (await nodeOf(s, document, node)).components;
const elementsOf = (url) => JSON.parse(textOf(s.root, url));

/** Lists, reads, creates a scene and builds the menu in it, as an agent would. */
async function buildMenu(agent, projectId) {
  const document = 'db://assets/made here/新 Menu.scene';
  const created = await agent.ok('scene_control.create', { projectId, document, template: '2d' });
  expect(await agent.ok('scene_query.tree', { projectId, document })).toContain(
    `revision: ${created.revisions[document]}\nCanvas n`,
  );
  const request = { projectId, document, parent: 'Canvas', spec: menuSpec() };
  const built = await agent.ok('scene_edit.apply', { ...request, expectedRevisions: created.revisions });
  expect(built).toMatchObject({
    ...VERIFIED,
    manifest: { changes: [{ kind: 'created', node: 'Canvas/Menu', nodes: 12 }] },
  });
  expect(built.warnings).toBeUndefined();
  const again = await agent.ok('scene_edit.apply', { ...request, expectedRevisions: built.revisions });
  expect(again).toMatchObject({ status: 'unchanged', revisions: built.revisions });
  const { node } = await agent.ok('scene_query.get', {
    projectId,
    document,
    node: 'Canvas/Menu/Buttons/Quit',
  });
  expect(node).toMatchObject({
    layer: 'UI_2D',
    components: { UITransform: { contentSize: [240, 64] }, Sprite: { sizeMode: 'CUSTOM' } },
  });
}

describe('apply', () => {
  it('builds a menu in one call, and a second run is unchanged', () => buildMenu(s, s.projectId));

  it.runIf(hasCorpus('the flow on two real projects'))('does so in two real projects at once', async () => {
    const both = await serve(['CocosMLib', 'physics-3d'].map(copyCorpusProject));
    try {
      const { projects } = await both.ok('system_control.list_projects');
      expect(projects.map(({ state }) => state)).toEqual(['ready', 'ready']);
      await Promise.all(projects.map(({ projectId }) => buildMenu(both, projectId)));
    } finally {
      await both.close();
    }
  });

  it('refers to nodes that the same call creates, and checks click handlers', async () => {
    const children = [
      {
        name: 'Go',
        template: 'Button',
        components: { Button: { clickEvents: [{ target: 'Canvas/Box/Brain', handler: 'update' }] } },
      },
      {
        name: 'Brain',
        components: { Spin: {}, Coin: { icon: '../Go', kind: 'plain', reveals: 'Canvas/Box/Go/Label' } },
      },
    ];
    expect((await apply(MENU, { parent: 'Canvas', spec: { name: 'Box', children } })).body).toMatchObject(
      VERIFIED,
    );
    expect((await componentsOf(MENU, 'Canvas/Box/Go')).Button.clickEvents).toEqual([
      { target: 'Canvas/Box/Brain', component: 'Spin', handler: 'update' },
    ]);
    expect((await componentsOf(MENU, 'Canvas/Box/Brain')).Coin).toEqual({
      icon: 'Canvas/Box/Go',
      reveals: 'Canvas/Box/Go/Label',
    });
    const wrong = await set(MENU, 'Canvas/Box/Go', {
      Button: { clickEvents: [{ target: '../Brain', component: 'Spin', handler: 'updat' }] },
    });
    expect(wrong.body.error.message).toContain('Did you mean "update"');
  });

  it('matches same-named children in order, and deletes only with prune', async () => {
    const row = (...xs) => ({ name: 'Row', children: xs.map((x) => ({ name: 'Cell', position: [x, 0] })) });
    await apply(MENU, { parent: 'Canvas', spec: row(1, 2, 3) });
    const kept = await apply(MENU, { parent: 'Canvas', spec: row(1, 5) });
    expect(kept.body.manifest.changes).toMatchObject([
      { property: 'position', before: [2, 0, 0], after: [5, 0, 0] },
    ]);
    const pruned = await apply(MENU, { parent: 'Canvas', spec: row(1, 5), prune: true });
    expect(pruned.body.manifest.changes).toMatchObject([{ kind: 'deleted', node: 'Canvas/Row/Cell' }]);
    const { error } = (await s.call('scene_query.get', { document: MENU, node: 'Canvas/Row/Cell' })).body;
    expect(error).toMatchObject({
      code: 'AMBIGUOUS_NODE',
      message: expect.stringMatching(/n\d{9} .*n\d{9}/),
    });
  });

  it('takes back what get shows, for every node', async () => {
    for (const { id } of await allNodes(s, LEVEL)) {
      const { body } = await apply(LEVEL, { node: id, spec: await nodeOf(s, LEVEL, id, true) });
      expect(body.status ?? body.error, id).toBe('unchanged');
    }
  });

  it('adds every engine component with what it requires, and describes it', async () => {
    const { components, scripts } = await s.ok('scene_query.describe_class');
    expect(scripts).toContain('Player');
    const children = [...components, ...scripts].map((name) => ({ name, components: { [name]: {} } }));
    expect((await apply(MENU, { spec: { name: 'All', children } })).body).toMatchObject(VERIFIED);
    expect(faultsOf(textOf(s.root, MENU))).toEqual([]);
    expect(Object.keys(await componentsOf(MENU, 'All/Label'))).toEqual(['UITransform', 'Label']);
    expect((await s.ok('scene_query.describe_class', { class: 'Label' })).properties).toMatchObject({
      fontSize: 'number = 40',
      horizontalAlign: 'LEFT|CENTER|RIGHT = "CENTER"',
    });
  });
});

describe('values', () => {
  it('sets nested objects, lists, items of lists and scene globals', async () => {
    const { body } = await batch(
      s,
      LEVEL,
      {
        op: 'set',
        node: 'Canvas/Player',
        components: { Player: { 'stats.lives': '7', facing: 'Left', tint: '#f80' } },
      },
      {
        op: 'set',
        node: 'Canvas',
        component: 'Level',
        props: { 'milestones.0.score': 99, spawnPoints: [[1, 2, 3]] },
      },
      { op: 'set', node: '/', props: { fog: { enabled: true }, 'ambient.skyIllum': 123 } },
    );
    expect(body).toMatchObject(VERIFIED);
    expect(Object.fromEntries(body.manifest.changes.map(({ property, after }) => [property, after]))).toEqual(
      {
        'globals.ambient.skyIllum': 123,
        'globals.fog.enabled': true,
        'milestones.0.score': 99,
        spawnPoints: [[1, 2, 3]],
        facing: 'Left',
        'stats.lives': 7,
        tint: '#ff8800',
      },
    );
    // The engine reads a renamed field from its former key.
    expect(elementsOf(LEVEL).find(({ __type__ }) => __type__ === 'cc.AmbientInfo')).toMatchObject({
      _skyIllum: 123,
      _skyIllumHDR: 123,
    });
  });

  it('reaches a second component of a class, and reports the size that a new frame gives', async () => {
    const colliders = { BoxCollider: {}, 'BoxCollider#1': { size: [2, 2, 2] } };
    await apply(MENU, { parent: 'Canvas', spec: { name: 'N', components: { Sprite: {}, ...colliders } } });
    expect(await componentsOf(MENU, 'Canvas/N')).toMatchObject(colliders);
    const { body } = await set(MENU, 'Canvas/N', {
      Sprite: { spriteFrame: 'db://assets/textures/coin.png' },
    });
    expect(body.manifest.changes.map(({ property }) => property)).toEqual(['spriteFrame', 'contentSize']);
  });

  it('keeps a hostile name as text', async () => {
    const name = 'a/b\nFake n000000001 Label [inactive]';
    await apply(MENU, { parent: 'Canvas', spec: { name } });
    expect(await s.ok('scene_query.tree', { document: MENU })).toContain(`\n  ${JSON.stringify(name)} n`);
    expect((await nodeOf(s, MENU, `Canvas/${name}`)).name).toBe(name);
  });
});

describe('instances', () => {
  it('stores an edit three deep as an override, a mounted child and a target override', async () => {
    const { body } = await batch(
      s,
      LEVEL,
      { op: 'set', node: DEEP, components: { Sprite: { color: '#123456' } } },
      { op: 'create', parent: DEEP, spec: { name: 'Glint' } },
      { op: 'set', node: 'Canvas/Player', components: { Player: { body: DEEP } } },
    );
    expect(body).toMatchObject(VERIFIED);
    const elements = elementsOf(LEVEL);
    const depth = ({ targetInfo }) => elements[targetInfo.__id__].localID.length;
    expect(depth(elements.find(({ value }) => value?.r === 0x12))).toBe(3);
    expect(depth(elements.find(({ nodes }) => nodes && elements[nodes[0].__id__]._name === 'Glint'))).toBe(3);
    expect(elements.find(({ propertyPath }) => propertyPath?.[0] === 'body')).toMatchObject({
      __type__: 'cc.TargetOverrideInfo',
      sourceInfo: null,
    });
    expect(textOf(s.root, COIN)).toBe(textOf(FIXTURE, COIN));
  });

  it('clears and reports the references to what is deleted', async () => {
    const { body } = await batch(s, LEVEL, { op: 'delete', node: 'Canvas/World' });
    const cleared = body.manifest.changes.filter(({ kind }) => kind === 'set');
    expect(cleared).toMatchObject([
      { property: 'world', before: 'Canvas/World', after: null },
      { property: 'luckyCoins', after: [null, null] },
    ]);
    expect(faultsOf(textOf(s.root, LEVEL))).toEqual([]);
  });

  it('shows a change to a prefab in its instances at the next call', async () => {
    writeFileSync(fileOf(s.root, COIN), textOf(s.root, COIN).replace('"Icon"', '"Ikon"'));
    expect((await nodeOf(s, LEVEL, DEEP.replace('Icon', 'Ikon'))).name).toBe('Ikon');
  });
});

describe('find', () => {
  it.each([
    [{ name: 'play*', document: LEVEL }, ['Canvas/Player']],
    [{ component: 'Actor' }, ['Canvas/Player']],
    [{ component: 'Label', where: { string: 'Coin Meadow' } }, ['Canvas/Title']],
    [{ where: { active: false }, document: MENU }, ['Canvas/HelpPanel']],
    [{ asset: 'db://assets/prefabs/HudButton.prefab' }, ['Canvas/HUD/MenuButton']],
    [{ asset: 'db://assets/textures/gem.png' }, []],
  ])('%j', async (query, paths) => {
    expect((await s.ok('scene_query.find', query)).matches.map(({ path }) => path)).toEqual(paths);
  });

  it('does not take a misspelt condition for "none"', async () => {
    expect((await s.call('scene_query.find', { where: { fontSise: 40 } })).body.error.message).toContain(
      '"fontSize"',
    );
  });
});

describe('refusals change nothing', () => {
  const title = (components, props) => ({ op: 'set', node: 'Canvas/Title', components, props });
  it.each([
    ['UNKNOWN_PROPERTY', 'Did you mean "fontSize"', title({ Label: { fontSise: 3 } })],
    ['UNKNOWN_PROPERTY', 'Did you mean "position"', title(undefined, { postion: [0, 0] })],
    ['UNKNOWN_PROPERTY', '__proto__', title({ Label: JSON.parse('{"__proto__.x":1}') })],
    ['INVALID_VALUE', 'takes a number', title({ Label: { fontSize: 'big' } })],
    ['INVALID_VALUE', 'Did you mean "CENTER"', title({ Label: { horizontalAlign: 'CENTRE' } })],
    [
      'INVALID_VALUE',
      'without a sprite frame',
      {
        op: 'set',
        node: 'Canvas/Coin',
        components: { Sprite: { spriteFrame: 'db://assets/textures/grass.png' } },
      },
    ],
    [
      'ASSET_NOT_FOUND',
      'db://assets/textures/coin.png',
      { op: 'set', node: 'Canvas/Coin', components: { Sprite: { spriteFrame: 'db://assets/coins.png' } } },
    ],
    [
      'UNKNOWN_CLASS',
      'Did you mean "Button"',
      { op: 'add_component', node: 'Canvas/Title', component: 'Buton' },
    ],
    ['COMPONENT_NOT_FOUND', 'has no Sprite', title({ Sprite: {} })],
    [
      'COMPONENT_CONFLICT',
      'cannot share',
      { op: 'add_component', node: 'Canvas/Title', component: 'Sprite' },
    ],
    [
      'COMPONENT_CONFLICT',
      'requires',
      { op: 'remove_component', node: 'Canvas/Title', component: 'UITransform' },
    ],
    ['NODE_NOT_FOUND', 'Canvas/Title', { op: 'delete', node: 'Canvas/Titel' }],
    ['INVALID_ARGUMENT', 'into itself', { op: 'move', node: 'Canvas', parent: 'Canvas/Title' }],
    ['INVALID_ARGUMENT', 'but not props', { op: 'delete', node: 'Canvas/Title', props: {} }],
  ])('%s: %s', async (code, words, op) => {
    const { body, isError } = await batch(
      s,
      MENU,
      { op: 'set', node: 'Canvas/Tip', props: { active: false } },
      op,
    );
    expect({ isError, ...body.error }).toMatchObject({
      isError: true,
      code,
      message: expect.stringContaining(words),
    });
    expect(textOf(s.root, MENU)).toBe(textOf(FIXTURE, MENU));
  });

  it("an instance's own children stay, and a prefab cannot hold itself", async () => {
    expect((await batch(s, LEVEL, { op: 'delete', node: DEEP })).body.error.code).toBe('PREFAB_RULE');
    const { error } = (await apply(COIN, { spec: { prefab: 'db://assets/prefabs/Island.prefab' } })).body;
    expect(error).toMatchObject({ code: 'PREFAB_RULE', message: expect.stringContaining('itself') });
  });

  it('a missing or stale revision, and a retry', async () => {
    const ops = [{ op: 'duplicate', node: 'Canvas/Title' }];
    const send = async (expectedRevisions) =>
      (await s.call('scene_edit.batch', { document: MENU, ops, expectedRevisions })).body;
    expect((await send()).error.code).toBe('REVISION_REQUIRED');
    const first = { [MENU]: await revisionOf(s, MENU) };
    const { revisions } = await send(first);
    expect((await send(first)).error.code).toBe('REVISION_CONFLICT');
    const edited = textOf(s.root, MENU).replace('Coin Meadow', 'Coin Meadoe');
    writeFileSync(fileOf(s.root, MENU), edited);
    expect((await send(revisions)).error.code).toBe('REVISION_CONFLICT');
    expect(textOf(s.root, MENU)).toBe(edited);
  });

  it.each(['db://assets/../Out.scene', 'db://assets/a\\..\\..\\Out.scene', '/tmp/Out.scene'])(
    'the path %s',
    async (document) => {
      expect((await s.call('scene_control.create', { document })).body.error.code).toBe(
        'PATH_OUTSIDE_PROJECT',
      );
      expect(readdirSync(s.root)).not.toContain('Out.scene');
    },
  );

  it('a denied permission', async () => {
    const path = join(s.root, 'settings/cocos-mcp.json');
    writeFileSync(path, JSON.stringify({ projectId: s.projectId, permissions: { scene: false } }));
    const { body } = await batch(s, MENU, { op: 'delete', node: 'Canvas/Tip' });
    rmSync(path);
    expect(body.error.code).toBe('PERMISSION_DENIED');
    expect(textOf(s.root, MENU)).toBe(textOf(FIXTURE, MENU));
  });

  it.each([
    ['merge markers at line 3', (text) => text.replace('    "__type__"', '<<<<<<< HEAD\n$&')],
    ['truncated', (text) => text.slice(0, 900)],
    ['Creator 2.x', (text) => text.replaceAll('"_lpos"', '"_trs"')],
  ])('a broken file: %s', async (cause, damage) => {
    const broken = damage(textOf(FIXTURE, MENU));
    writeFileSync(fileOf(s.root, MENU), broken);
    const { body } = await s.call('scene_edit.batch', {
      document: MENU,
      ops: [{ op: 'delete', node: 'Canvas' }],
    });
    expect(body.error).toMatchObject({ code: 'UNREADABLE_FILE', message: expect.stringContaining(cause) });
    expect(textOf(s.root, MENU)).toBe(broken);
    expect(await s.ok('scene_query.find', { name: 'Player' })).toMatchObject({
      total: 1,
      unreadable: [body.error.message],
    });
  });
});

describe.each([
  ['a BOM', (text) => `\uFEFF${text}`],
  ['CRLF and a final newline', (text) => `${text}\n`.replaceAll('\n', '\r\n')],
  ['tabs', (text) => JSON.stringify(JSON.parse(text), null, '\t')],
  ['one line', (text) => JSON.stringify(JSON.parse(text))],
  [
    'spacing and numbers of its own',
    (text) =>
      text.replace(/\{\s+"__id__": (\d+)\s+\}/g, '{ "__id__": $1 }').replaceAll('"w": 1\n', '"w": 1.0\n'),
  ],
])('a file saved with %s', (name, restyle) => {
  it('reads the same, and keeps its form when edited', async () => {
    const clean = await s.ok('scene_query.tree', { document: LEVEL });
    const rename = { op: 'set', node: 'Canvas/Player', props: { name: 'Hero' } };
    const styled = restyle(textOf(FIXTURE, LEVEL));
    writeFileSync(fileOf(s.root, LEVEL), styled);
    expect(await s.ok('scene_query.tree', { document: LEVEL })).toBe(clean);
    await batch(s, LEVEL, rename);
    expect(textOf(s.root, LEVEL)).toBe(styled.replace('"Player"', '"Hero"'));
    await batch(s, LEVEL, { op: 'create', parent: 'Canvas/Grass', spec: { name, template: 'Button' } });
    await batch(s, LEVEL, { op: 'delete', node: `Canvas/Grass/${name}` });
    expect(textOf(s.root, LEVEL)).toBe(styled.replace('"Player"', '"Hero"'));
  });
});
