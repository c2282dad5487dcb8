import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildsOf } from '@cocos-mcp/game-runner';
import { Project } from '@cocos-mcp/project-model';
import { buildOptions, Placement } from '@cocos-mcp/project-model/size';
import { batch } from '@test/documents';
import { GAMES } from '@test/games';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import { describe, expect, it } from 'vitest';
import { builtContents } from '../../src/size/from-build';
import { estimatedContents } from '../../src/size/from-source';

const url = (path: string) => `db://assets/${path}`;

function start() {
  const root = copyFixture();
  const agent = inProcess(root);
  const write = async (action, input) => {
    const { revisions } = await agent.ok(action, { ...input, dryRun: true });
    return agent.ok(action, { ...input, expectedRevisions: revisions });
  };
  const put = (path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  };
  const size = (more = {}) => agent.ok('project_query.size', { platform: 'wechatgame', ...more });
  const filesIn = async (bundle) => (await size({ bundle })).largest.map(({ asset }) => asset);
  const bundle = async (name, values = {}) => {
    if (!existsSync(join(root, 'assets', name)))
      await agent.ok('asset_edit.create', { asset: url(`${name}/`) });
    await write('asset_edit.configure', { asset: url(name), values: { isBundle: true, ...values } });
  };
  return { ...agent, root, write, put, size, filesIn, bundle };
}

it('puts an asset in the bundle of the highest priority that needs it, or in each of equal ones', async () => {
  const game = start();
  const coin = url('textures/coin.png');
  for (const name of ['a', 'b']) {
    await game.bundle(name, { priority: 9 });
    await game.ok('asset_edit.copy', { asset: url('prefabs/Coin.prefab'), to: url(`${name}/Coin.prefab`) });
  }
  const { repeated, dependencies, problems } = await game.size();
  expect(repeated).toContainEqual({ asset: coin, bytes: expect.any(Number), bundles: ['a', 'b'] });
  expect(dependencies).toContainEqual(expect.objectContaining({ bundle: 'main', needs: 'a' }));
  expect(problems.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['early_dependency', 'repeated']));
  expect((await game.size({ bundle: 'b' })).largest).toContainEqual(
    expect.objectContaining({ asset: coin, usedBy: url('b/Coin.prefab') }),
  );
  expect(await game.filesIn('main')).not.toContain(coin);

  for (const name of ['a', 'b']) await game.bundle(name, { priority: 1 });
  expect((await game.size()).repeated).toEqual([]);
  expect(await game.filesIn('a')).toEqual([url('a/Coin.prefab')]);
  // A scene holds the content of its instances, and the prefab only of one that has an added component.
  expect(await game.filesIn('main')).toEqual(expect.arrayContaining([coin, url('prefabs/Island.prefab')]));
  expect(await game.filesIn('main')).not.toContain(url('prefabs/CoinRow.prefab'));
});

it('a subpackage takes a game under the limit, and identical files are named', async () => {
  const game = start();
  await game.bundle('music');
  const noise = randomBytes(1_500_000);
  for (const name of ['one', 'two']) game.put(`assets/music/${name}.bin`, noise);
  await game.write('asset_edit.refresh', { asset: url('music') });
  const before = await game.size();
  expect(before).toMatchObject({ estimated: true, mainPackage: { limit: 4 * 1024 * 1024 } });
  expect(before.problems[0]).toMatchObject({ kind: 'over_limit' });
  expect(before.identical).toEqual([
    { assets: [url('music/one.bin'), url('music/two.bin')], bytes: 1_500_000 },
  ]);

  await game.write('project_edit.set_settings', {
    settings: { bundleConfigs: { later: { miniGame: 'subpackage' } } },
  });
  await game.bundle('music', { bundleConfigID: 'later' });
  const after = await game.size();
  expect(after.bundles[0]).toMatchObject({ name: 'music', place: 'subpackage' });
  expect(after.mainPackage.bytes).toBe(before.mainPackage.bytes - after.bundles[0].bytes);
  expect(after.problems.map(({ kind }) => kind)).not.toContain('over_limit');
  expect((await game.size({ platform: 'web-mobile' })).bundles[0].place).toBeUndefined();
});

