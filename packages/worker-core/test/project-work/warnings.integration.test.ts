import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { batch } from '@test/documents';
import { makeHome } from '@test/home';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import { describe, expect, it } from 'vitest';
import { MENU } from '../prefabs/support';
import { add, atStart, editScene, read, replace } from './faults';

const SCRIPT = 'db://assets/scripts/Menu.ts';
const has = (text) => expect.stringContaining(text);
const silence = (root, list) =>
  writeFileSync(join(root, 'settings/cocos-mcp.json'), JSON.stringify({ formatVersion: 1, silence: list }));

function game(change = () => {}) {
  const root = copyFixture();
  change(root);
  const agent = inProcess(root);
  const dry = (action, args) => agent.ok(action, { ...args, dryRun: true });
  return { root, agent, dry, edit: (...ops) => dry('scene_edit.batch', { document: MENU, ops }) };
}

describe('a write says first what it breaks', () => {
  it('a script that orphans a value, which get shows until it is repaired', async () => {
    const { root, agent, dry } = game();
    const write = {
      asset: SCRIPT,
      content: read(root, 'scripts/Menu.ts').replaceAll('helpPanel', 'helpBox'),
    };
    const { warnings, revisions } = await dry('asset_edit.write', write);
    expect(warnings).toEqual([
      has(`orphaned_value in ${MENU} Canvas Menu.helpPanel`),
      has('"fix":"property"'),
    ]);
    expect(await agent.ok('asset_edit.write', { ...write, expectedRevisions: revisions })).toMatchObject({
      warnings,
    });
    const get = () => agent.ok('scene_query.get', { document: MENU, node: 'Canvas' });
    expect((await get()).problems).toMatchObject([{ property: 'Menu.helpPanel', value: 'Canvas/HelpPanel' }]);
    const repair = { fix: 'property', class: 'Menu', from: 'helpPanel', to: 'helpBox' };
    await agent.ok('project_edit.repair', {
      ...repair,
      expectedRevisions: (await dry('project_edit.repair', repair)).revisions,
    });
    expect((await get()).problems).toBeUndefined();
  });

  it('a collider that the chosen physics lacks', async () => {
    const { dry } = game();
    const warningsOf = async (collider) => {
      const ops = [{ op: 'create', parent: '/', spec: { name: 'Hero', components: { [collider]: {} } } }];
      return (await dry('scene_edit.batch', { document: MENU, ops })).warnings;
    };
    expect(await warningsOf('CapsuleCollider')).toEqual([has('physics-cannon has no CapsuleCollider')]);
    expect(await warningsOf('ConeCollider')).toBeUndefined();
  });

  it('a component whose module is off, and a module that components need', async () => {
    const { edit, dry } = game();
    const added = await edit({
      op: 'create',
      parent: 'Canvas',
      spec: { name: 'Hero', components: { 'sp.Skeleton': {} } },
    });
    expect(added.warnings).toContainEqual(has('needs the engine module spine'));
    const { warnings } = await dry('project_edit.set_settings', { settings: { modules: { ui: false } } });
    expect(warnings).toContainEqual(has(`missing_module in ${MENU}`));
    expect(
      (await dry('project_edit.set_settings', { settings: { modules: { particle: false } } })).warnings,
    ).toBeUndefined();
  });

  it('a copy of a script, whose imports lead nowhere from its new folder', async () => {
    const { dry } = game((root) => add(root, 'scripts/Uses.ts', "export { Menu } from './Menu';\n"));
    const copy = (to) => dry('asset_edit.copy', { asset: 'db://assets/scripts/Uses.ts', to });
    expect((await copy('db://assets/Uses.ts')).warnings).toEqual([has('"./Menu", and no script is there')]);
    expect((await copy('db://assets/scripts/Too.ts')).warnings).toBeUndefined();
  });

  it("another name for a prefab's root, which would not last", async () => {
    const ops = [{ op: 'set', node: '/', name: 'Gem' }];
    const document = 'db://assets/prefabs/Coin.prefab';
    const { body } = await game().agent.call('scene_edit.batch', { document, ops, dryRun: true });
    expect(body.error).toMatchObject({ code: 'INVALID_VALUE', next: has('asset_edit move') });
  });

  it('a bundle that takes a scene out of reach', async () => {
    const bundle = { asset: 'db://assets/scenes', values: { isBundle: true } };
    expect((await game().dry('asset_edit.configure', bundle)).warnings).toContainEqual(
      has('is in the bundle scenes, which no script loads'),
    );
    const loading = game((root) =>
      add(
        root,
        'scripts/Boot.ts',
        "import { assetManager } from 'cc';\nassetManager.loadBundle('scenes');\n",
      ),
    );
    expect((await loading.dry('asset_edit.configure', bundle)).warnings).toBeUndefined();
  });

  it('a scene that a click names', async () => {
    const { agent, dry } = game();
    const asset = 'db://assets/scenes/Level.scene';
    const { warnings } = await dry('asset_edit.delete', { asset, force: true });
    expect(warnings).toContainEqual(has(MENU));
    expect(
      (await dry('asset_edit.move', { asset: 'db://assets/scenes', to: 'db://assets/new/all' })).warnings,
    ).toBeUndefined();
    expect((await agent.call('asset_edit.delete', { asset, dryRun: true })).body.error.message).toContain(
      MENU,
    );
  });

  it('a node that a clip or a script names, and nothing that was broken before', async () => {
    const { agent, edit } = game((root) => atStart(root, "find('Canvas/Title');\nfind('Canvas/Gone');"));
    const values = {
      tracks: [
        {
          node: 'Mascot',
          property: 'angle',
          keys: [
            [0, 0],
            [1, 9],
          ],
        },
      ],
      events: [{ time: 0, func: 'nextTip' }],
    };
    await agent.ok('asset_edit.create', { asset: 'db://assets/Hop.anim', values });
    const playing = {
      op: 'add_component',
      node: 'Canvas',
      component: 'Animation',
      props: { defaultClip: 'db://assets/Hop.anim' },
    };
    expect((await batch(agent, MENU, playing)).body).toMatchObject({ status: 'applied' });
    const rename = async (node) => (await edit({ op: 'set', node, name: 'Other' })).warnings;
    expect(await rename('Canvas/Mascot')).toEqual([has('Hop.anim animates "Mascot"')]);
    expect(await rename('Canvas/Title')).toEqual([has('No scene has a node at "Canvas/Title"')]);
    expect(await rename('Canvas/Subtitle')).toBeUndefined();
    const { warnings } = await edit({ op: 'remove_component', node: 'Canvas', component: 'Menu' });
    expect(warnings).toContainEqual(has('Hop.anim calls nextTip'));
  });

  it('a child that a script can do without', async () => {
    const { edit } = game((root) => atStart(root, "this.node.getChildByName('Subtitle')?.destroy();"));
    const { warnings } = await edit({ op: 'set', node: 'Canvas/Subtitle', name: 'Other' });
    expect(warnings).toEqual([has('Canvas has no "Subtitle" below it')]);
  });

  it('an importer setting that cannot work', async () => {
    const { dry } = game((root) => add(root, 'textures/all.pac', '{}', { maxWidth: 1024 }));
    const configure = async (asset, values) =>
      (await dry('asset_edit.configure', { asset, values })).warnings;
    expect(await configure('db://assets/textures/all.pac', { maxWidth: -5 })).toEqual([
      has('maxWidth is -5'),
    ]);
    expect(await configure('db://assets/prefabs', { isBundle: true, bundleConfigID: 'mine' })).toEqual([
      has('"mine"'),
    ]);
  });
});

