import { batch } from '@test/documents';
import { describe, expect, it } from 'vitest';
import { change, LEVEL, MENU } from '../prefabs/support';
import { component, gameWith, url } from './support';

const [BOSS, SHOP, MATHS] = ['scenes/Boss.scene', 'resources/ui/Shop.json', 'lib/Maths.ts'];
const PROJECT = '../settings/v2/packages/project.json';
const DOOR = {
  'Door.ts': component(
    'Door',
    "  @property next = '';\n  @property dir = '';\n  @property([String]) all = [];",
  ),
};
const MAP =
  '<map width="1" height="1" tilewidth="8"><properties><property name="next" value="Boss"/></properties></map>';
const CLIP = { __type__: 'cc.AnimationClip', _events: [{ frame: 0, func: 'open', params: ['ui/Shop'] }] };

const door =
  (values, document = MENU) =>
  async (game) => {
    const op = { op: 'create', spec: { name: 'Door', components: { Door: values } } };
    expect((await batch(game, document, op)).body.status).toBe('applied');
  };

const importMap = (imports, scopes) => (game) => {
  game.put('../import-map.json', typeof imports === 'string' ? imports : JSON.stringify({ imports, scopes }));
  const script = { importMap: 'project://import-map.json' };
  game.put(PROJECT, JSON.stringify({ ...JSON.parse(game.text(PROJECT)), script }));
};

async function gameUsing(files, prepare) {
  const game = await gameWith({ [SHOP]: '{}', [MATHS]: 'export const two = 2;', ...files });
  await game.ok('asset_edit.copy', { asset: LEVEL, to: url(BOSS) });
  await prepare?.(game);
  return game;
}

const remove = (game, name) => game.call('asset_edit.delete', { asset: url(name), dryRun: true });

