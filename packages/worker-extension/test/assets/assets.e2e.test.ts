import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { projectIdOf, scratchFolder } from '@test/projects';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { change, errorOf, HOSTS, pathIn, type Session, snapshotOf, textIn, url } from './hosts';

const MENU = url('scenes/Menu.scene');

describe.each(HOSTS)('assets on the %s host', (_host, start) => {
  let game: Session;
  const info = (name: string) => game.ok('asset_query.info', { asset: url(name) });
  beforeAll(async () => {
    game = await start();
  });
  afterAll(() => game.close());

  it('finds assets, and follows references both ways', async () => {
    expect((await game.ok('asset_query.find', { type: 'SpriteFrame', name: 'PLAY*k' })).assets).toEqual([
      url('textures/player-wink.png/spriteFrame'),
    ]);
    expect((await game.ok('asset_query.find', { folder: 'db://internal', name: 'btn_normal' })).total).toBe(
      1,
    );
    expect((await errorOf(game, 'asset_query.find', { type: 'Prefabb' })).message).toContain(
      'Did you mean "Prefab"',
    );
    const row = { asset: url('prefabs/CoinRow.prefab') };
    expect((await game.ok('asset_query.dependencies', row)).dependencies).not.toContain(
      url('textures/coin.png/spriteFrame'),
    );
    expect((await game.ok('asset_query.dependencies', { ...row, deep: true })).dependencies).toContain(
      url('textures/coin.png/spriteFrame'),
    );
    const { users } = await game.ok('asset_query.users', { ...row, deep: true });
    expect(users.map(({ asset }: { asset: string }) => asset)).toEqual(
      expect.arrayContaining([url('prefabs/Island.prefab'), url('scenes/Level.scene')]),
    );
    const picture = await game.call('asset_query.read', { asset: url('textures/gem.png') });
    expect(picture.image?.data).toBe(readFileSync(pathIn(game, 'textures/gem.png'), 'base64'));
  });

  it('answers "can I delete this", and deletes only what nothing uses', async () => {
    const coin = { asset: url('textures/coin.png') };
    const before = snapshotOf(game);
    const refusal = await errorOf(game, 'asset_edit.delete', coin);
    expect(refusal).toMatchObject({ code: 'ASSET_IN_USE', message: expect.stringContaining(MENU) });
    expect((await game.ok('asset_query.users', coin)).users).toEqual([
      { asset: url('prefabs/Coin.prefab'), nodes: ['Coin/Icon'] },
      { asset: MENU, nodes: ['Canvas/Coin'] },
    ]);
    for (const [name, user] of [
      ['resources/Toast.prefab', 'Level.ts:'],
      ['scripts/Actor.ts', 'Player.ts'],
      ['scripts/PlayerStats.ts', 'Level.scene'],
      ['textures', 'Menu.scene'],
    ] as const) {
      expect((await errorOf(game, 'asset_edit.delete', { asset: url(name) })).message).toContain(user);
    }
    const { assets: unused } = await game.ok('asset_query.unused');
    expect(unused).toEqual([url('textures/gem.png')]);
    expect((await errorOf(game, 'asset_edit.delete', { asset: unused })).code).toBe('REVISION_REQUIRED');
    expect(snapshotOf(game)).toEqual(before);

    expect(await change(game, 'asset_edit.delete', { asset: unused })).toMatchObject({
      status: 'applied',
      manifest: { changes: [{ kind: 'deleted' }] },
    });
    expect(['', '.meta'].map((end) => existsSync(pathIn(game, `textures/gem.png${end}`)))).toEqual([
      false,
      false,
    ]);
    const sparkle = await info('textures/sparkle.png');
    const forced = await change(game, 'asset_edit.delete', { asset: sparkle.uuid, force: true });
    expect(forced.warnings.join()).toContain('Coin.prefab is left with a broken reference');
    expect(
      (await game.ok('asset_query.dependencies', { asset: url('prefabs/Coin.prefab') })).missing,
    ).toEqual([`${sparkle.uuid}@f9941`]);
  });

  it('imports an image as a sprite frame, configures it, and replaces it under the same uuid', async () => {
    const asset = url('新 图/hero.png');
    const base64 = readFileSync(pathIn(game, 'textures/player.png'), 'base64');
    const made = await game.ok('asset_edit.import', {
      asset,
      base64,
      values: { borderTop: 4, minfilter: 'nearest' },
    });
    const first = await info('新 图/hero.png');
    expect(first).toMatchObject({
      size: [96, 96],
      values: { type: 'sprite-frame', borderTop: 4, minfilter: 'nearest' },
    });
    const replaced = await game.ok('asset_edit.import', {
      asset,
      source: 'assets/textures/panel.png',
      expectedRevisions: made.revisions,
    });
    expect(await info('新 图/hero.png')).toMatchObject({
      uuid: first.uuid,
      size: [64, 64],
      values: { borderTop: 4 },
    });
    const values = { type: 'texture' };
    expect(
      (await errorOf(game, 'asset_edit.configure', { asset, values, expectedRevisions: made.revisions }))
        .code,
    ).toBe('REVISION_CONFLICT');
    await game.ok('asset_edit.configure', { asset, values, expectedRevisions: replaced.revisions });
    expect((await info('新 图/hero.png')).subAssets).toEqual({ texture: 'cc.Texture2D' });
    await change(game, 'asset_edit.configure', { asset, values: { type: 'sprite-frame', borderLeft: 3 } });
    expect((await info('新 图/hero.png')).values).toMatchObject({ type: 'sprite-frame', borderLeft: 3 });
  });

  it('keeps the uuid in a move and follows its load path, and renews every uuid in a copy', async () => {
    const { uuid } = await info('resources/Toast.prefab');
    const moved = await change(game, 'asset_edit.move', { asset: uuid, to: url('resources/ui/Note.prefab') });
    expect(textIn(game, 'scripts/Level.ts')).toContain("resources.load('ui/Note'");
    expect(JSON.parse(textIn(game, 'resources/ui/Note.prefab'))[1]._name).toBe('Note');
    const revision = moved.revisions[url('resources/ui/Note.prefab')];
    expect(await info('resources/ui/Note.prefab')).toMatchObject({ uuid, revision, loadPath: 'ui/Note' });

    await game.ok('asset_edit.copy', { asset: url('textures'), to: url('skins/winter') });
    const [original, copy] = [await info('textures/panel.png'), await info('skins/winter/panel.png')];
    expect(copy.values).toEqual(original.values);
    expect(textIn(game, 'skins/winter/panel.png.meta')).not.toContain(original.uuid);
    await game.ok('asset_edit.copy', { asset: MENU, to: url('scenes/Pause.scene') });
    // Creator rewrites the scene's own id a moment after the import.
    const menu = await info('scenes/Menu.scene');
    await expect
      .poll(() => textIn(game, 'scenes/Pause.scene').includes(menu.uuid), { timeout: 30_000 })
      .toBe(false);
  });

  it('makes a bundle, whose content is then never unused', async () => {
    await game.ok('asset_edit.create', { asset: url('levels/one.json'), values: { waves: 3 } });
    const unused = async () => (await game.ok('asset_query.unused', { folder: url('levels') })).total;
    expect(await unused()).toBe(1);
    await change(game, 'asset_edit.configure', {
      asset: url('levels'),
      values: { isBundle: true, priority: 3 },
    });
    expect(await info('levels/one.json')).toMatchObject({ bundle: 'levels', loadPath: 'one' });
    expect(await unused()).toBe(0);
  });

  it('reads a file in pages and writes it back in the form that it had', async () => {
    const lines = Array.from({ length: 1500 }, (_, line) => `第${line}行 😀\n`).join('');
    writeFileSync(pathIn(game, 'story.txt'), `\uFEFF${lines.replaceAll('\n', '\r\n')}`);
    await game.ok('asset_edit.refresh');
    const asset = url('story.txt');
    const first = await game.ok('asset_query.read', { asset });
    const second = await game.ok('asset_query.read', { asset, cursor: first.cursor });
    expect(first.text + second.text).toBe(lines);
    const expectedRevisions = { [asset]: first.revision };
    expect((await game.ok('asset_edit.write', { asset, content: lines, expectedRevisions })).status).toBe(
      'unchanged',
    );
    await game.ok('asset_edit.write', { asset, content: 'a\nb\n', expectedRevisions });
    expect(textIn(game, 'story.txt')).toBe('\uFEFFa\r\nb\r\n');
  });

  it('imports what other programs wrote on the first write that names it, and not on a refusal or a dry run', async () => {
    mkdirSync(pathIn(game, 'new'));
    copyFileSync(pathIn(game, 'textures/panel.png'), pathIn(game, 'new/box.png'));
    copyFileSync(pathIn(game, 'textures/panel.png'), pathIn(game, 'new/spare.png'));
    writeFileSync(
      pathIn(game, 'new/enemy.ts'),
      "import { _decorator, Component } from 'cc';\nconst { ccclass, property } = _decorator;\n@ccclass('Enemy')\nexport class Enemy extends Component {\n  @property hp = 1;\n}\n",
    );
    const edit = (hp: string) => ({
      document: MENU,
      parent: 'Canvas',
      spec: { name: 'Foe', components: { Enemy: { [hp]: 7 }, Sprite: { spriteFrame: url('new/box.png') } } },
    });
    const before = snapshotOf(game);
    expect((await errorOf(game, 'scene_edit.apply', edit('hpp'))).code).toBe('UNKNOWN_PROPERTY');
    expect((await errorOf(game, 'scene_edit.apply', edit('hp'))).code).toBe('REVISION_REQUIRED');
    await game.ok('scene_edit.apply', { ...edit('hp'), dryRun: true });
    expect(snapshotOf(game)).toEqual(before);

    expect((await change(game, 'scene_edit.apply', edit('hp'))).status).toBe('applied');
    const { node } = await game.ok('scene_query.get', { document: MENU, node: 'Canvas/Foe' });
    expect(node.components).toMatchObject({ Enemy: { hp: 7 }, Sprite: { spriteFrame: url('new/box.png') } });
    await game.ok('asset_edit.refresh');
    expect(await info('new/spare.png')).toMatchObject({ size: [64, 64] });
    copyFileSync(pathIn(game, 'textures/player.png'), pathIn(game, 'new/spare.png'));
    await game.ok('asset_edit.refresh', { asset: url('new') });
    expect(await info('new/spare.png')).toMatchObject({ size: [96, 96] });
  });

  it('refuses bad requests with their own code, and changes nothing', async () => {
    const outside = scratchFolder();
    writeFileSync(join(outside, 'secret.txt'), 'secret');
    writeFileSync(join(game.root, '.env'), 'secret');
    mkdirSync(pathIn(game, 'prefabs/.git'));
    symlinkSync(outside, join(game.root, 'linked'), 'junction');
    const [panel, credits] = [url('textures/panel.png'), url('resources/credits.json')];
    const before = snapshotOf(game);
    const cases: [string, Record<string, unknown>, string][] = [
      ['create', { asset: url('../x.txt'), content: '' }, 'PATH_OUTSIDE_PROJECT'],
      ['create', { asset: url('Textures/x.txt'), content: '' }, 'INVALID_ARGUMENT'],
      ['create', { asset: url('aux.txt'), content: '' }, 'INVALID_ARGUMENT'],
      ['create', { asset: url('x.Scene'), content: '[]' }, 'INVALID_ARGUMENT'],
      ['create', { asset: url('x.fire'), content: '[]' }, 'INVALID_ARGUMENT'],
      ['create', { asset: url('x.png.meta'), content: '{}' }, 'INVALID_ARGUMENT'],
      ['create', { asset: `${credits}/x.txt`, content: '' }, 'INVALID_ARGUMENT'],
      ['create', { asset: credits }, 'ALREADY_EXISTS'],
      ['create', { asset: url('x.mtl'), values: { states: { cullMode: 'BOTH' } } }, 'INVALID_VALUE'],
      ['create', { asset: url('x.mtl'), values: { mainColour: '#fff' } }, 'UNKNOWN_PROPERTY'],
      [
        'create',
        { asset: url('x.anim'), values: { tracks: [{ property: 'postion', keys: [] }] } },
        'UNKNOWN_PROPERTY',
      ],
      ['write', { asset: MENU, content: '[]' }, 'INVALID_ARGUMENT'],
      ['write', { asset: `${panel}.meta`, content: '{}' }, 'INVALID_ARGUMENT'],
      ['write', { asset: credits, content: '{"a":' }, 'INVALID_VALUE'],
      ['import', { asset: url('x.png'), base64: 'bm90IGEgcG5n' }, 'INVALID_VALUE'],
      ['import', { asset: url('x.bin'), base64: 'not base64!' }, 'INVALID_VALUE'],
      ['import', { asset: url('x.txt'), source: join(outside, 'secret.txt') }, 'PATH_OUTSIDE_PROJECT'],
      ['import', { asset: url('x.txt'), source: 'linked/secret.txt' }, 'PATH_OUTSIDE_PROJECT'],
      ['import', { asset: url('x.txt'), source: '.env' }, 'PATH_OUTSIDE_PROJECT'],
      ['move', { asset: credits, to: url('credits.ts') }, 'INVALID_ARGUMENT'],
      ['move', { asset: url('textures'), to: url('textures/inner') }, 'INVALID_ARGUMENT'],
      ['copy', { asset: panel, to: url('textures/coin.png') }, 'ALREADY_EXISTS'],
      ['delete', { asset: url('prefabs'), force: true }, 'INVALID_ARGUMENT'],
      ['delete', { asset: 'db://assets', force: true }, 'PATH_OUTSIDE_PROJECT'],
      ['delete', { asset: 'db://internal/primitives.fbx', force: true }, 'PATH_OUTSIDE_PROJECT'],
      ['delete', { asset: `${panel}/spriteFrame`, force: true }, 'INVALID_ARGUMENT'],
      ['configure', { asset: panel, values: { borderTopp: 1 } }, 'UNKNOWN_PROPERTY'],
      ['configure', { asset: panel, values: { minfilter: 'smooth' } }, 'INVALID_VALUE'],
      ['configure', { asset: panel, values: { type: 'texture' } }, 'ASSET_IN_USE'],
      ['configure', { asset: url('resources/ui'), values: { isBundle: true } }, 'INVALID_VALUE'],
    ];
    for (const [action, args, code] of cases) {
      expect([action, args, (await errorOf(game, `asset_edit.${action}`, args))?.code]).toEqual([
        action,
        args,
        code,
      ]);
    }
    expect(snapshotOf(game)).toEqual(before);
  });

  it('needs the script permission for every way of adding or changing a script', async () => {
    const path = join(game.root, 'settings', 'cocos-mcp.json');
    writeFileSync(
      `${path}.new`,
      JSON.stringify({ projectId: projectIdOf(game.root), permissions: { script: false } }),
    );
    renameSync(`${path}.new`, path);
    writeFileSync(pathIn(game, 'late.ts'), '');
    const cases: [string, Record<string, unknown>][] = [
      ['create', { asset: url('A.ts') }],
      ['import', { asset: url('a.JS'), base64: 'MQ==' }],
      ['write', { asset: url('scripts/Spin.ts'), content: '' }],
      ['copy', { asset: url('scripts'), to: url('more') }],
      ['refresh', {}],
    ];
    for (const [action, args] of cases) {
      expect([action, (await errorOf(game, `asset_edit.${action}`, args))?.code]).toEqual([
        action,
        'PERMISSION_DENIED',
      ]);
    }
  });
});