it('silences a rule or one case in check, layout and writes, and counts them', async () => {
  const { root, agent, edit } = game((root) => {
    atStart(root, "find('Canvas/One');\nfind('Canvas/Two');");
    editScene(root, 'Menu', (first) => Object.assign(first('Title')._lpos, { x: 9000 }));
  });
  silence(root, [
    { kind: 'broken_name', asset: 'db://assets/scripts', message: 'Canvas/One', reason: 'an ad adds it' },
    { kind: 'off_screen', asset: MENU, node: 'Canvas' },
    'missing_module',
  ]);
  expect(await agent.ok('project_query.check')).toMatchObject({
    warnings: 1,
    silenced: 1,
    problems: [{ message: has('Two') }],
  });
  expect(await agent.ok('scene_query.layout', { document: MENU })).toMatchObject({
    problems: [],
    silenced: 1,
  });
  const write = await edit(
    {
      op: 'create',
      parent: 'Canvas',
      spec: { name: 'Far', x: 9000, components: { Label: { string: 'a' } } },
    },
    { op: 'create', parent: 'Canvas', spec: { name: 'Film', components: { VideoPlayer: {} } } },
  );
  expect([write.warnings, write.silenced]).toEqual([undefined, 2]);
  silence(root, [{ kind: 'broken_name', assets: 'db://assets/other' }]);
  expect(await agent.ok('project_query.check')).toMatchObject({ errors: 1, warnings: 2 });
});