describe('an asset that is used by name', { timeout: 120_000 }, () => {
  it('keeps a name whole in a table, though it has a dash, brackets or an apostrophe', async () => {
    const tables = {
      'a.json': ['图标 - 副本', '{"icons":["图标 - 副本"]}'],
      'a.csv': ['[活动]礼包', '1,[活动]礼包\r\n'],
      'a.yaml': ["Tom's - 2", "all:\n  - Tom's - 2"],
    };
    const files = Object.entries(tables).flatMap(([table, [name, text]]) => [
      [table, text],
      [`resources/${name}.json`, '{}'],
    ]);
    const game = await gameWith(Object.fromEntries(files));
    for (const [table, [name]] of Object.entries(tables))
      expect((await remove(game, `resources/${name}.json`)).body.error?.message, name).toContain(table);
  });

  it.each([
    ['a path in a table', SHOP, 'items.json', { 'items.json': '[{"panel":"ui\\/\\u0053hop"}]' }],
    ['a scene in a CSV file', BOSS, 'levels.csv', { 'levels.csv': '\uFEFFid, scene\r\n1, Boss\r\n' }],
    ['a scene in a saved property', BOSS, 'Menu.scene', DOOR, door({ next: 'Boss' })],
    ['a path in a saved list', SHOP, 'Menu.scene', DOOR, door({ all: ['x', 'ui/Shop'] })],
    [
      'a path in an override',
      SHOP,
      'Level.scene',
      DOOR,
      async (game) => {
        const prefab = url('prefabs/Coin.prefab');
        await door({}, prefab)(game);
        await batch(game, LEVEL, { op: 'create', parent: 'Canvas', spec: { name: 'Own', prefab } });
        await batch(game, LEVEL, {
          op: 'set',
          node: 'Canvas/Own/Door',
          components: { Door: { next: 'ui/Shop' } },
        });
      },
    ],
    ["a scene passed to the game's own function", BOSS, 'User.js:1', { 'User.js': "goTo('Boss');" }],
    ["a scene's path in a constant", BOSS, 'User.js:1', { 'User.js': "const NEXT = 'scenes/Boss.scene';" }],
    [
      'a folder in a constant',
      SHOP,
      'User.js:1',
      { 'User.js': "const DIR = 'ui';\nresources.loadDir(DIR);" },
    ],
    [
      "a path's start in another script's enum",
      SHOP,
      'Dirs.ts:1',
      { 'Dirs.ts': "export enum Dirs { Ui = 'ui' }", 'User.js': `resources.load(\`\${Dirs.Ui}/\${name}\`);` },
    ],
    ['a list in a cell', SHOP, 'a.csv', { 'a.csv': '1,ui/Bag|ui/Shop' }],
    ['YAML', SHOP, 'a.yaml', { 'a.yaml': 'all:\n  - ui/Shop' }],
    ['INI', SHOP, 'a.ini', { 'a.ini': 'panel=ui/Shop' }],
    ['UTF-16', SHOP, 'a.txt', { 'a.txt': Buffer.from('\uFEFF1\tui/Shop\r\n', 'utf16le') }],
    ["a map's property", BOSS, 'a.tmx', { 'a.tmx': MAP }],
    ["a clip's event", SHOP, 'a.anim', { 'a.anim': JSON.stringify([CLIP], null, 2) }],
    ['a saved folder', SHOP, 'Menu.scene', DOOR, door({ dir: 'ui' })],
    ["an event's argument", BOSS, 'User.js:1', { 'User.js': "bus.emit('goto', 'Boss');" }],
    [
      'a start in a variable',
      BOSS,
      'User.js:1',
      { 'User.js': "const name = 'Bo' + x; director.loadScene(name);" },
    ],
    [
      'two variables',
      SHOP,
      'User.js:1',
      { 'User.js': "const A = 'ui'; const b = A + '/' + c; resources.load(b);" },
    ],
    [
      'a loop',
      SHOP,
      'User.js:1',
      { 'User.js': "const ALL = ['ui']; for (const a of ALL) resources.loadDir(a);" },
    ],
    ['a callback', SHOP, 'User.js:1', { 'User.js': "['ui'].forEach((a) => resources.loadDir(a));" }],
    ['joined parts', SHOP, 'User.js:1', { 'User.js': "resources.load(['ui', name].join('/'));" }],
    ['a url', SHOP, 'User.js', { 'User.js': `ask('${url(SHOP)}');` }],
    [
      'a scoped alias',
      MATHS,
      'User.ts',
      { 'User.ts': "import 'm';" },
      importMap({}, { './assets/': { m: `./assets/${MATHS}` } }),
    ],
    [
      'an alias',
      MATHS,
      'User.ts',
      { 'User.ts': "import '@lib/Maths';" },
      importMap({ '@lib/': './assets/lib/' }),
    ],
    ['a whole alias', MATHS, 'User.ts', { 'User.ts': "import 'm';" }, importMap({ m: `./assets/${MATHS}` })],
    [
      'the splash screen',
      SHOP,
      'builder.json',
      {},
      (game) => game.put('../settings/v2/packages/builder.json', `{"logo":"project://assets/${SHOP}"}`),
    ],
  ])('is not deleted, and not moved in silence: %s', async (_, name, user, files, prepare) => {
    const game = await gameUsing(files, prepare);
    expect((await remove(game, name)).body.error).toMatchObject({
      code: 'ASSET_IN_USE',
      message: expect.stringContaining(user),
    });
    const to = url(name.replace(/[^/]+\/\w+\./, 'other/Moved.'));
    const moved = await change(game, 'asset_edit.move', { asset: url(name), to });
    const isRewritten = moved.manifest.changes.some(({ kind }) => kind !== 'moved' && kind !== 'created');
    if (!isRewritten) expect(moved.warnings).toEqual([expect.stringContaining(user)]);
    else expect(game.text('User.js')).toContain('other/Moved');
  });

  it('is not deleted when a name is made with a number, or a table has its class', async () => {
    const game = await gameUsing({
      ...DOOR,
      'a.json': '["Door"]',
      'User.js': "const next = (n) => 'Boss' + n;",
    });
    await game.ok('asset_edit.copy', { asset: LEVEL, to: url('Boss2.scene') });
    for (const name of ['Boss2.scene', 'Door.ts'])
      expect((await remove(game, name)).body.error.code).toBe('ASSET_IN_USE');
  });

  it('tells a bundle from a scene of its name, and names what a change of bundle breaks', async () => {
    const user = (bundle, scene) =>
      `assetManager.loadBundle('${bundle}'); director.loadScene('${scene}');\nscenes.loadScene('hall', 'hall');\nconst ALL = ['hall'];`;
    const game = await gameUsing({ 'User.js': user('hall', 'hall'), 'hall/a.json': '{}' });
    await change(game, 'asset_edit.configure', { asset: url('hall'), values: { isBundle: true } });
    await game.ok('asset_edit.copy', { asset: LEVEL, to: url('hall/hall.scene') });
    const linesOf = async (from, to) => {
      const args = { asset: url(from), to: url(to), dryRun: true };
      return (await game.ok('asset_edit.move', args)).warnings.join().match(/(?<=User.js:)\d/g);
    };
    expect(await linesOf('hall', 'lobby')).toEqual(['2', '3']);
    expect(await linesOf('hall/hall.scene', 'hall.scene')).toEqual(['1', '2', '3']);
    expect(await linesOf('hall/hall.scene', 'hall/Lobby.scene')).toEqual(['2', '3']);
    await game.move('hall/hall.scene', 'hall/Lobby.scene');
    expect(game.text('User.js')).toBe(user('hall', 'Lobby'));
  });

  it("is deleted when only a node, a Label or an event has the scene's name", async () => {
    const game = await gameUsing({
      'User.js': "find('Boss'); node.emit('Boss'); const DIR = 'ui'; show(DIR);",
    });
    const spec = { name: 'Boss', components: { Label: { string: 'Boss' } } };
    await batch(game, MENU, { op: 'create', parent: 'Canvas', spec });
    for (const name of [BOSS, SHOP]) expect((await remove(game, name)).body.status).toBe('planned');
  });

  it('is not deleted while the import map cannot be read', async () => {
    const game = await gameUsing({}, importMap('{"imports":'));
    expect((await remove(game, MATHS)).body.error).toMatchObject({
      code: 'UNREADABLE_FILE',
      message: expect.stringContaining('import-map.json'),
    });
  });
});
