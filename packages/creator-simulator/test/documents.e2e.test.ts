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
} from '@test/editor-driver';
import { afterEach, beforeEach, expect, test } from 'vitest';

let editor: Editor;
beforeEach(async () => {
  editor = await openEditor({ scene: LEVEL, startupMs: 0 });
});
afterEach(() => editor.close());

const WEST = 'Canvas/World/WestIsland';
const EAST = 'Canvas/World/EastIsland';
const elements = (url: string, type: string) =>
  JSON.parse(editor.read(url)).filter((one: { __type__: string }) => one.__type__ === type);
const shape = (node: TreeNode): unknown => [node.name, types(node), node.children.map(shape)];

async function saveAndReopen(url = LEVEL) {
  await editor.sim.person.save();
  await editor.reopen(url);
}

test('edits inside nested instances survive as overrides, mounts and removals', async () => {
  const { sim, scene, id, get, component, tree } = editor;
  const icon = `${WEST}/Row/Left/Icon`;
  await sim.person.set(icon, 'Sprite.color', { r: 1, g: 2, b: 3, a: 4 });
  await sim.person.createNode(icon, 'Mounted');
  await scene('create-component', { uuid: await id(icon), component: 'cc.UIOpacity' });
  await scene('remove-component', { uuid: (await component(`${WEST}/Sign`, 'cc.Label')).uuid });
  await scene('remove-node', { uuid: await id(`${WEST}/Ground`) });
  const live = shape(await tree(WEST));
  await saveAndReopen();
  expect(shape(await tree(WEST))).toEqual(live);
  expect(names(await tree(WEST))).toContain('Ground');
  expect(types(await tree(`${WEST}/Sign`))).not.toContain('cc.Label');
  expect(await get(icon, 'cc.Sprite', 'color')).toEqual({ r: 1, g: 2, b: 3, a: 4 });
  expect(names(await tree(icon))).toEqual(['Mounted']);
});

test('references across an instance boundary are saved as target overrides', async () => {
  const { sim, id, get, set } = editor;
  const [button, icon] = ['Canvas/HUD/MenuButton', `${WEST}/Row/Left/Icon`];
  const before = elements(LEVEL, 'cc.TargetOverrideInfo').length;
  await sim.person.set('Canvas', 'Widget.target', { uuid: await id(icon) });
  await set(button, 'cc.Button', 'clickEvents.length', { type: 'Array', value: 2 });
  await set(button, 'cc.Button', 'clickEvents.1.target', {
    type: 'cc.Node',
    value: { uuid: await id(icon) },
  });
  await set(button, 'cc.Button', 'clickEvents.1.handler', text('spin'));
  await saveAndReopen();
  expect(elements(LEVEL, 'cc.TargetOverrideInfo')).toHaveLength(before + 2);
  expect(await get('Canvas', 'cc.Widget', 'target')).toEqual({ uuid: await id(icon) });
  expect(await get(button, 'cc.Button', 'clickEvents')).toMatchObject([
    {},
    { value: { target: { value: { uuid: await id(icon) } }, handler: { value: 'spin' } } },
  ]);
});

test.each([
  ['unlink-prefab', []],
  ['unlink-prefab', [true]],
  ['apply-prefab', []],
  ['create-prefab', ['db://assets/EastIsland.prefab']],
])('%s %j keeps the content of an instance with overrides', async (message, args) => {
  const { sim, scene, id, tree } = editor;
  const before = shape(await tree(EAST));
  await scene(message, await id(EAST), ...args);
  await sim.settled();
  await saveAndReopen();
  expect(shape(await tree(EAST))).toEqual(before);
  expect((await tree(EAST)).prefab.state).toBe(message === 'unlink-prefab' ? 0 : 2);
  expect((await tree(`${EAST}/Row`)).prefab.state).toBe(args[0] === true ? 0 : 2);
});

test('a duplicated instance keeps its overrides and has its own identity', async () => {
  const { scene, id, tree } = editor;
  await scene('duplicate-node', await id(EAST));
  await saveAndReopen();
  expect((await tree(`${EAST}-001`)).children.map(shape)).toEqual((await tree(EAST)).children.map(shape));
  const fileIds = elements(LEVEL, 'cc.PrefabInstance').map((one: { fileId: string }) => one.fileId);
  expect(new Set(fileIds).size).toBe(fileIds.length);
});

test('saving in prefab mode updates the parked scene, which comes back dirty', async () => {
  const { sim, scene, id, tree } = editor;
  await sim.person.open(ISLAND);
  await sim.person.createNode('Island', 'Flag');
  const data = JSON.parse(await scene<string>('getdata-prefab', await id('Island')));
  expect([data[0]._name, data[1]._id]).toEqual(['', '']);
  expect(await scene('save-scene')).toBe(true);
  await sim.settled();
  await sim.person.close();
  expect(names(await tree(WEST))).toContain('Flag');
  expect(await scene('query-dirty')).toBe(true);
});

test('the engine reacts to setters, and lays out a frame later', async () => {
  const { sim, scene, id, get, node } = editor;
  await sim.person.createNode('Canvas', 'Box');
  for (const name of ['A', 'B']) await sim.person.createNode('Canvas/Box', name);
  for (const component of ['cc.Layout', 'cc.Widget'])
    await scene('create-component', { uuid: await id('Canvas/Box'), component });
  await sim.person.set('Canvas/Box', 'Layout.resizeMode', 1);
  expect(await get('Canvas/Box', 'cc.Layout', 'resizeMode')).toBe(0);
  await sim.person.set('Canvas/Box', 'Widget.isAlignLeft', true);
  expect(await get('Canvas/Box', 'cc.Widget', 'left')).toBe(590);
  for (const [key, value] of Object.entries({ 'Widget.left': 0, 'Layout.type': 2, 'Layout.resizeMode': 1 })) {
    await sim.person.set('Canvas/Box', key, value);
  }
  expect((await node('Canvas/Box')).position.value).toMatchObject({ x: -590 });
  expect((await node('Canvas/Box/B')).position.value).toMatchObject({ y: -50 });
  expect(await get('Canvas/Box', 'cc.UITransform', 'contentSize')).toEqual({ width: 100, height: 200 });
});

test('background tabs stay loaded and dirty', async () => {
  const tabs = await openEditor({ scene: MENU, multiTab: true });
  await tabs.sim.person.set('Canvas/Title', 'Label.string', 'Unsaved');
  await tabs.sim.person.open(COIN);
  expect(await tabs.scene('multi-scene-query')).toMatchObject([
    { url: MENU, dirty: true },
    { url: COIN, dirty: false },
  ]);
  await tabs.db('save-asset', MENU, tabs.read(MENU));
  expect(await tabs.sim.heldFileWrites()).toEqual([MENU]);
  await tabs.sim.person.open(MENU);
  expect(await tabs.get('Canvas/Title', 'cc.Label', 'string')).toBe('Unsaved');
  await tabs.close();
});
