import { batch } from '@test/documents';
import { describe, expect, it } from 'vitest';
import { change, LEVEL, MENU } from '../prefabs/support';
import { component, gameWith, url } from './support';

const [BOSS, SHOP, MATHS] = ['scenes/Boss.scene', 'resources/ui/Shop.json', 'lib/Maths.ts'];
const PROJECT = '../settings/v2/packages/project.json';
const DOOR = { 'Door.ts': component('Door', "  @property next = '';\n  @property([String]) all = [];") };

const door =
  (values, document = MENU) =>
  async (game) => {
    const op = { op: 'create', spec: { name: 'Door', components: { Door: values } } };
    expect((await batch(game, document, op)).body.status).toBe('applied');
  };

const importMap = (imports) => (game) => {
  game.put('../import-map.json', typeof imports === 'string' ? imports : JSON.stringify({ imports }));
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
