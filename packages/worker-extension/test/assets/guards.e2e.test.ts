import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { change, errorOf, HOSTS, pathIn, type Session, snapshotOf, textIn, url } from './hosts';

describe.each(HOSTS)('what asset work must not lose or break, on the %s host', (_host, start) => {
  let game: Session;
  const create = (name: string, args = {}) => game.ok('asset_edit.create', { asset: url(name), ...args });
  const plan = (action: string, from: string, to: string) =>
    game.call(`asset_edit.${action}`, { asset: url(from), to: url(to), dryRun: true });
  const put = (name: string) => {
    mkdirSync(dirname(join(game.root, name)), { recursive: true });
    writeFileSync(join(game.root, name), 'private');
  };
  beforeAll(async () => {
    game = await start();
  });
  afterAll(() => game.close());

  it('keeps hidden files, signing keys and build output out of reach', async () => {
    const stores = [
      'profiles/v2/packages/android.json',
      'build/android/proj/gradle.properties',
      'keys/a.JKS',
    ];
    for (const name of ['assets/.env', 'assets/prefabs/.git/config', ...stores]) put(name);
    const before = snapshotOf(game);
    const cases: [string, object][] = [
      ['asset_query.read', { asset: url('.env') }],
      ['asset_query.read', { asset: url('prefabs/.git/config') }],
      ['asset_edit.write', { asset: url('prefabs/.git/config'), content: '' }],
      ['asset_edit.create', { asset: url('prefabs/.git/note.txt'), content: '' }],
      ['asset_edit.copy', { asset: url('textures/gem.png'), to: url('prefabs/.git/gem.png') }],
      ['asset_edit.delete', { asset: url('prefabs/.git'), force: true }],
      ...stores.map((source): [string, object] => ['asset_edit.import', { asset: url('x.txt'), source }]),
    ];
    for (const [action, args] of cases) {
      const code = (await errorOf(game, action, { ...args }))?.code;
      expect([action, args, code]).toEqual([action, args, 'PATH_OUTSIDE_PROJECT']);
    }
    expect(snapshotOf(game)).toEqual(before);
  });

  it('deletes a folder with hidden files only by force, and names them', async () => {
    await create('drafts/idea.txt', { content: '' });
    const drafts = { asset: url('drafts') };
    put('assets/drafts/.DS_Store');
    expect((await game.ok('asset_edit.delete', { ...drafts, dryRun: true })).status).toBe('planned');
    put('assets/drafts/.source/hero.psd');
    expect((await errorOf(game, 'asset_edit.delete', drafts)).message).toContain('drafts/.source');
    const { manifest } = await change(game, 'asset_edit.delete', { ...drafts, force: true });
    expect(manifest.changes).toContainEqual({ kind: 'deleted', asset: url('drafts/.source') });
    expect(existsSync(pathIn(game, 'drafts'))).toBe(false);

    await create('vendor');
    put('assets/vendor/.cache/lib/.git/HEAD');
    const refusal = await errorOf(game, 'asset_edit.delete', { asset: url('vendor'), force: true });
    expect(refusal.message).toContain('Git repository');
  });

  it('waits until each file of a large copied folder has a uuid of its own', async () => {
    for (let index = 0; index < 60; index++) put(`assets/many/${index}.txt`);
    await game.ok('asset_edit.refresh', { asset: url('many') });
    expect((await game.ok('asset_edit.copy', { asset: url('many'), to: url('more') })).status).toBe(
      'applied',
    );
  });

  it('finds the users of a file that has no meta yet, before it deletes it', async () => {
    writeFileSync(pathIn(game, 'scripts/Fresh.ts'), 'export {};');
    writeFileSync(pathIn(game, 'scripts/Fan.ts'), "import './Fresh';");
    const refusal = await errorOf(game, 'asset_edit.delete', {
      asset: url('scripts/Fresh.ts'),
      dryRun: true,
    });
    expect(refusal).toMatchObject({ code: 'ASSET_IN_USE', message: expect.stringContaining('Fan.ts') });
    expect((await change(game, 'asset_edit.delete', { asset: url('scripts/Fan.ts') })).status).toBe(
      'applied',
    );
    expect(['Fan.ts', 'Fan.ts.meta'].filter((name) => existsSync(pathIn(game, `scripts/${name}`)))).toEqual(
      [],
    );
  });

  it('keeps the uuid in a meta that outlived its file', async () => {
    await create('lost.txt', { content: '' });
    await create('found.txt', { content: '' });
    rmSync(pathIn(game, 'lost.txt'));
    for (const action of ['move', 'copy'])
      expect((await plan(action, 'found.txt', 'lost.txt')).body.error?.code).toBe('ALREADY_EXISTS');
    expect((await plan('move', 'found.txt', 'LOST.txt')).body.error?.code).toBe('INVALID_ARGUMENT');
  });

  it('warns of what the type check and the search for users cannot see', async () => {
    const warnings = async (action: string, name: string, args = {}) =>
      (await game.ok(`asset_edit.${action}`, { asset: url(name), dryRun: true, ...args })).warnings;
    const content = textIn(game, 'scripts/Spin.ts');
    expect(await warnings('write', 'scripts/Spin.ts', { content })).toBeUndefined();
    expect(await warnings('create', 'Twirl.ts', { content })).toEqual([
      expect.stringContaining('class Spin'),
    ]);
    await create('sdk.js', { content: '', values: { isPlugin: true } });
    expect(await warnings('delete', 'sdk.js')).toEqual([expect.stringContaining('globals')]);
  });

  it('does not write text over a binary file', async () => {
    await game.ok('asset_edit.import', { asset: url('level.bin'), base64: 'AAECAw==' });
    const args = { asset: url('level.bin'), content: 'text', dryRun: true };
    expect((await errorOf(game, 'asset_edit.write', args))?.next).toContain('import');
  });

  it('keeps bundles from nesting or sharing a name in a move or a copy', async () => {
    await create('packs/forest', { values: { isBundle: true } });
    await create('packs/desert', { values: { isBundle: true } });
    for (const [action, from, to] of [
      ['move', 'packs/forest', 'resources/forest'],
      ['copy', 'packs', 'resources/packs'],
      ['move', 'packs/forest', 'old/desert'],
      ['move', 'packs/forest', 'packs/main'],
    ] as const) {
      expect([to, (await plan(action, from, to)).body.error?.code]).toEqual([to, 'INVALID_VALUE']);
    }
    expect((await plan('move', 'packs', 'bundles')).body.status).toBe('planned');
    expect((await plan('copy', 'packs/forest', 'packs/jungle')).body.warnings).toBeUndefined();
    expect((await plan('copy', 'packs/forest', 'old/forest')).body.warnings).toEqual([
      expect.stringContaining('bundle forest'),
    ]);
  });

  it('follows a move in an import by url, and in an import of data', async () => {
    await create('kit/A.ts', { content: 'export const a = 1;' });
    await create('kit/B.ts', { content: "import 'db://assets/kit/A';" });
    await create('kit/words.json');
    await create('kit/C.ts', { content: "import './words.json';" });
    const rewritten = async (from: string, to: string) =>
      (await plan('move', from, to)).body.manifest.changes.flatMap(({ kind, asset }) =>
        kind === 'written' ? asset : [],
      );
    expect(await rewritten('kit', 'tools')).toEqual([url('kit/B.ts')]);
    expect(await rewritten('kit/B.ts', 'B.ts')).toEqual([]);
    expect(await rewritten('kit/words.json', 'words.json')).toEqual([url('kit/C.ts')]);
  });

  it('says that nodes keep the bit of a layer or group that is renumbered or removed', async () => {
    const set = async (settings: object) =>
      (await change(game, 'project_edit.set_settings', { settings })).warnings;
    await set({ layers: { GHOST: 7 }, physicsGroups: { GHOST: 20 } });
    expect(await set({ layers: { GHOST: false, SPIRIT: 7 } })).toBeUndefined();
    expect(await set({ layers: { SPIRIT: 8 }, physicsGroups: { GHOST: false } })).toEqual([
      expect.stringMatching(/layers.SPIRIT.*bit 7/),
      expect.stringMatching(/physicsGroups.GHOST.*bit 20/),
    ]);
  });
});
