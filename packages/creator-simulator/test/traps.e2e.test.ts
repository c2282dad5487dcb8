import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  COIN,
  type Editor,
  ISLAND,
  LEVEL,
  MENU,
  names,
  openEditor,
  type TreeNode,
  text,
  types,
  writeFiles,
} from '@test/editor-driver';
import { startSimulator } from '@test/simulator';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';

let editor: Editor;
beforeAll(async () => {
  editor = await openEditor();
});
afterAll(() => editor.close());

const ICON = 'Canvas/World/BonusCoin/Icon';

async function expectBlocked(kind: string, request: Promise<unknown>) {
  let answered = false;
  const reply = request.then(() => (answered = true));
  await expect
    .poll(async () => (await editor.sim.dialogs()).filter((one) => !one.answer))
    .toMatchObject([{ kind }]);
  expect(answered).toBe(false);
  await editor.sim.person.answerDialog('Cancel');
  await reply;
}

describe('the fifteen traps', () => {
  beforeEach(() => editor.reopen(MENU));

  test('1: dialogs hang the request', async () => {
    const { sim, scene, db, uuid, id } = editor;
    await sim.person.set('Canvas/Title', 'Label.string', 'Edited');
    await expectBlocked('unsaved-changes', scene('open-scene', await uuid(LEVEL)));
    await expectBlocked('asset-exists', db('create-asset', MENU, '[]', { overwrite: true }));
    await expectBlocked('asset-exists', db('create-asset', 'db://assets/scenes', null));
    await editor.reopen(MENU);
    await scene(
      'create-prefab',
      await scene('create-node', { parent: await id(''), name: 'Bare' }),
      'db://assets/Bare.prefab',
    );
    await sim.settled();
    await sim.person.open('db://assets/Bare.prefab');
    await expectBlocked(
      'needs-canvas',
      scene('create-node', { assetUuid: await uuid(COIN), type: 'cc.Prefab' }),
    );
    await sim.person.close();
    await sim.person.close();
    await expectBlocked('save-as', scene('save-scene'));
  });

  test('2: an unbracketed write leaves the scene clean, and is lost on a switch', async () => {
    const { sim, scene, set, get, id } = editor;
    await set('Canvas/Title', 'cc.Label', 'string', text('Lost'));
    expect(await scene('query-dirty')).toBe(false);
    await sim.person.open(LEVEL);
    await sim.person.open(MENU);
    expect(await get('Canvas/Title', 'cc.Label', 'string')).toBe('Coin Meadow');
    const recording = await scene('begin-recording', await id('Canvas/Title'));
    await set('Canvas/Title', 'cc.Label', 'string', text('Kept'));
    await scene('end-recording', recording);
    expect(await scene('query-dirty')).toBe(true);
  });

  test('3: set-property says true for wrong paths and stores wrong types', async () => {
    const { scene, set, get, sim } = editor;
    // Any set brings a frame, which measures the Label.
    await set('Canvas/Title', 'cc.Label', 'string', text('Coin Meadow'));
    await sim.settled();
    const before = await scene('query-scene-json');
    expect(await set('Canvas/Title', 'cc.Label', 'strnig', text('x'))).toBe(true);
    expect(await set('Canvas/Title', '', '__comps__.9.string', text('x'))).toBe(true);
    await sim.settled();
    expect(await scene('query-scene-json')).toBe(before);
    await set('Canvas/Title', 'cc.Label', 'fontSize', { type: 'Number', value: 'big' });
    expect(await get('Canvas/Title', 'cc.Label', 'fontSize')).toBe('big');
    expect(await scene('set-property', { uuid: 'nobody', path: 'name', dump: text('x') })).toBe(false);
  });

  test('4: dumps need their type, isArray, wrapped members and the right uuid', async () => {
    const { set, get, id, component, uuid } = editor;
    const play = 'Canvas/Buttons/Play';
    await set(play, 'cc.Button', 'clickEvents', { type: 'cc.ClickEvent', value: [] });
    expect(await get(play, 'cc.Button', 'clickEvents')).toHaveLength(1);
    await expect(
      set(play, 'cc.Button', 'clickEvents.0', { type: 'cc.ClickEvent', value: { handler: 'go' } }),
    ).rejects.toThrow("Cannot use 'in' operator");
    await set(play, 'cc.Button', 'clickEvents', { type: 'cc.ClickEvent', isArray: true, value: [] });
    expect(await get(play, 'cc.Button', 'clickEvents')).toEqual([]);

    const point = (to: unknown) =>
      set('Canvas', 'cc.Canvas', 'cameraComponent', { type: 'cc.Camera', value: { uuid: to } });
    await point(await id('Canvas/Camera'));
    expect(await get('Canvas', 'cc.Canvas', 'cameraComponent')).toEqual({ uuid: '' });
    const camera = (await component('Canvas/Camera', 'cc.Camera')).uuid;
    await point(camera);
    expect(await get('Canvas', 'cc.Canvas', 'cameraComponent')).toEqual({ uuid: camera });

    const image = await uuid('db://assets/textures/gem.png');
    await set('Canvas/Mascot', 'cc.Sprite', 'spriteFrame', {
      type: 'cc.SpriteFrame',
      value: { uuid: image },
    });
    expect(await get('Canvas/Mascot', 'cc.Sprite', 'spriteFrame')).toEqual({ uuid: image });
  });

  test('5: return values mislead', async () => {
    const { sim, scene, db, id, read } = editor;
    expect(await db('create-asset', 'db://assets/note.txt', 'hello')).toBeNull();
    expect(read('db://assets/note.txt')).toBe('hello');
    expect(await sim.request('builder', 'add-task', { platform: 'web-mobile' }, true)).toBe(36);
    expect(await scene('remove-node', { uuid: 'nobody' })).toBeUndefined();
    await sim.person.open(LEVEL);
    await sim.person.set('Canvas/HUD/MenuButton', 'scale', { x: 1.25, y: 1.25, z: 1 });
    expect(await scene('apply-prefab', await id('Canvas/HUD/MenuButton'))).toBe(false);
    expect(JSON.parse(read('db://assets/prefabs/HudButton.prefab'))[1]._lscale.x).toBe(1.25);
  });

  test('6: the types are wrong and plausible names do not exist', async () => {
    const { sim, scene, id, node, tree } = editor;
    await expect(scene('revert-prefab')).rejects.toThrow('Message does not exist: scene - revert-prefab');
    await expect(sim.request('console', 'query')).rejects.toThrow('Message does not exist');
    expect((await tree('Canvas')).name).toBe('Canvas');
    await sim.person.open(LEVEL);
    await sim.person.set(ICON, 'active', false);
    const uuid = await id('Canvas/World/BonusCoin');
    expect(await scene('restore-prefab', { uuid })).toBe(false);
    expect((await node(ICON)).active.value).toBe(false);
    await scene('restore-prefab', uuid);
    expect((await node(ICON)).active.value).toBe(true);
  });

  test('7: create-node drops the link without a type, and follows the selection', async () => {
    const { sim, scene, uuid, tree } = editor;
    const assetUuid = await uuid(COIN);
    await sim.person.select('Canvas/Title');
    await scene('create-node', { assetUuid });
    await scene('create-node', { assetUuid, type: 'cc.Prefab', name: 'Linked.v2' });
    expect((await tree('Canvas/Title/Coin')).prefab.state).toBe(0);
    expect((await tree('Canvas/Title/Coin/Linked')).prefab.state).toBe(2);
  });

  test('8: Creator adds and moves things', async () => {
    const { sim, scene, uuid, id, tree, node } = editor;
    await scene('create-node', { parent: await id('Canvas'), name: 'Title' });
    expect(types(await tree('Canvas/Title-001'))).toEqual(['cc.UITransform']);
    expect((await node('Canvas/Title-001')).layer.value).toBe(1 << 25);
    await sim.person.close();
    await scene('create-node', { parent: await id(''), assetUuid: await uuid(COIN), type: 'cc.Prefab' });
    expect(names(await tree('Canvas'))).toEqual(['Camera', 'Coin']);
    await scene('create-component', { uuid: await id('Main Light'), component: 'cc.Sprite' });
    expect(types(await tree('Main Light'))).toEqual(['cc.DirectionalLight', 'cc.UITransform', 'cc.Sprite']);
  });

  test('9: component messages fail silently', async () => {
    const { sim, scene, db, id, tree, component } = editor;
    const uuid = await id('Canvas/Title');
    const before = types(await tree('Canvas/Title'));
    await sim.configure({ compileMs: 1000 });
    const source =
      "import { _decorator, Component } from 'cc';\n@_decorator.ccclass('Late')\nexport class Late extends Component {}\n";
    await db('create-asset', 'db://assets/Late.ts', source);
    for (const name of ['Widget', 'cc.Sprite', 'Late'])
      await scene('create-component', { uuid, component: name });
    await scene('remove-component', { uuid });
    await scene('remove-component', { uuid: (await component('Canvas/Title', 'cc.UITransform')).uuid });
    expect(types(await tree('Canvas/Title'))).toEqual(before);
    await sim.settled();
    await scene('create-component', { uuid, component: 'Late' });
    expect(types(await tree('Canvas/Title'))).toEqual([...before, 'Late']);
  });

  test('10: instance uuids change, and create-prefab replaces the node', async () => {
    const { sim, scene, db, id, tree } = editor;
    await sim.person.open(LEVEL);
    const plain = await id('Canvas/Player');
    const seen = new Set([await id(ICON)]);
    for (const step of [
      () => editor.reopen(LEVEL),
      () => db('refresh-asset', 'db://assets'),
      () => db('create-asset', 'db://assets/a.ts', ''),
    ]) {
      await step();
      await sim.settled();
      seen.add(await id(ICON));
    }
    expect(seen.size).toBe(4);
    expect(await id('Canvas/Player')).toBe(plain);
    await scene('create-prefab', plain, 'db://assets/Hero.prefab');
    await sim.settled();
    expect(await scene('query-node', plain)).toBeUndefined();
    expect((await tree('Canvas/Hero')).prefab.state).toBe(2);
  });

  test('11: replies come before the work is done', async () => {
    const { sim, scene, db, id, tree, get, set } = editor;
    expect(await db('save-asset', 'db://assets/resources/credits.json', '{}')).toMatchObject({
      imported: false,
    });
    const [title, parent] = [await id('Canvas/Title'), await id('Canvas/Tip')];
    const size = await get('Canvas/Title', 'cc.UITransform', 'contentSize');
    await set('Canvas/Title', 'cc.Label', 'string', text('A very much longer title'));
    const [, early] = await Promise.all([
      scene('set-parent', { parent, uuids: [title] }),
      scene<TreeNode>('query-node-tree', parent),
    ]);
    expect(names(early)).toEqual([]);
    await sim.settled();
    expect(names(await tree('Canvas/Tip'))).toEqual(['Title']);
    expect(await get('Canvas/Tip/Title', 'cc.UITransform', 'contentSize')).not.toEqual(size);
  });

  test('12: prefab mode shows the parked scene, and scripts see hidden nodes', async () => {
    const { sim, scene, uuid, node, set } = editor;
    expect(await scene('execute-scene-script', { name: 'probe', method: 'top' })).toContain(
      'Editor Scene Background',
    );
    const parked = await scene('query-scene-json');
    await sim.person.open(ISLAND);
    expect([await scene('query-scene-mode'), await scene('query-current-scene')]).toEqual([
      'prefab',
      await uuid(ISLAND),
    ]);
    expect(await scene('query-scene-json')).toBe(parked);
    expect(names(await scene('query-node-tree'))).toEqual(['should_hide_in_hierarchy']);
    expect(await set('Island/Row/Left', '', 'active', { type: 'Boolean', value: false })).toBe(true);
    expect((await node('Island/Row/Left')).active.value).toBe(true);
  });

  test('13: a scene script write reads back, and vanishes from an instance', async () => {
    const { sim, scene, tree } = editor;
    await sim.person.open(LEVEL);
    for (const path of [ICON, 'Canvas/Grass'])
      await scene('execute-scene-script', { name: 'probe', method: 'rename', args: [path, 'X'] });
    expect(names(await tree('Canvas/World/BonusCoin'))).toContain('X');
    expect(await scene('query-dirty')).toBe(false);
    await scene('soft-reload');
    expect(names(await tree('Canvas/World/BonusCoin'))).not.toContain('X');
    expect(names(await tree('Canvas'))).toContain('X');
  });

  test('14: live state differs from the file without any edit', async () => {
    const live = JSON.parse(await editor.scene<string>('query-scene-json'));
    expect([live[0]._name, JSON.parse(editor.read(MENU))[0]._name]).toEqual(['', 'Menu']);
    const older = editor
      .read(MENU)
      .replaceAll(/\s*"_mobility": 0,/g, '')
      .replace('"x": 640', '"x": 480');
    writeFiles(editor.root, { 'assets/Older.scene': older });
    await editor.db('refresh-asset', 'db://assets/Older.scene');
    await editor.sim.settled();
    await editor.sim.person.open('db://assets/Older.scene');
    expect((await editor.node('Canvas')).position.value).toMatchObject({ x: 640 });
    expect(await editor.scene('query-dirty')).toBe(false);
    await editor.sim.person.save();
    expect(editor.read('db://assets/Older.scene')).toContain('_mobility');
  });

  test('15: a sticky require cache, no unload on a kill, and ELECTRON_RUN_AS_NODE', async () => {
    const other = await openEditor();
    await other.sim.kill();
    expect(['unloaded', 'startup.json'].map((name) => existsSync(join(other.root, 'temp', name)))).toEqual([
      false,
      true,
    ]);
    await expect(startSimulator(other.root, { env: { ELECTRON_RUN_AS_NODE: '1' } })).rejects.toThrow(
      'bad option: --project',
    );
    await other.close();
    writeFiles(editor.root, { 'extensions/probe/main.js': 'throw new Error("never read")' });
    await editor.sim.reloadExtension();
    expect(await editor.sim.request('probe', 'facts')).toMatchObject({ loads: 2, readyAtFirstLoad: false });
  });
});
