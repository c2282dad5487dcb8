import { batch, nodeOf } from '@test/documents';
import { MENU } from '@test/editor-driver';
import { copyFixture } from '@test/projects';
import { addSheet } from '@test/ui-scenes';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { BothHosts } from './both-hosts';

const [SHEET, COIN] = ['db://assets/sheet.plist', 'db://assets/textures/coin.png'];

let both: BothHosts;
let count = 0;
beforeAll(async () => {
  both = await BothHosts.start({ scene: MENU }, () => {
    const root = copyFixture();
    addSheet(root);
    return root;
  });
});
afterAll(() => both.close());

const edit = (...ops: Record<string, unknown>[]) => both.write([MENU], (agent) => batch(agent, MENU, ...ops));
const set = (node: string, props: object) => edit({ op: 'set', node, props });
const read = (node: string) => nodeOf(both.headless, MENU, node, true);
const componentsOf = async (node: string) => (await read(node)).components;
const sizeOf = async (node: string) => (await componentsOf(node)).UITransform.contentSize;

async function create(spec: object) {
  const name = `N${++count}`;
  expect(await edit({ op: 'create', parent: 'Canvas', spec: { name, ...spec } })).toBe('messages');
  return `Canvas/${name}`;
}

it('checking a Toggle unchecks the others of its container', async () => {
  const group = await create({ template: 'ToggleContainer' });
  await set(`${group}/Toggle3`, { isChecked: true });
  expect((await componentsOf(`${group}/Toggle1`)).Toggle.isChecked).toBe(false);
  expect([await read(`${group}/Toggle1/Checkmark`), await read(`${group}/Toggle3/Checkmark`)]).toMatchObject([
    { active: false },
    { active: true },
  ]);
});

it("a Button and its target keep each other's colour", async () => {
  const button = await create({
    template: 'Button',
    Button: { transition: 'COLOR', normalColor: '#ff0000' },
  });
  expect((await componentsOf(button)).Sprite.color).toBe('#ff0000');
  await set(button, { interactable: false, disabledColor: '#111111' });
  expect((await componentsOf(button)).Sprite.color).toBe('#111111');
  const text = await create({ template: 'Button', Button: { transition: 'COLOR', target: './Label' } });
  await set(`${text}/Label`, { color: '#00ff00' });
  expect((await componentsOf(text)).Button.normalColor).toBe('#00ff00');
});

it("an EditBox and its Sprite keep each other's image", async () => {
  const box = await create({ template: 'EditBox' });
  await set(box, { spriteFrame: COIN });
  expect((await componentsOf(box)).EditBox.backgroundImage).toContain(COIN);
  await set(box, { backgroundImage: `${SHEET}/icon` });
  expect((await componentsOf(box)).Sprite.spriteFrame).toBe(`${SHEET}/icon`);
});

it("a Sprite's atlas follows its frame", async () => {
  const sprite = await create({ Sprite: { spriteFrame: `${SHEET}/icon` } });
  expect((await componentsOf(sprite)).Sprite.spriteAtlas).toBe(SHEET);
  await set(sprite, { spriteFrame: COIN });
  expect((await componentsOf(sprite)).Sprite.spriteAtlas).toBeNull();
});

it('a Slider that is turned stands on its end', async () => {
  expect(await sizeOf(await create({ template: 'Slider', Slider: { direction: 'Vertical' } }))).toEqual([
    20, 300,
  ]);
  const sized = await create({ template: 'Slider', size: [30, 200], Slider: { direction: 'Vertical' } });
  expect(await sizeOf(sized)).toEqual([30, 200]);
});

it('a node gets its length back when a stretch ends, unless it is given one', async () => {
  const node = await create({ size: [120, 50], Widget: { left: 10 } });
  const stretch = { Widget: { isAlignRight: true, right: 10 } };
  await set(node, stretch);
  await set(node, { Widget: { isAlignRight: false } });
  expect(await sizeOf(node)).toEqual([120, 50]);
  await set(node, stretch);
  // The manifests differ, as only a live engine has stretched the node.
  const props = { size: [70, 50], Widget: { isAlignRight: false } };
  await both.call((agent) => batch(agent, MENU, { op: 'set', node, props }));
  await both.expectSame([MENU]);
  expect(await sizeOf(node)).toEqual([70, 50]);
});

it('a resized ScrollView, PageView or new ProgressBar fits its parts', async () => {
  const list = await create({ template: 'ScrollView', size: [400, 300] });
  expect(await sizeOf(`${list}/view/content`)).toEqual([380, 400]);
  await set(list, { size: [500, 200] });
  expect(await sizeOf(`${list}/view/content`)).toEqual([480, 400]);
  expect((await read(`${list}/view/content`)).position).toEqual([0, 100, 0]);
  const pages = await create({ template: 'PageView', size: [200, 100] });
  expect(await sizeOf(`${pages}/view/content/page3`)).toEqual([200, 100]);
  const bar = await create({ template: 'ProgressBar', size: [500, 25] });
  expect([await sizeOf(`${bar}/Bar`), (await read(`${bar}/Bar`)).position]).toEqual([
    [250, 25],
    [-250, 0, 0],
  ]);
});

it('a particle shape emits from where it can, and a trail knows its system', async () => {
  const ParticleSystem = { shapeModule: { shapeType: 'Sphere' }, trailModule: { enable: true } };
  const system = 'Particle System';
  await edit({ op: 'create', spec: { template: 'ParticleSystem', ParticleSystem } });
  const { shapeModule, trailModule } = (await componentsOf(system)).ParticleSystem;
  expect(shapeModule.emitFrom).toBe('Volume');
  expect(trailModule._particleSystem).toContain(system);
});
