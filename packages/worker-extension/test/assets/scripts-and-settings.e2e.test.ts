import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { change, errorOf, HOSTS, type Session, snapshotOf, textIn, url } from './hosts';

const MENU = url('scenes/Menu.scene');

describe.each(HOSTS)('scripts and settings on the %s host', (host, start) => {
  let game: Session;
  const stored = (name: string) =>
    JSON.parse(readFileSync(join(game.root, `settings/v2/packages/${name}.json`), 'utf8'));
  const set = (settings: object) => change(game, 'project_edit.set_settings', { settings });
  beforeAll(async () => {
    game = await start();
  });
  afterAll(() => game.close());

  it('describes the project', async () => {
    expect(await game.ok('project_query.info')).toMatchObject({
      mode: host,
      creator: '3.8.8',
      scenes: [url('scenes/Level.scene'), MENU],
      assets: { prefab: 5 },
    });
  });

  it("returns a script's type errors, and attaches its class in the next call", async () => {
    expect((await game.ok('project_query.diagnostics')).status).toBe('clean');
    const content = [
      "import { _decorator, Component } from 'cc';",
      "import { DEBUG } from 'cc/env';",
      'const { ccclass, property } = _decorator;',
      "@ccclass('Door')",
      'export class Door extends Component {',
      '  @property locked = DEBUG;',
      "  start() { this.node.active = 'yes'; }",
      '}',
    ].join('\n');
    const asset = url('scripts/Door.ts');
    const error = { file: asset, line: 7, code: 2322 };
    expect((await game.ok('asset_edit.create', { asset, content })).diagnostics).toMatchObject({
      status: 'errors',
      errors: [error],
    });
    await change(game, 'scene_edit.apply', {
      document: MENU,
      node: 'Canvas/Title',
      spec: { components: { Door: { locked: true } } },
    });
    expect(await game.ok('project_query.diagnostics')).toMatchObject({
      status: 'errors',
      total: 1,
      errors: [error],
    });
    const shifted = await change(game, 'asset_edit.write', { asset, content: `\n\n${content}` });
    expect(shifted.diagnostics).toEqual({ status: 'no_new_errors', earlier: 1 });
    const fixed = await change(game, 'asset_edit.write', {
      asset,
      content: content.replace("'yes'", 'true'),
    });
    expect(fixed.diagnostics).toEqual({ status: 'clean' });
    expect((await game.ok('asset_edit.create', { asset: url('scripts/trap-door.ts') })).diagnostics).toEqual({
      status: 'clean',
    });
    expect((await game.ok('asset_query.info', { asset: url('scripts/trap-door.ts') })).classes).toEqual([
      'TrapDoor',
    ]);
  });

  it('shows in a dry run what a change breaks in other scripts', async () => {
    const content = textIn(game, 'scripts/Actor.ts').replace('moveBy', 'walk');
    const { diagnostics } = await game.ok('asset_edit.write', {
      asset: url('scripts/Actor.ts'),
      content,
      dryRun: true,
    });
    expect(diagnostics.errors).toMatchObject([{ file: url('scripts/Player.ts'), code: 2339 }]);
    expect((await game.ok('project_query.diagnostics')).status).toBe('clean');
  });

  it('names a package that is installed above the project, and reports only one that is nowhere', async () => {
    mkdirSync(join(game.root, '../node_modules/@team/rules'), { recursive: true });
    const content =
      "import { a } from '@team/rules/a';\nimport '@team/rules';\nexport { b } from 'nowhere';\na();";
    const reply = await game.ok('asset_edit.create', { asset: url('Rules.ts'), content, dryRun: true });
    expect(reply.diagnostics).toMatchObject({ errors: [{ line: 3, code: 2307 }], untyped: ['@team/rules'] });
  });

  it('tells "could not check" from "clean"', async () => {
    const path = join(game.root, 'tsconfig.json');
    writeFileSync(path, '<<<<<<< HEAD\n{');
    expect(await game.ok('project_query.diagnostics')).toEqual({
      status: 'not_checked',
      reason: expect.stringContaining('tsconfig.json'),
    });
    rmSync(path);
    expect((await game.ok('project_query.diagnostics')).status).toBe('clean');
    expect((await game.ok('project_query.diagnostics', { asset: url('textures') })).status).toBe(
      'not_checked',
    );
  });

  it('does not call a script clean that the compiler passes over', async () => {
    const { files } = await game.ok('project_query.diagnostics');
    await game.ok('asset_edit.create', { asset: url('Loud.TS'), content: "export const n: number = '';" });
    expect(await game.ok('project_query.diagnostics')).toMatchObject({ files });
    expect((await game.ok('project_query.diagnostics', { asset: url('Loud.TS') })).status).toBe(
      'not_checked',
    );
  });

  it('stores settings as Creator does, and takes the new names as values', async () => {
    const settings = {
      designResolution: { width: 720, height: 1280 },
      layers: { ENEMY: true },
      physicsGroups: { WALL: true },
      collisions: { WALL: ['PLAYER'] },
      modules: { 'physics-ammo': true, audio: false },
    };
    expect((await set(settings)).status).toBe('applied');
    expect((await set(settings)).status).toBe('unchanged');
    expect(stored('project')).toMatchObject({
      general: { designResolution: { width: 720, height: 1280, fitHeight: true } },
      layer: [{ name: 'MINIMAP' }, { name: 'ENEMY', value: 2 }],
      physics: {
        collisionGroups: [{}, {}, { name: 'WALL', index: 3 }],
        collisionMatrix: { 0: 3, 1: 13, 2: 2, 3: 2 },
      },
    });
    const { cache, includeModules } = stored('engine').modules.configs.defaultConfig;
    expect(cache).toMatchObject({ physics: { _option: 'physics-ammo' }, audio: { _value: false } });
    expect(includeModules.filter((name: string) => /audio|ammo|cannon/.test(name))).toEqual(['physics-ammo']);

    const spec = { name: 'Wall', layer: 'ENEMY', components: { BoxCollider2D: { group: 'WALL' } } };
    await change(game, 'scene_edit.apply', { document: MENU, parent: 'Canvas', spec });
    const elements = JSON.parse(textIn(game, 'scenes/Menu.scene'));
    expect(elements).toContainEqual(expect.objectContaining({ _name: 'Wall', _layer: 2 }));
    expect(elements).toContainEqual(expect.objectContaining({ __type__: 'cc.BoxCollider2D', _group: 8 }));
  });

  it("keeps a renamed group's collisions, and drops a removed one's", async () => {
    await set({ physicsGroups: { PLAYER: false, HERO: 1, PICKUP: false } });
    expect((await game.ok('project_query.settings')).collisions).toEqual({
      DEFAULT: ['DEFAULT', 'HERO'],
      WALL: ['HERO'],
      HERO: ['DEFAULT', 'WALL'],
    });
  });

  it('sets gravity and the start scene where Creator keeps them', async () => {
    const local = (name: string) =>
      JSON.parse(readFileSync(join(game.root, `profiles/v2/packages/${name}.json`), 'utf8'));
    const settings = { gravity: [0, -25], startScene: 'Menu' };
    expect(await set(settings)).toMatchObject({ status: 'applied' });
    expect(stored('project').physics.gravity).toEqual({ y: -25 });
    const { uuid } = await game.ok('asset_query.info', { asset: MENU });
    expect([local('builder').common.startScene, local('preview').general.start_scene]).toEqual([uuid, uuid]);
    expect(await game.ok('project_query.settings')).toMatchObject({ gravity: [0, -25, 0], startScene: MENU });
    expect(await set(settings)).toMatchObject({ status: 'unchanged' });
  });

  it('refuses wrong settings, and changes nothing', async () => {
    const before = snapshotOf(game);
    const wrong = [
      { layers: { UI_2D: 3 } },
      { layers: { X: 20 } },
      { layers: { X: 0 } },
      { collisions: { WAL: [] } },
      { modules: { phisics: true } },
      { modules: { '2d': false } },
    ];
    for (const settings of wrong) {
      expect([settings, (await errorOf(game, 'project_edit.set_settings', { settings }))?.code]).toEqual([
        settings,
        'INVALID_VALUE',
      ]);
    }
    expect(
      (await errorOf(game, 'project_edit.set_settings', { settings: { layers: { X: true } } })).code,
    ).toBe('REVISION_REQUIRED');
    expect(snapshotOf(game)).toEqual(before);
  });

  it('names a broken settings file, never writes over it, and still reads scenes', async () => {
    writeFileSync(join(game.root, 'settings/v2/packages/project.json'), '<<<<<<< HEAD\n{');
    const error = await errorOf(game, 'project_edit.set_settings', { settings: { layers: { X: true } } });
    expect(error.message).toContain('settings/v2/packages/project.json has Git merge markers');
    expect((await game.ok('scene_query.get', { document: MENU, node: 'Canvas/Wall' })).node.layer).toBe(2);
  });
});
