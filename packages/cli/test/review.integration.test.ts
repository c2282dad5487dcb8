import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Branches } from '@test/branches';
import { fileOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { type Served, serve } from '@test/serve';
import { afterAll, beforeAll, expect, it } from 'vitest';

const [MENU, LEVEL] = ['Menu', 'Level'].map((name) => `db://assets/scenes/${name}.scene`);
const [COIN, BUTTON] = ['Coin', 'HudButton'].map((name) => `db://assets/prefabs/${name}.prefab`);
const [MOVED, TOAST] = ['db://assets/prefabs/按钮.prefab', 'db://assets/resources/Toast.prefab'];
const MARKUP = '</pre><script>alert("\u001b[2J")</script>';
let repo: Branches;
let game: Served;

beforeAll(async () => {
  repo = new Branches();
  const children = [
    { name: MARKUP, components: { Label: { string: MARKUP } } },
    { name: 'Prize', prefab: COIN, children: [{ name: 'Icon', scale: [3, 3, 1] }] },
  ];
  await repo.edit(
    MENU,
    { op: 'create', parent: 'Canvas', spec: { name: 'Shop', children } },
    { op: 'move', node: 'Canvas/Buttons/NextTip', index: 0 },
  );
  await repo.edit(COIN, { op: 'set', node: 'Coin/Icon', props: { x: 9 } });
  for (const ending of ['', '.meta']) {
    renameSync(fileOf(repo.root, BUTTON) + ending, fileOf(repo.root, MOVED) + ending);
    rmSync(fileOf(repo.root, TOAST) + ending);
  }
  repo.commit();
  // What is on disk now has no part in a diff of two commits.
  await repo.edit(COIN, { op: 'set', node: 'Coin/Icon', props: { x: 77 } });
  await inProcess(repo.root).ok('scene_control.create', { document: 'db://assets/New.scene' });
  game = await serve(repo.root);
});
afterAll(() => game.close());

const range = { against: 'HEAD~1', to: 'HEAD' };

it('lists every changed document between two commits, with what a new node holds and a change of order', async () => {
  const { changes } = await game.ok('scene_query.diff', range);
  expect(changes).toMatchObject([
    { asset: COIN, node: 'Coin/Icon', property: 'position', after: [9, 0, 0] },
    { asset: MOVED, kind: 'moved', before: BUTTON },
    { asset: TOAST, kind: 'deleted' },
    { asset: MENU, kind: 'moved', node: 'Canvas/Buttons/NextTip', before: { index: 2 }, after: { index: 0 } },
    { asset: MENU, kind: 'created', node: 'Canvas/Shop' },
  ]);
  expect(changes.at(-1).after.children).toMatchObject([
    { name: MARKUP, components: { Label: { string: MARKUP } } },
    { name: 'Prize', prefab: COIN, overrides: { 'Icon scale': [3, 3, 1] } },
  ]);
});

it('expands each version with the prefabs of its own revision', async () => {
  const { changes } = await game.ok('scene_query.diff', { ...range, document: LEVEL });
  expect(changes).toContainEqual(
    expect.objectContaining({ node: 'Canvas/World/BonusCoin/Icon', after: [9, 0, 0] }),
  );
  const deleted = await game.ok('scene_query.diff', { ...range, document: TOAST });
  expect(deleted.changes).toMatchObject([{ kind: 'deleted' }]);
});

it('writes one page with both pictures, in which text stays text', async () => {
  const file = join(game.home.folder, '审查.html');
  const { code, stdout } = await game.home.run(['diff', 'HEAD~1', 'HEAD', '--html', file], {
    cwd: join(repo.root, 'assets'),
  });
  expect(code).toBe(0);
  expect(stdout).toContain('assets/scenes/Menu.scene\n  > Canvas/Buttons/NextTip: moved from index 2 to 0');
  expect(stdout).not.toContain('\u001b');
  const page = readFileSync(file, 'utf8');
  expect(page).not.toContain('<script');
  expect(page).toContain('&#60;/pre&#62;&#60;script&#62;');
  const [before, after] = page.slice(page.lastIndexOf('<h2')).match(/base64,iVBOR[^"]+/g);
  expect(after === before).toBe(false);
});

it('against the disk, has new files too, and names a file that it cannot read', async () => {
  writeFileSync(fileOf(repo.root, MENU), '[{');
  const { changes, notCompared } = await game.ok('scene_query.diff', { against: 'HEAD' });
  expect(changes).toMatchObject([
    { asset: 'db://assets/New.scene', kind: 'created', after: { children: [{ name: 'Canvas' }] } },
    { asset: COIN, before: [9, 0, 0], after: [77, 0, 0] },
  ]);
  expect(notCompared).toEqual([expect.stringContaining('is truncated')]);
  expect(await game.home.run(['diff', '--project', repo.root])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Not compared'),
  });
});
