import { existsSync } from 'node:fs';
import { type Creator, startCreator } from '@test/creator';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { change, errorOf, pathIn, url } from './hosts';

const MENU = url('scenes/Menu.scene');

describe('assets in an editor that holds unsaved work and drops messages', () => {
  let game: Creator;
  beforeAll(async () => {
    game = await startCreator({ scene: MENU });
  });
  afterAll(() => game.close());

  it('creates and configures a material and a clip', async () => {
    await game.ok('asset_edit.create', { asset: url('A.mtl'), values: { effect: 'unlit' } });
    await game.ok('asset_edit.create', {
      asset: url('A.anim'),
      values: {
        tracks: [
          {
            property: 'angle',
            keys: [
              [0, 0],
              [2, 90],
            ],
          },
        ],
      },
    });
    const material = await change(game, 'asset_edit.configure', {
      asset: url('A.mtl'),
      values: { mainColor: '#102030' },
    });
    expect(material.manifest.changes).toEqual([{ kind: 'set', property: 'mainColor', after: '#102030' }]);
    expect((await game.ok('asset_query.info', { asset: url('A.anim') })).values.duration).toBe(2);
  });

  it.each([
    ['delete-asset', 'delete', { asset: url('A.anim') }],
    ['move-asset', 'move', { asset: url('A.anim'), to: url('B.anim') }],
    ['save-asset-meta', 'configure', { asset: url('textures/gem.png'), values: { borderTop: 2 } }],
  ])('reports a dropped %s as partial', async (message, action, args) => {
    const { revisions } = await game.ok(`asset_edit.${action}`, { ...args, dryRun: true });
    await game.sim.fault({
      message: `asset-db/${message}`,
      kind: 'drop',
      times: action === 'configure' ? 2 : 1,
    });
    const { body, isError } = await game.call(`asset_edit.${action}`, {
      ...args,
      expectedRevisions: revisions,
    });
    expect([isError, body.status, body.manifest.changes, body.manifest.notApplied.length]).toEqual([
      true,
      'partial',
      [],
      1,
    ]);
  });

  it('counts a use that a person has not saved yet', async () => {
    const gem = { asset: url('textures/gem.png') };
    const { uuid } = await game.ok('asset_query.info', gem);
    await game.sim.person.set('Canvas/Coin', 'Sprite.spriteFrame', { uuid: `${uuid}@f9941` });
    expect((await game.ok('asset_query.users', gem)).users).toEqual([
      { asset: MENU, nodes: ['Canvas/Coin'] },
    ]);
    expect((await game.ok('asset_query.unused')).assets).not.toContain(gem.asset);
    expect((await errorOf(game, 'asset_edit.delete', gem)).code).toBe('ASSET_IN_USE');
    expect((await errorOf(game, 'asset_edit.move', { asset: MENU, to: url('Start.scene') })).code).toBe(
      'DOCUMENT_DIRTY',
    );
    expect([existsSync(pathIn(game, 'textures/gem.png')), await game.sim.dialogs()]).toEqual([true, []]);
  });
});
