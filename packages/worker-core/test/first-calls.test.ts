import { cpSync } from 'node:fs';
import { fileOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import { expect, it } from 'vitest';

const root = copyFixture();
const agent = inProcess(root);
const refusalOf = async (document) => (await agent.call('scene_query.tree', { document })).body.error;

it.each(['assets/scenes/Menu.scene', './assets/scenes/Menu.scene', 'assets\\scenes\\Menu.scene'])(
  'answers the file path %s with its url',
  async (path) => {
    expect((await refusalOf(path)).next).toBe('Use its url: db://assets/scenes/Menu.scene');
  },
);

it('says that a copied file has no meta, where it would otherwise seem absent', async () => {
  const copy = 'db://assets/prefabs/Old.prefab';
  cpSync(fileOf(root, 'db://assets/prefabs/Coin.prefab'), fileOf(root, copy));
  expect(await refusalOf(copy)).toMatchObject({ message: `${copy} has no meta yet.` });
  expect((await agent.ok('asset_query.unused')).note).toContain('asset_edit refresh');
  await agent.ok('asset_edit.refresh');
  const { assets, note } = await agent.ok('asset_query.unused');
  expect([assets.includes(copy), note]).toEqual([true, undefined]);
});
