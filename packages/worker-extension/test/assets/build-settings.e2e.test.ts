import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { change, errorOf, HOSTS, type Session, url } from './hosts';

describe.each(HOSTS)('bundle configurations and texture presets on the %s host', (_, start) => {
  let game: Session;
  const stored = (path: string) => JSON.parse(readFileSync(join(game.root, path), 'utf8'));
  const set = (settings: object) => change(game, 'project_edit.set_settings', { settings });
  beforeAll(async () => {
    game = await start();
  });
  afterAll(() => game.close());

  it('stores them in the form of real projects, and changes only what is named', async () => {
    await set({
      bundleConfigs: { late: { miniGame: 'subpackage' } },
      texturePresets: { small: { web: { webp: 70 } } },
    });
    await set({ bundleConfigs: { late: { native: 'remote' } } });
    const values = { 'compressSettings.useCompressTexture': true, 'compressSettings.presetId': 'small' };
    await change(game, 'asset_edit.configure', { asset: url('textures'), values });
    await game.ok('asset_edit.create', { asset: url('All.pac'), values });
    const { bundleConfig, textureCompressConfig } = stored('settings/v2/packages/builder.json');
    const plain = { isRemote: false, compressionType: 'merge_dep' };
    expect(bundleConfig.custom.late).toEqual({
      displayName: 'late',
      configs: {
        native: { preferredOptions: { ...plain, isRemote: true } },
        web: { preferredOptions: plain, fallbackOptions: { compressionType: 'merge_dep' } },
        miniGame: { fallbackOptions: { ...plain, compressionType: 'subpackage' }, configMode: 'fallback' },
      },
    });
    expect(textureCompressConfig.userPreset.small).toEqual({
      name: 'small',
      options: { web: { webp: { quality: 70 } } },
    });
    for (const name of ['textures/gem.png', 'All.pac'])
      expect(stored(`assets/${name}.meta`).userData.compressSettings).toEqual({
        useCompressTexture: true,
        presetId: 'small',
      });
    expect(await game.ok('project_query.settings')).toMatchObject({
      bundleConfigs: { late: { native: 'remote', web: 'local', miniGame: 'subpackage' } },
      texturePresets: { small: { web: { webp: 70 } } },
    });
  });

  it('keeps the compression of a bundle, and the options of single platforms', async () => {
    const file = 'settings/v2/packages/builder.json';
    const options = (compressionType, isRemote = false) => ({ isRemote, compressionType });
    const overwriteSettings = {
      wechatgame: options('subpackage'),
      'bytedance-mini-game': options('zip', true),
    };
    const configs = (isRemote, miniGame) => ({
      native: { preferredOptions: options('merge_all_json') },
      web: {
        preferredOptions: options('none', isRemote),
        fallbackOptions: { compressionType: 'none' },
        overwriteSettings: { 'web-mobile': options('merge_all_json', isRemote) },
      },
      miniGame: { configMode: 'overwrite', overwriteSettings, ...miniGame },
    });
    const builder = stored(file);
    builder.bundleConfig.custom.own = { displayName: 'own', configs: configs(false) };
    writeFileSync(join(game.root, file), JSON.stringify(builder));
    await set({ bundleConfigs: { own: { native: 'local', web: 'remote', miniGame: 'subpackage' } } });
    expect(stored(file).bundleConfig.custom.own.configs).toEqual(configs(true));
    await set({ bundleConfigs: { own: { miniGame: 'local' } } });
    expect(stored(file).bundleConfig.custom.own.configs).toEqual(
      configs(true, { configMode: 'fallback', fallbackOptions: options('merge_dep') }),
    );
  });

  it('refuses what Creator could not build', async () => {
    for (const settings of [
      { bundleConfigs: { late: { web: 'subpackage' } } },
      { bundleConfigs: { 'a.b': {} } },
      { texturePresets: { small: { web: { gif: 70 } } } },
      { texturePresets: { small: { web: { astc_6x6: 70 } } } },
      { texturePresets: { small: { wechat: { png: 70 } } } },
    ])
      expect((await errorOf(game, 'project_edit.set_settings', { settings, dryRun: true })).code).toBe(
        'INVALID_VALUE',
      );
    const input = {
      asset: url('textures/gem.png'),
      values: { 'compressSettings.presetId': 'smal' },
      dryRun: true,
    };
    expect((await errorOf(game, 'asset_edit.configure', input)).message).toContain('No texture preset');
  });
});
