import { readdirSync } from 'node:fs';
import { batch, fileOf, nodeOf } from '@test/documents';
import { knightGlb } from '@test/models';
import { describe, expect, it } from 'vitest';
import { LEVEL, MENU } from '../prefabs/support';
import { component, gameWith, url } from './support';

const APPLIED = { status: 'applied', diagnostics: { status: 'clean' } };

describe('rename', { timeout: 120_000 }, () => {
  it('follows a class into its file, imports, strings and clips, and leaves a scene of that name', async () => {
    const body = (name) => `start() {
  this.node?.getComponent("${name}"); new Component.EventHandler().component = \`${name}\`;
  this.node.getChildByName('Coin'); this.node.name = 'Coin';
  return [${name}, 'Coin'];
}`;
    const user = (name) =>
      `\uFEFF${component('User', body(name), `import { ${name} } from './scripts/${name}';`)}`.replaceAll(
        '\n',
        '\r\n',
      );
    const game = await gameWith({ 'User.ts': user('Coin'), 'table.json': '{"script":"Coin"}' });
    const tracks = [{ component: 'Coin', property: 'value', keys: [[0, 1]] }];
    await game.ok('asset_edit.create', { asset: url('Hop.anim'), values: { tracks } });
    const reply = await game.rename('Coin', undefined, 'Gem');
    expect(reply).toMatchObject(APPLIED);
    expect(reply.warnings).toEqual([
      expect.stringMatching(/: db:..assets.User.ts:9, db:..assets.table.json.$/),
    ]);
    expect(game.text('User.ts')).toBe(user('Gem'));
    expect(game.text('Hop.anim')).toContain('"component": "Gem"');
    const next = { class: 'Gem', member: 'value', to: 'worth', expectedRevisions: reply.revisions };
    expect(await game.ok('project_edit.rename', next)).toMatchObject(APPLIED);
    expect(game.text('Hop.anim')).toContain('"worth"');
    expect(
      (await game.call('project_edit.rename', { ...next, member: 'kind', to: 'sort' })).body.error.code,
    ).toBe('REVISION_CONFLICT');
    expect((await game.rename('Menu', undefined, 'MENU')).warnings).toBeUndefined();
    expect(readdirSync(fileOf(game.root, url('scripts'))).filter((name) => /menu/i.test(name))).toEqual([
      'MENU.ts',
      'MENU.ts.meta',
    ]);
    expect(game.text('scripts/Level.ts')).toContain("loadScene('Menu')");
    await game.expectSound();
  });

  it('keeps the values of data classes, inherited fields and overrides, and the handlers of methods', async () => {
    const game = await gameWith();
    const level = game.text('scenes/Level.scene');
    const renames = [
      ['PlayerStats', undefined, 'Stats'],
      ['Stats', 'reach', 'radius'],
      ['Player', 'speed', 'pace'],
      ['Player', 'stats', 'numbers'],
      ['Coin', 'kind', 'sort'],
      ['Level', 'luckyCoins', 'doubles'],
      ['Level', 'openMenu', 'quit'],
    ];
    let expected = level;
    for (const [name, member, to] of renames) {
      const reply = await game.rename(name, member, to);
      expect([reply.warnings, reply], to).toMatchObject([undefined, APPLIED]);
      expected = expected.replaceAll(`"${member ?? name}"`, `"${to}"`);
    }
    expect(game.text('scenes/Level.scene')).toBe(expected);
    expect(game.text('scripts/Actor.ts')).toContain('pace = 200');
    expect(game.text('scripts/Level.ts')).toContain('const { node, numbers: stats } = this.player');
    await game.expectSound();
  });

  it('traces values of the type any, and names those that it cannot', async () => {
    const body = (name) => `start(data) {
  const coin = this.getComponent('Coin') as any; coin.${name}++;
  for (const each of this.getComponentsInChildren('Coin') as any[]) each?.['${name}'];
  (this.getComponent('User') as any).value;
  data.value;
  const { value } = data;
}
value = 1;`;
    const game = await gameWith({ 'User.ts': component('User', body('value')), 'old.js': 'coin.value = 1;' });
    const { warnings } = await game.rename('Coin', 'value', 'worth');
    expect(game.text('User.ts')).toBe(component('User', body('worth')));
    expect(warnings).toEqual([expect.stringMatching(/: \S+User.ts:10, \S+User.ts:11, \S+old.js:1.$/)]);
  });

  it('renames the events of the clips that play on the class, in a model too', async () => {
    const game = await gameWith({
      'Other.ts': component('Other', 'nextTip() {}'),
      'Maker.ts': component('Maker', "start() { new Component.EventHandler().handler = 'toggleHelp'; }"),
      'Knight.glb': await knightGlb(),
    });
    const events = [{ time: 0, func: 'nextTip' }];
    for (const name of ['Ours', 'Theirs', 'Idle'])
      await game.ok('asset_edit.create', { asset: url(`${name}.anim`), values: { events } });
    const meta = JSON.parse(game.text('Knight.glb.meta'));
    const part = Object.values(meta.subMetas).find(({ importer }) => importer === 'gltf-animation');
    part.userData.events = [{ frame: 0, func: 'nextTip', params: [] }];
    game.put('Knight.glb.meta', JSON.stringify(meta, null, 2));
    const { body } = await batch(
      game,
      MENU,
      {
        op: 'add_component',
        node: 'Canvas',
        component: 'Animation',
        props: { clips: [url('Ours.anim'), part.uuid] },
      },
      {
        op: 'create',
        spec: { name: 'Other', components: { Other: {}, Animation: { clips: [url('Theirs.anim')] } } },
      },
    );
    expect(body.status).toBe('applied');
    const reply = await game.rename('Menu', 'nextTip', 'advance');
    expect(reply).toMatchObject({ ...APPLIED, warnings: [expect.stringMatching(/: \S+Idle.anim.$/)] });
    const calls = (name) => /"func": "(\w+)"/.exec(game.text(name))[1];
    expect(['Ours.anim', 'Knight.glb.meta', 'Theirs.anim', 'Idle.anim'].map(calls)).toEqual([
      'advance',
      'advance',
      'nextTip',
      'nextTip',
    ]);
    expect((await game.rename('Menu', 'toggleHelp', 'help')).warnings).toBeUndefined();
    expect(game.text('Maker.ts')).toContain(".handler = 'help'");
  });

  it('renames a plain class, and one that has the name of its file', async () => {
    const game = await gameWith({
      'Store.ts': 'export default class Store { static open() {} }',
      'Bare.ts': component(
        'Bare',
        "start() { Store.open(); this.getComponent('Bare'); }",
        "import Store from './Store';",
      ).replace("@ccclass('Bare')", '@ccclass'),
    });
    for (const each of [
      ['Store', 'open', 'begin'],
      ['Store', undefined, 'Shop'],
      ['Bare', undefined, 'Plain'],
    ])
      expect(await game.rename(...each)).toMatchObject(APPLIED);
    expect(game.text('Plain.ts')).toMatch(
      /import Shop from '.\/Shop'.*class Plain .*Shop.begin\(\); this.getComponent\('Plain'\)/s,
    );
  });

  it('refuses a clash, and changes nothing', async () => {
    const game = await gameWith({
      'scripts/Taken.ts': 'export {};',
      'Duck.ts': "import { Hud } from './scripts/Hud';\nexport const duck: { prefix: string } = new Hud();",
    });
    const before = await nodeOf(game, LEVEL, 'Canvas');
    for (const [name, member, to, code] of [
      ['Coin', undefined, 'Spin', 'ALREADY_EXISTS'],
      ['Coin', undefined, 'Label', 'ALREADY_EXISTS'],
      ['Coin', undefined, 'Taken', 'ALREADY_EXISTS'],
      ['Coin', undefined, 'class', 'INVALID_VALUE'],
      ['Coin', 'value', 'a b', 'INVALID_VALUE'],
      ['Coin', 'value', 'kind', 'ALREADY_EXISTS'],
      ['Coin', 'collect', 'update', 'ALREADY_EXISTS'],
      ['Actor', 'speed', 'tint', 'ALREADY_EXISTS'],
      ['Level', 'update', 'tick', 'INVALID_VALUE'],
      ['Hud', 'prefix', 'lead', 'INVALID_VALUE'],
      ['Coin', 'valeu', 'worth', 'UNKNOWN_PROPERTY'],
      ['Label', 'string', 'text', 'INVALID_VALUE'],
      ['Nobody', undefined, 'Somebody', 'UNKNOWN_CLASS'],
    ])
      expect((await game.rename(name, member, to)).error?.code, `${name} ${member} ${to}`).toBe(code);
    expect((await game.rename('Coin', undefined, 'Coin')).status).toBe('unchanged');
    expect(await nodeOf(game, LEVEL, 'Canvas')).toEqual(before);
  });

  it.each([
    ['scripts/Level.ts', (text) => `${text}\nclass {{`],
    ['scripts/Level.ts', (text) => Buffer.concat([Buffer.from(`${text}// `), Buffer.from([0xd6, 0xd0])])],
    ['scripts/Spin.ts', (text) => Buffer.from(text, 'utf16le')],
    ['prefabs/Island.prefab', () => 'version https://git-lfs.github.com/spec/v1\n'],
    ['scenes/Level.scene', (text) => text.replace('\n', '\n<<<<<<< ours\n')],
  ])('refuses while %s cannot be read', async (name, spoil) => {
    const game = await gameWith();
    game.put(name, spoil(game.text(name)));
    const { error } = await game
      .rename('Coin', 'collect', 'take')
      .then((reply) => (reply.error ? reply : game.rename('Coin', 'kind', 'sort')));
    expect(error.message).toContain(name);
  });
});
