import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkFolder } from '@cocos-mcp/worker-core';
import { fileOf, textOf } from '@test/documents';
import { makeHome } from '@test/home';
import { inProcess } from '@test/in-process';
import {
  CORPUS,
  copyCorpusProject,
  copyFixture,
  corpusProjects,
  FIXTURE,
  hasCorpus,
  scratchFolder,
} from '@test/projects';
import { describe, expect, it } from 'vitest';
import { LEVEL, MENU, prefab } from '../prefabs/support';

const remove = (root, ...names) => {
  for (const name of names) rmSync(join(root, 'assets', name));
};
const replace = (root, url, from, to) =>
  writeFileSync(fileOf(root, url), textOf(root, url).replace(from, to));
function editElements(root, url, edit) {
  const elements = JSON.parse(textOf(root, url));
  edit((type) => elements.find((element) => element.__type__ === type), elements);
  writeFileSync(fileOf(root, url), JSON.stringify(elements, null, 2));
}
const uuidOf = (root, url) => JSON.parse(textOf(root, `${url}.meta`)).uuid;
const script = (name) => `db://assets/scripts/${name}.ts`;

const FAULTS = {
  'a deleted image': [
    (root) => remove(root, 'textures/sparkle.png', 'textures/sparkle.png.meta'),
    {
      kind: 'missing_asset',
      asset: prefab('Coin'),
      node: 'Coin/Sparkle',
      component: 'Sprite',
      property: 'spriteFrame',
    },
    { kind: 'missing_asset', asset: prefab('Island'), node: 'Island/Row/Star' },
    { kind: 'missing_asset', asset: LEVEL, node: 'Canvas/World/EastIsland/Ground/Shell' },
  ],
  'a deleted prefab': [
    (root) => remove(root, 'prefabs/HudButton.prefab', 'prefabs/HudButton.prefab.meta'),
    { kind: 'missing_asset', asset: LEVEL, node: 'Canvas/HUD/MenuButton' },
  ],
  'a script whose meta was left': [
    (root) => remove(root, 'scripts/Menu.ts'),
    {
      kind: 'missing_script',
      asset: MENU,
      node: 'Canvas',
      message: expect.stringContaining('Menu.ts is gone'),
    },
    { kind: 'orphan_meta', asset: script('Menu'), severity: 'warning' },
  ],
  'a script with no class': [
    (root) => writeFileSync(fileOf(root, script('Menu')), 'export const x = 1;'),
    { kind: 'missing_script', message: expect.stringContaining('no component class') },
  ],
  'a class that is commented out': [
    (root) => replace(root, script('Menu'), /@ccclass.*/s, "/*\n@ccclass('Menu')\nclass Menu {}\n*/"),
    { kind: 'missing_script', message: expect.stringContaining('no component class') },
  ],
  'a renamed data class': [
    (root) => replace(root, script('Milestone'), "'Milestone'", "'Goal'"),
    { kind: 'missing_script', asset: LEVEL, component: 'Level', property: 'milestones' },
  ],
  'a renamed method': [
    (root) => replace(root, script('Menu'), 'toggleHelp(', 'flipHelp('),
    { kind: 'broken_handler', asset: MENU, property: 'clickEvents', count: 2 },
  ],
  'a renamed method behind an override': [
    (root) => replace(root, script('Level'), 'openMenu(', 'leave('),
    { kind: 'broken_handler', asset: LEVEL, node: 'Canvas/HUD/MenuButton' },
  ],
  'a handler with no target': [
    (root) => editElements(root, MENU, (first) => Object.assign(first('cc.ClickEvent'), { target: null })),
    { kind: 'broken_handler', message: expect.stringContaining('no target') },
  ],
  'a copied meta': [
    (root) => {
      for (const end of ['', '.meta'])
        cpSync(fileOf(root, MENU + end), fileOf(root, `db://assets/zz.scene${end}`));
    },
    { kind: 'duplicate_uuid', asset: 'db://assets/zz.scene' },
  ],
  'a file with no meta': [
    (root) => writeFileSync(join(root, 'assets/new.txt'), ''),
    { kind: 'missing_meta', severity: 'warning' },
  ],
  'a bare uuid in an asset field': [
    (root) =>
      editElements(root, MENU, (first) =>
        Object.assign(first('cc.Sprite'), { _spriteFrame: first('cc.Sprite')._spriteFrame.__uuid__ }),
      ),
    { kind: 'bad_reference', component: 'Sprite', property: 'spriteFrame' },
  ],
  "a bare uuid in a script's field": [
    (root) =>
      editElements(root, LEVEL, (_, all) =>
        Object.assign(
          all.find((each) => each.coinPrefab),
          { coinPrefab: uuidOf(root, prefab('Coin')) },
        ),
      ),
    { kind: 'bad_reference', component: 'Level', property: 'coinPrefab' },
  ],
  'a texture where a sprite frame belongs': [
    (root) => replace(root, MENU, /("_spriteFrame": \{\s*"__uuid__": "[^@]*)@f9941/, '$1@6c48a'),
    { kind: 'bad_reference', message: expect.stringContaining('cc.Texture2D') },
  ],
  'a link past the end of the file': [
    (root) =>
      editElements(root, MENU, (first) => Object.assign(first('cc.Button'), { _target: { __id__: 99999 } })),
    { kind: 'bad_reference', property: 'target' },
  ],
  'a prefab node with no PrefabInfo': [
    (root) =>
      editElements(root, 'db://assets/resources/Toast.prefab', (_, all) =>
        Object.assign(all[2], { _prefab: null }),
      ),
    { kind: 'malformed_prefab' },
  ],
  'an instance that is not listed': [
    (root) =>
      editElements(root, LEVEL, (_, all) => all[all[1]._prefab.__id__].nestedPrefabInstanceRoots.pop()),
    { kind: 'malformed_prefab', asset: LEVEL, message: expect.stringContaining('loads empty') },
  ],
  'merge markers in a prefab that others use': [
    (root) => replace(root, prefab('Coin'), '\n', '\n<<<<<<< HEAD\n'),
    { kind: 'unreadable', asset: prefab('Coin'), message: expect.stringContaining('merge markers') },
  ],
};

describe('check', () => {
  it.each(Object.entries(FAULTS))('finds %s, and nothing else', (_, [cause, ...expected]) => {
    const root = copyFixture();
    cause(root);
    expect(checkFolder(root).problems).toMatchObject(expected);
  });

  const method = 'toggleHelp(): void {}';
  it.each([
    ['in a base class', 'Base', '', '', 0],
    ['as an arrow function', 'Component', 'toggleHelp = () => {};', '', 0],
    ['on several lines', 'Component', 'public async\ttoggleHelp(\r\n a = f(1),\r\n) {}', '', 0],
    ['in a comment', 'Component', `/*\n${method}\n*/`, '', 1],
    ['in another class of the file', 'Component', '', `class Other {\n${method}\n}`, 1],
    ['in a later object', 'Component', '', `const helpers = {\n${method}\n};`, 1],
    ['only as a call', 'Component', 'start() {\ntoggleHelp();\n}', '', 1],
  ])('judges a handler that stands %s', (_, base, member, rest, errors) => {
    const root = copyFixture();
    const head = "import { _decorator, Component } from 'cc';\nconst { ccclass } = _decorator;\n";
    writeFileSync(
      fileOf(root, script('Base')),
      `${head}@ccclass('Base')\nexport class Base extends Component {\n${method}\n}`,
    );
    writeFileSync(
      fileOf(root, script('Menu')),
      `import { Base } from './Base';\n${head}@ccclass('Menu')\nexport class Menu extends ${base} {\nplay() {}\nnextTip() {}\n${member}\n}\n${rest}`,
    );
    expect(checkFolder(root)).toMatchObject({ errors, notChecked: undefined });
  });

  it('does not ask a file of Creator 3.1 for its list of instances', () => {
    const root = copyFixture();
    editElements(root, LEVEL, (_, all) => {
      delete all[all[1]._prefab.__id__].nestedPrefabInstanceRoots;
      for (const element of all) delete element._mobility;
    });
    expect(checkFolder(root).problems).toEqual([]);
  });

  it('names a prefab that contains itself', () => {
    const root = copyFixture();
    replace(root, prefab('CoinRow'), uuidOf(root, prefab('Coin')), uuidOf(root, prefab('Island')));
    expect(checkFolder(root).problems).toContainEqual(
      expect.objectContaining({
        kind: 'malformed_prefab',
        asset: prefab('CoinRow'),
        message: expect.stringContaining('contains itself'),
      }),
    );
  });

  it("knows an extension's scripts, and says what it could not check", () => {
    const root = copyFixture();
    const extension = join(root, 'extensions/spin');
    for (const name of ['Spin.ts', 'Spin.ts.meta'])
      cpSync(join(root, 'assets/scripts', name), join(extension, 'assets', name));
    writeFileSync(
      join(extension, 'package.json'),
      JSON.stringify({ name: 'spin', contributions: { 'asset-db': { mount: { path: './assets' } } } }),
    );
    remove(root, 'scripts/Spin.ts', 'scripts/Spin.ts.meta');
    replace(root, script('Menu'), 'toggleHelp(', 'toggleHelp((');
    expect(checkFolder(root)).toMatchObject({
      problems: [{ kind: 'script_error' }],
      notChecked: [expect.stringContaining('Menu.ts')],
    });
  });

  it('keeps to a folder, and refuses one that does not exist', async () => {
    const root = copyFixture();
    remove(root, 'textures/coin.png', 'textures/coin.png.meta');
    const agent = inProcess(root);
    const { problems } = await agent.ok('project_query.check', { under: 'db://assets/prefabs' });
    expect(problems.map(({ asset }) => asset)).toEqual([prefab('Coin')]);
    expect((await agent.call('project_query.check', { under: 'db://assets/prefab' })).body.error.code).toBe(
      'ASSET_NOT_FOUND',
    );
  });

  it('runs as a command with no Manager, and exits with 1 on errors only', async () => {
    const home = await makeHome();
    const root = copyFixture();
    writeFileSync(join(root, 'assets/new.txt'), '');
    expect(await home.run(['check', root])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('0 errors and 1 warning in'),
    });
    expect(readdirSync(root)).toEqual(readdirSync(FIXTURE));
    remove(root, 'scripts/Menu.ts');
    const { code, stdout } = await home.run(['check', root, '--json']);
    expect([code, JSON.parse(stdout).problems[0].kind]).toEqual([1, 'missing_script']);
    expect(await home.run(['check', scratchFolder()])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('not a Cocos Creator project'),
    });
  });
});

/** The dump calls these overrides stale, yet its own tree shows their values, and their fileIds are in the prefab. */
const WRONGLY_STALE = /^Ground\/Deserted-terrain: /;

describe.runIf(hasCorpus('check on real projects'))('check on real projects', () => {
  it.each(corpusProjects())('agrees with the engine on %s', (name) => {
    const { problems } = checkFolder(copyCorpusProject(name));
    const folder = join(CORPUS, 'expected', name);
    for (const file of readdirSync(folder, { recursive: true }).filter((each) => each.endsWith('.json'))) {
      const expected = JSON.parse(readFileSync(join(folder, file), 'utf8'));
      const of = (kind) =>
        problems.filter((each) => each.kind === kind && each.asset === `db://${expected.file}`);
      const reported = of('missing_asset').map(({ uuid }) => uuid);
      expect(expected.missingAssets, file).toEqual(expect.arrayContaining(reported));
      // The dump also counts what a scene's prefabs miss, which is reported on the prefab.
      const inPrefabs = problems.filter(({ asset }) => asset.endsWith('.prefab')).map(({ uuid }) => uuid);
      expect([...reported, ...inPrefabs], file).toEqual(expect.arrayContaining(expected.missingAssets));
      const stale = expected.staleOverrides.filter((entry) => !WRONGLY_STALE.test(entry));
      if (stale.length === 0 && !expected.complete) continue;
      expect(
        of('stale_override').reduce((sum, { count = 1 }) => sum + count, 0),
        file,
      ).toBe(stale.length);
    }
    expect(problems.filter(({ kind, uuid }) => kind === 'stale_override' && uuid?.includes('@'))).toEqual([]);
  });
});

it('lists one kind of problem, and counts them all', async () => {
  const root = copyFixture();
  remove(root, 'textures/sparkle.png');
  const agent = inProcess(root);
  const all = await agent.ok('project_query.check');
  expect(all.errors).toBeGreaterThan(0);
  expect(await agent.ok('project_query.check', { kind: 'orphan_meta' })).toMatchObject({
    errors: all.errors,
    problems: [{ kind: 'orphan_meta' }],
  });
});
