import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { batch, textOf } from '@test/documents';
import { copyFixture } from '@test/projects';
import { type Served, serve } from '@test/serve';
import { afterAll, beforeAll, expect, it } from 'vitest';

const MENU = 'db://assets/scenes/Menu.scene';
const COIN = 'db://assets/prefabs/Coin.prefab';
const FOLDER = 'db://assets/many';
const nameOf = (index: number) => `${String(index).padStart(3, '0')}${'x'.repeat(100)}`;

let game: Served;
let removed = 0;

beforeAll(async () => {
  const root = copyFixture();
  mkdirSync(join(root, 'assets/many'));
  for (let index = 0; index < 100; index++) {
    const stem = join(root, 'assets/many', nameOf(index));
    writeFileSync(`${stem}.prefab`, textOf(root, 'db://assets/prefabs/CoinRow.prefab'));
    writeFileSync(`${stem}.ts`, "export const count: number = '';");
  }
  game = await serve(root);
  await game.ok('asset_edit.refresh');
});
afterAll(() => game.close());

it.each([
  ['asset_query.find', { folder: FOLDER }],
  ['asset_query.unused', { folder: FOLDER }],
  ['asset_query.users', { asset: COIN }],
  ['asset_query.impact', { asset: COIN }],
  ['scene_query.find', { component: 'Coin' }],
  ['scene_query.find', { component: 'Coin', count: true }],
  ['project_query.overview', { under: FOLDER }],
  ['project_query.diagnostics', {}],
])('%s %j skips no entry when one of an earlier page has gone', async (action, args) => {
  const { cursor } = await game.ok(action, args);
  expect(cursor).toBeDefined();
  await game.ok(action, { ...args, cursor });
  const stem = join(game.root, 'assets/many', nameOf(removed++));
  for (const ending of ['.prefab', '.prefab.meta', '.ts', '.ts.meta']) rmSync(stem + ending);
  expect((await game.call(action, { ...args, cursor })).body.error).toMatchObject({
    code: 'REVISION_CONFLICT',
    next: 'Start again with no cursor.',
  });
});

it('goes on to the next page of find after an edit that leaves the matches as they are', async () => {
  const children = Array.from({ length: 100 }, (_, index) => ({ name: `Row${nameOf(index)}` }));
  await batch(game, MENU, { op: 'create', parent: 'Canvas', spec: { name: 'List', children } });
  const find = (cursor?: string) => game.ok('scene_query.find', { name: 'Row*x', document: MENU, cursor });
  const first = await find();
  await batch(
    game,
    MENU,
    ...first.matches.map(({ id }) => ({ op: 'set', node: id, props: { active: false } })),
  );
  const second = await find(first.cursor);
  expect(second.matches[0].path).toBe(`Canvas/List/Row${nameOf(first.matches.length)}`);
});
