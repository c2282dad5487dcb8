import { PERMISSIONS } from '@cocos-mcp/contract';
import { Project } from '@cocos-mcp/project-model';
import { FileHost, runAction } from '@cocos-mcp/worker-core';
import { batch, nodeOf } from '@test/documents';
import { describe, expect, it } from 'vitest';
import { change, LEVEL, MENU } from '../prefabs/support';
import { gameWith, url } from './support';

const lines = (...each) => each.join('\r\n');

describe('move', { timeout: 120_000 }, () => {
  it('rewrites imports in the way that they were written', async () => {
    const user = (folder, own) =>
      lines(
        `\uFEFFimport { a } from '${folder}';`,
        `export * from "${folder}/b.js";`,
        `import 'db://assets/${own}/b';`,
        `void import('${folder}/c.js'); void './lib/b';`,
      );
    const game = await gameWith({
      'lib/index.ts':
        "export { b as a } from './b';\nimport '../scripts/Coin';\nimport '../../node_modules/x.js';",
      '../node_modules/x.js': '',
      'lib/b.ts': 'export const b = 1;',
      'lib/c.js': 'export const c = 1;',
      'User.ts': user('./lib', 'lib'),
    });
    const asset = url('lib');
    const { revision } = await game.ok('asset_query.info', { asset });
    const moved = await game.ok('asset_edit.move', {
      asset,
      to: url('core/工具'),
      expectedRevisions: { [asset]: revision },
    });
    expect(moved.warnings).toBeUndefined();
    expect(Object.keys(moved.revisions).sort()).toEqual([url('User.ts'), url('core/工具')]);
    expect(game.text('User.ts')).toBe(user('./core/工具', 'core/工具'));
    expect(game.text('core/工具/index.ts')).toBe(
      "export { b as a } from './b';\nimport '../../scripts/Coin';\nimport '../../../node_modules/x.js';",
    );
    await game.move('core/工具/index.ts', "core/it's.ts");
    expect(game.text('User.ts')).toContain("from './core/it\\'s'");
    expect((await game.move('core', 'Core')).status).toBe('applied');
    expect(game.text('User.ts')).toContain('db://assets/Core/工具/b');
  });

  it('rewrites the load paths that it is sure of, and names the others', async () => {
    const user = (folder, one) =>
      lines(
        `resources.load('${folder}/${one}', JsonAsset); const PATH = '${folder}/${one}';`,
        `resources.loadDir('${folder}'); resources.load(\`${folder}/\${name}\`);`,
        "anim.play('credits');",
      );
    const game = await gameWith({
      'resources/data/a.json': '{}',
      'resources/data/b.json': '{}',
      'User.js': user('data', 'a'),
    });
    expect((await game.move('resources/data', 'resources/tables')).warnings).toBeUndefined();
    expect(game.text('User.js')).toBe(user('tables', 'a'));
    game.put('resources/data/b.json', '{"next":"tables/a"}');
    await game.ok('asset_edit.refresh');
    expect((await game.move('resources/tables/a.json', 'resources/tables/c.json')).warnings).toEqual([
      `${url('User.js')}:2 loads "tables": the path becomes "tables/c".`,
      `${url('User.js')}:2 loads "tables/"+…: the path becomes "tables/c".`,
      `${url('resources/data/b.json')} has "tables/a": the path becomes "tables/c".`,
    ]);
    expect((await game.move('resources/credits.json', 'resources/thanks.json')).warnings).toEqual([
      expect.stringContaining('User.js:3'),
    ]);
    expect((await game.move('resources/tables', 'tables')).warnings).toContainEqual(
      expect.stringContaining('leaves the bundle'),
    );
    expect(game.text('User.js')).toBe(user('tables', 'c'));
  });

  it('leaves a text alone that is spelt like a load path and goes elsewhere', async () => {
    const user = (folder) =>
      lines(
        `const PATH = '${folder}/a'; resources.load(PATH); console.log(PATH); views.open(x ? '${folder}/a' : y);`,
        "localStorage.getItem('data/a');",
        "resources.load(host + 'data/a');",
        "const NODE = 'data/a'; find(NODE);",
        "find(x ? 'data/a' : y);",
        "export const KEY = 'data/a';",
        "export const Routes = { save: 'data/a' };",
        "const NODES = ['data/a']; for (const each of NODES) node.getChildByPath(each);",
        "const API = 'data/a'; const address = host + API; fetch(address);",
      );
    const game = await gameWith({
      'resources/data/a.json': '{}',
      'User.js': user('data'),
      'Saver.js': "import { KEY, Routes } from './User.js';\nstorage.set(KEY); fetch(host + Routes.save);",
    });
    const { warnings } = await game.move('resources/data', 'resources/tables');
    expect(game.text('User.js')).toBe(user('tables'));
    expect(warnings.map((warning) => /User.js:(\d)/.exec(warning)[1])).toEqual([...'23456789']);
  });

  it("rewrites any spelling of a scene's path", async () => {
    const user = (path, name) =>
      `director.loadScene('${path}'); director.preloadScene('${name}.scene'); ui.changeScene('${name}');
director.loadScene('db://assets/${path}.scene');`;
    const game = await gameWith({ 'User.js': user('scenes/Level', 'Level') });
    expect((await game.move('scenes/Level.scene', 'stages/Level.scene')).warnings).toBeUndefined();
    expect(game.text('User.js')).toBe(user('stages/Level', 'Level'));
    expect((await game.move('stages/Level.scene', 'stages/Boss.scene')).warnings).toBeUndefined();
    expect(game.text('User.js')).toBe(user('stages/Boss', 'Boss'));
  });

  it("rewrites a scene's name in scripts and clicks", async () => {
    const game = await gameWith();
    const twin = await game.ok('asset_edit.move', { asset: MENU, to: url('Level.scene'), dryRun: true });
    expect(twin.warnings).toEqual([expect.stringContaining('as another is named')]);
    expect((await game.move('scenes/Level.scene', 'Stage.scene')).warnings).toBeUndefined();
    expect((await game.move('scenes/Menu.scene', 'scenes/Start.scene')).warnings).toBeUndefined();
    expect(game.text('scenes/Start.scene')).toContain('"customEventData": "Stage"');
    expect(game.text('scripts/Level.ts')).toContain("loadScene('Start')");
    expect(game.text('scripts/Menu.ts')).toContain("@ccclass('Menu')");
    await game.expectSound();
  });

  it('names the scripts that find a prefab by the name of its root', async () => {
    const game = await gameWith({ 'User.js': "node.getChildByName('Coin');" });
    expect((await game.move('prefabs/Coin.prefab', 'Gem.prefab')).warnings).toEqual([
      `${url('User.js')}:1 has "Coin": the name becomes "Gem".`,
    ]);
  });

  it("names a skeleton's atlas that has an image's path", async () => {
    const game = await gameWith({ 'textures/hero.json': '{"imagePath":"gem.png","SubTexture":[]}' });
    expect((await game.move('textures/gem.png', 'gem.png')).warnings).toEqual([
      `${url('textures/hero.json')} names gem.png by path, which becomes "../gem.png".`,
    ]);
  });

  it('only names the scripts without the script permission', async () => {
    const game = await gameWith();
    const project = new Project(game.root);
    const permissions = new Set(PERMISSIONS.filter((name) => name !== 'script'));
    const input = { asset: url('resources/Toast.prefab'), to: url('resources/Note.prefab'), dryRun: true };
    const { text } = await runAction(
      { project, host: new FileHost(project), permissions, progress() {} },
      'asset_edit.move',
      input,
    );
    expect(JSON.parse(text)).toMatchObject({
      manifest: { changes: [{ kind: 'moved' }] },
      warnings: [expect.stringMatching(/Level.ts:\d+ loads "Toast"/)],
    });
  });
});