it("takes an OBJ model's .mtl for a plain file", async () => {
  const { agent } = game();
  const asset = 'db://assets/Tree.mtl';
  await agent.ok('asset_edit.create', {
    asset,
    content: '# Blender\nnewmtl bark\nmap_Kd textures/gem.png\n',
  });
  expect((await agent.ok('project_query.check')).problems).toEqual([]);
  await agent.ok('asset_query.unused');
  expect((await agent.call('asset_query.users', { asset: 'db://assets/textures/gem.png' })).text).toContain(
    asset,
  );
});

it('has nothing to say of our own runtime', async () => {
  const { agent } = game();
  expect((await agent.ok('project_edit.install_runtime')).warnings?.join() ?? '').not.toContain(' in db://');
  expect((await agent.ok('project_query.check')).problems).toEqual([]);
});

it('finds the nodes that use anything in a folder', async () => {
  const find = (asset) => game().agent.ok('scene_query.find', { document: MENU, asset });
  expect((await find('db://assets/textures')).matches).toEqual(
    expect.arrayContaining((await find('db://assets/textures/coin.png')).matches),
  );
  expect((await find('db://assets/textures/')).total).toBeGreaterThan(3);
});

it('knows jsb and the other names that Creator declares', async () => {
  const { agent } = game((root) =>
    add(
      root,
      'Update.ts',
      "import { A } from 'cc/userland/macro';\nimport { B } from 'db://internal/b';\n" +
        'export let a: jsb.AssetsManager = new jsb.AssetsManager();\nexport const b: jsb.Manifest = jsb.reflection.callStaticMethod();',
    ),
  );
  expect(await agent.ok('project_query.diagnostics')).toEqual({ status: 'clean', files: 13 });
});

it("prints annotations for GitHub, in which a project's text is no command", async () => {
  const { root } = game((root) => {
    add(root, 'a,b 100%.ts', 'const a b;');
    replace(root, 'scripts/Level.ts', "'Menu'", "'%0A\\n::error::x'");
    editScene(root, 'Menu', (first) =>
      Object.assign(first('Title'), { _name: 'a\n::stop-commands::x', _parent: null }),
    );
  });
  const home = await makeHome({ GITHUB_WORKSPACE: join(root, '..') });
  const { code, stdout } = await home.run(['check', root, '--github']);
  expect([code, ...stdout.trim().split(/\r?\n/)]).toEqual([
    1,
    has('::error file=game/assets/a%2Cb 100%25.ts,line=1,title=script_error::It does not compile'),
    has('title=broken_name::No scene is named "%250A'),
    has('Canvas/a%0A::stop-commands::x'),
    has('3 errors'),
  ]);
});