it('follows an auto atlas, a texture preset and the modules that are in use', async () => {
  const game = start();
  const background = url('textures/background.png');
  const bytesOf = async () =>
    (await game.size({ bundle: 'main' })).largest.find(({ asset }) => asset === background).bytes;
  const { width, height } = new Project(game.root).assets.byUrl(`${background}/spriteFrame`).userData;
  const texturePresets = { etc: { miniGame: { etc2_rgba: 'fast' } } };
  await game.write('project_edit.set_settings', { settings: { texturePresets, modules: { video: true } } });
  const values = { 'compressSettings.useCompressTexture': true, 'compressSettings.presetId': 'etc' };
  await game.write('asset_edit.configure', { asset: background, values });
  expect(Math.abs((await bytesOf()) - width * height)).toBeLessThan(1500);

  await game.ok('asset_edit.create', { asset: url('textures/All.pac'), values: { maxWidth: 2048 } });
  expect((await game.size()).atlases).toEqual([expect.objectContaining({ asset: url('textures/All.pac') })]);

  const unused = async () =>
    (await game.size()).problems.find(({ kind }) => kind === 'unused_module')?.message ?? '';
  expect(await unused()).toContain('video');
  await batch(game, url('scenes/Menu.scene'), {
    op: 'add_component',
    node: 'Canvas',
    component: 'VideoPlayer',
  });
  expect(await unused()).not.toContain('video');
  game.put(
    'assets/textures/coin.png',
    'version https://git-lfs.github.com/spec/v1\noid sha256:1\nsize 9000000\n',
  );
  expect((await game.size()).notChecked).toContainEqual(expect.stringContaining('coin.png'));
  game.put('assets/scenes/Level.scene', '[{');
  expect([await unused(), (await game.size()).notChecked.join()]).toEqual([
    '',
    expect.stringContaining('Level.scene'),
  ]);
});

it('counts the bytes of a build, without its subpackages in the main package', async () => {
  const game = start();
  expect((await game.call('project_query.size', { from: 'build' })).body.error.code).toBe('ASSET_NOT_FOUND');
  const { uuid } = new Project(game.root).assets.byUrl(url('textures/coin.png'));
  const files = {
    'src/settings.json': JSON.stringify({ engine: { platform: 'wechatgame' } }),
    'game.json': JSON.stringify({ subpackages: [{ root: 'cocos-js/assets/' }] }),
    'cocos-js/assets/spine.wasm': 'x'.repeat(500),
    'subpackages/a/config.json': JSON.stringify({ uuids: [uuid] }),
    [`subpackages/a/native/${uuid.slice(0, 2)}/${uuid}.1f2e3.png`]: 'x'.repeat(700),
  };
  for (const [name, text] of Object.entries(files)) game.put(`build/wx/${name}`, text);
  const [settings, manifest, wasm, config, image] = Object.values(files).map(({ length }) => length);
  expect(await game.ok('project_query.size', { from: 'build' })).toMatchObject({
    build: 'build/wx',
    bytes: settings + manifest + wasm + config + image,
    mainPackage: { bytes: settings + manifest },
    bundles: [{ name: 'a', place: 'subpackage', bytes: config + image }],
    largest: [{ asset: url('textures/coin.png'), bytes: image }],
  });
});

if (!GAMES) console.warn("Skipped the comparison of size with Creator's builds: COCOS_MCP_GAMES is not set.");

describe.runIf(GAMES)("against Creator's builds", () => {
  const builds = (GAMES ? readdirSync(GAMES) : []).flatMap((name) => {
    const project = new Project(join(GAMES, name));
    return buildsOf(project).map((build) => ({ name, platform: build.platform, project, build }));
  });
  if (GAMES && !builds.some(({ platform }) => platform === 'wechatgame'))
    console.warn('Skipped the comparison of size with a WeChat build: COCOS_MCP_GAMES has none.');

  it.each(builds)(
    '$name for $platform has 98% of its assets where we put them',
    ({ name, platform, project, build }) => {
      const placement = new Placement(project, buildOptions(project.settings, platform));
      const [ours, real] = [estimatedContents(project, placement, platform), builtContents(project, build)];
      const [placed, built] = [ours, real].map(({ bundles }) =>
        bundles.flatMap((bundle) =>
          [...bundle.items.keys()]
            .filter((item) => item.origin && item.origin !== 'builtin')
            .map((item) => `${bundle.name} ${item.url}`),
        ),
      );
      // One that only we put there counts against us too.
      const [agreed, all] = [
        placed.filter((each) => built.includes(each)).length,
        new Set([...placed, ...built]).size,
      ];
      const off = (bytesOf) => `${Math.round((bytesOf(ours) / bytesOf(real) - 1) * 100)}%`;
      const own = ({ bundles }) =>
        bundles.reduce((sum, each) => sum + (each.name === 'internal' ? 0 : each.bytes), 0);
      console.log(
        `${name} ${platform}: ${agreed} of ${all}; bundles ${off(own)}, all ${off(({ bytes }) => bytes)}, main package ${off(({ mainPackage }) => mainPackage)}`,
      );
      expect(agreed / all).toBeGreaterThanOrEqual(0.98);
    },
  );
});