it('repair swaps an asset for another kind that its field takes', async () => {
  const game = await gameWith({
    'a.fnt': 'info size=9\ncommon lineHeight=9\npage file="a.png"',
    'b.ttf': Buffer.from([0, 1, 0, 0, 0, 0]),
  });
  const set = (node) => ({ op: 'set', node, components: { Label: { font: url('a.fnt') } } });
  const places = [];
  for (const document of [MENU, LEVEL]) {
    const { matches } = await game.ok('scene_query.find', { document, component: 'Label' });
    places.push(...matches.map(({ path }) => [document, path]));
    expect((await batch(game, document, ...matches.map(({ path }) => set(path)))).body.status).toBe(
      'applied',
    );
    // Creator saves the class of the asset, and not that of the field.
    const name = document.slice(url('').length);
    game.put(name, game.text(name).replaceAll('"cc.Font"', '"cc.BitmapFont"'));
  }
  const swap = (to) => change(game, 'project_edit.repair', { fix: 'asset', from: url('a.fnt'), to: url(to) });
  expect((await swap('textures/gem.png')).error.code).toBe('INVALID_VALUE');
  expect((await swap('b.ttf')).status).toBe('applied');
  for (const place of places) expect((await nodeOf(game, ...place)).components.Label.font).toBe(url('b.ttf'));
  expect(game.text('scenes/Level.scene')).not.toContain('cc.BitmapFont');
});
