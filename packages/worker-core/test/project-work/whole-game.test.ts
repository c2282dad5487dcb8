import { writeFileSync } from 'node:fs';
import { batch, fileOf, textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import { expect, it } from 'vitest';

const MENU = 'db://assets/scenes/Menu.scene';
const LEVEL = 'db://assets/scenes/Level.scene';

/** The menu, with 60 more Labels of the sizes 100 to 159. */
async function withLabels(values = {}) {
  const root = copyFixture();
  const agent = inProcess(root);
  const children = Array.from({ length: 60 }, (_, index) => ({
    name: `Row${index}`,
    position: [index, 0],
    components: { Label: { string: index % 3 ? 'Buy' : 'Sell', fontSize: 100 + index, ...values } },
  }));
  await batch(agent, MENU, { op: 'create', parent: 'Canvas', spec: { name: 'Rows', children } });
  return { ...agent, root };
}

it('find shows chosen values, counts and compares numbers', async () => {
  const { ok, call } = await withLabels();
  const find = (more) => ok('scene_query.find', { name: 'Row*', document: MENU, ...more });
  const select = ['Label.string', 'fontSize', 'position.x', 'Sprite.color'];
  const { matches } = await find({ where: { fontSize: { above: 102, atMost: 104 } }, select });
  expect(matches.map(({ values }) => values)).toEqual([
    { 'Label.string': 'Sell', fontSize: 103, 'position.x': 3 },
    { 'Label.string': 'Buy', fontSize: 104, 'position.x': 4 },
  ]);
  expect(await find({ where: { 'position.x': { atLeast: 10, below: 20 } }, count: true })).toEqual({
    total: 10,
    counts: [{ document: MENU, count: 10 }],
  });
  expect((await find({ component: 'Label', select: ['string'], count: true })).counts).toEqual([
    { values: { string: 'Buy' }, count: 40 },
    { values: { string: 'Sell' }, count: 20 },
  ]);
  for (const [input, code] of [
    [{ select: ['Label.strnig'] }, 'UNKNOWN_PROPERTY'],
    [{ select: ['strnig'] }, 'UNKNOWN_PROPERTY'],
    [{ select: ['position.q'] }, 'UNKNOWN_PROPERTY'],
    [{ select: ['Lable.string'] }, 'UNKNOWN_CLASS'],
    [{ where: { string: { above: 1 } } }, 'INVALID_VALUE'],
    [{ where: { fontSize: { above: 'big' } } }, 'INVALID_VALUE'],
  ])
    expect((await call('scene_query.find', input)).body.error?.code, JSON.stringify(input)).toBe(code);
});

it('get goes down to a depth, and counts the children that it leaves out', async () => {
  const { ok } = inProcess(copyFixture());
  const get = async (node, more) => (await ok('scene_query.get', { document: MENU, node, ...more })).node;
  const { path, ...play } = await get('Canvas/Buttons/Play');
  expect((await get('Canvas/Buttons', { depth: 2 })).children[0]).toEqual({ ...play, omittedChildren: 1 });
  const [first] = (await get('Canvas/Buttons', { depth: 9, component: 'Label' })).children;
  expect([first.components, first.children[0].components.Label.string]).toEqual([{}, 'Play']);
});

it('a wide write groups like changes and warnings, and its cursor lists each', async () => {
  const { ok, call } = await withLabels({ overflow: 'CLAMP' });
  const ops = [{ op: 'set', components: { Label: { fontSize: 20 } }, props: { scale: [0, 0, 1] } }];
  const find = { name: 'Row*', component: 'Label' };
  const { body, text } = await call('scene_edit.bulk', { find, ops, under: MENU, dryRun: true });
  const sizes = { kind: 'set', asset: MENU, component: 'Label', property: 'fontSize', after: 20 };
  expect(body.manifest.changes).toContainEqual({ ...sizes, count: 60 });
  expect(body.warnings).toEqual([expect.stringContaining('(59 more like it)')]);
  expect(text.length).toBeLessThan(1200);
  const pages = [];
  for (let { cursor } = body.manifest; cursor; cursor = pages.at(-1).cursor)
    pages.push(await ok('project_query.manifest', { cursor }));
  const each = pages.flatMap(({ changes }) => changes).filter(({ property }) => property === 'fontSize');
  expect(each.map(({ before }) => before)).toEqual(Array.from({ length: 60 }, (_, index) => 100 + index));
  expect(pages.flatMap(({ warnings }) => warnings)).toHaveLength(60);
  expect((await call('project_query.manifest', { cursor: '0:r0' })).body.error.code).toBe('INVALID_ARGUMENT');
});

it('a change to a long list shows only the part that differs', async () => {
  const agent = inProcess(copyFixture());
  const tips = Array.from({ length: 50 }, (_, index) => `Tip number ${index}`);
  const set = (list) =>
    batch(agent, MENU, { op: 'set', node: 'Canvas', components: { Menu: { tips: list } } });
  await set(tips);
  const [{ before, after }] = (await set(tips.toSpliced(20, 1, 'A', 'B'))).body.manifest.changes;
  expect([before, after]).toEqual([
    { from: 20, items: ['Tip number 20'], of: 50 },
    { from: 20, items: ['A', 'B'], of: 51 },
  ]);
});

it('overview says what loads each document, what it holds and what its buttons do', async () => {
  const root = copyFixture();
  const { ok } = inProcess(root);
  const { documents, ...totals } = await ok('project_query.overview');
  expect(totals).toEqual({ scenes: 2, prefabs: 5, bundles: ['resources at db://assets/resources'] });
  expect(documents[0]).toMatchObject({
    document: LEVEL,
    loadedBy: ['Menu.scene?'],
    scripts: expect.arrayContaining(['Player on Canvas/Player']),
    holds: ['Level.coinPrefab: Coin.prefab'],
    instances: ['Island.prefab ×2', 'Coin.prefab', 'HudButton.prefab'],
    buttons: ['Canvas/HUD/MenuButton: Level.openMenu(), loads Menu.scene'],
  });
  expect(documents[1].buttons).toContain('Canvas/Buttons/Play: Menu.play("Level"), loads that scene');

  const script = 'db://assets/scripts/Menu.ts';
  const wiring = `wire() { this.helpPanel?.on(Node.EventType.TOUCH_END, () => this.leave()); }
    leave() { director.loadScene(NEXT); } }`;
  const source = textOf(root, script).replace(/\}\s*$/, wiring);
  writeFileSync(fileOf(root, script), `const NEXT = 'Level'; ${source}`);
  const line = source.split('\n').length - 1;
  const [level, menu] = (await ok('project_query.overview', { under: 'db://assets/scenes' })).documents;
  expect(level.loadedBy).toEqual([`Menu.ts:${line + 1}`, 'Menu.scene?']);
  expect(menu.buttons).toContain(`Canvas/HelpPanel: Menu.ts:${line}, loads Level.scene`);

  writeFileSync(fileOf(root, LEVEL), '[{');
  const [broken] = (await ok('project_query.overview', { under: LEVEL })).documents;
  expect(broken).toMatchObject({ document: LEVEL, unreadable: expect.stringContaining('Level.scene') });
});
