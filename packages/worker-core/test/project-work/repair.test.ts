import { execFileSync } from 'node:child_process';
import { cpSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { batch, fileOf, nodeOf, textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import { beforeEach, describe, expect, it } from 'vitest';
import { change, contentOf, LEVEL, MENU, prefab, treeOf } from '../prefabs/support';

let root: string;
let agent: ReturnType<typeof inProcess>;
beforeEach(() => {
  root = copyFixture();
  agent = inProcess(root);
});
const script = (name) => `db://assets/scripts/${name}.ts`;
const texture = (name) => `db://assets/textures/${name}.png`;
const replace = (url, from, to) => writeFileSync(fileOf(root, url), textOf(root, url).replaceAll(from, to));
const uuidOf = (url) => JSON.parse(textOf(root, `${url}.meta`)).uuid;
const remove = (url) => {
  for (const end of ['', '.meta']) rmSync(fileOf(root, url + end));
};
const repair = (args) => change(agent, 'project_edit.repair', args);
const problems = async () => (await agent.ok('project_query.check')).problems;
const git = (...args) =>
  execFileSync(
    'git',
    ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false', ...args],
    { cwd: root },
  );
function commit() {
  git('init', '-q');
  git('add', '-A');
  git('commit', '-qm', 'Game');
}

describe('repair', () => {
  it.each(['Coin', 'Spin', 'Menu', 'Player', 'Hud', 'Level', 'CoinRow'])(
    'ranks %s first for its own lost uuid',
    async (name) => {
      const uuid = uuidOf(script(name));
      replace(`${script(name)}.meta`, uuid, '11111111-2222-4333-8444-555555555555');
      const { missing } = await agent.ok('project_edit.repair', { fix: 'script' });
      expect(missing).toMatchObject([{ from: uuid }]);
      expect(missing[0].candidates[0]).toEqual({
        class: name,
        script: script(name),
        score: expect.any(Number),
      });
    },
  );

  it('finds a script that was moved without its meta, and imports it to rebind', async () => {
    const before = await nodeOf(agent, prefab('Coin'), 'Sparkle');
    const moved = 'db://assets/Spin.ts';
    renameSync(fileOf(root, script('Spin')), fileOf(root, moved));
    const { missing, revisions } = await agent.ok('project_edit.repair', { fix: 'script' });
    expect(missing).toMatchObject([
      { was: script('Spin'), candidates: [{ class: 'Spin', script: moved, score: 1 }] },
    ]);
    await agent.ok('project_edit.repair', {
      fix: 'script',
      from: missing[0].from,
      to: 'Spin',
      expectedRevisions: revisions,
    });
    expect(await nodeOf(agent, prefab('Coin'), 'Sparkle')).toEqual(before);
    expect(await problems()).toMatchObject([{ kind: 'orphan_meta' }]);
  });

  it('learns from Git which file a missing script was', async () => {
    commit();
    remove(script('Spin'));
    expect((await agent.ok('project_edit.repair', { fix: 'script' })).missing).toMatchObject([
      { was: script('Spin'), candidates: [] },
    ]);
  });

  it('warns of fields that the new class lacks, and refuses a class of another kind', async () => {
    expect((await repair({ fix: 'script', from: 'Spin', to: 'Milestone' })).error.code).toBe('INVALID_VALUE');
    const result = await repair({ fix: 'script', from: 'Spin', to: 'Hud', under: prefab('Coin') });
    expect(result.warnings.join()).toContain('degreesPerSecond');
    expect(textOf(root, prefab('Coin'))).toContain('degreesPerSecond');
  });

  it('renames a property in components, overrides, references and clips, and nowhere else', async () => {
    const clip = 'db://assets/Worth.anim';
    await agent.ok('asset_edit.create', {
      asset: clip,
      values: {
        tracks: [
          {
            component: 'Coin',
            property: 'value',
            keys: [
              [0, 1],
              [1, 2],
            ],
          },
        ],
      },
    });
    const before = JSON.stringify(contentOf(treeOf(root, LEVEL).root));
    expect(
      (await repair({ fix: 'property', class: 'Coin', from: 'reveals', to: 'shows' })).error.message,
    ).toContain('still declares');
    replace(script('Coin'), 'reveals', 'shows');
    replace(script('Coin'), 'value', 'worth');
    expect(
      (await repair({ fix: 'property', class: 'Coin', from: 'reveals', to: 'show' })).error.message,
    ).toContain('"shows"');
    for (const [from, to] of [
      ['reveals', 'shows'],
      ['value', 'worth'],
    ])
      expect((await repair({ fix: 'property', class: 'Coin', from, to })).status).toBe('applied');
    const renamed = JSON.parse(before).map(({ reveals, value, ...rest }) => ({
      ...rest,
      shows: reveals,
      worth: value,
    }));
    expect(contentOf(treeOf(root, LEVEL).root)).toEqual(renamed);
    expect(textOf(root, clip)).toContain('"worth"');
  });

  it('renames the field of a data class', async () => {
    const before = await nodeOf(agent, LEVEL, 'Canvas');
    replace(script('Milestone'), 'message', 'text');
    await repair({ fix: 'property', class: 'Milestone', from: 'message', to: 'text' });
    const { milestones } = (await nodeOf(agent, LEVEL, 'Canvas')).components.Level;
    expect(milestones.map(({ text }) => text)).toEqual(
      before.components.Level.milestones.map(({ message }) => message),
    );
  });

  it.each([
    ['Menu', 'toggleHelp'],
    ['Level', 'openMenu'],
  ])('renames the handler %s.%s', async (name, from) => {
    replace(script(name), `${from}(`, 'renamed(');
    expect(await problems()).toMatchObject([{ kind: 'broken_handler' }]);
    const result = await repair({ fix: 'handler', class: name, from, to: 'renamed' });
    expect(result.manifest.changes[0]).toMatchObject({
      component: 'Button',
      property: 'clickEvents',
      before: from,
      after: 'renamed',
    });
    expect(await problems()).toEqual([]);
  });

  it('replaces a deleted image everywhere, and keeps the form of the files', async () => {
    const from = uuidOf(texture('coin'));
    writeFileSync(fileOf(root, MENU), `\uFEFF${textOf(root, MENU).replaceAll('\n', '\r\n')}`);
    const text = textOf(root, MENU);
    remove(texture('coin'));
    expect((await repair({ fix: 'asset', from, to: texture('grass') })).error.message).toContain(
      'cc.SpriteFrame',
    );
    expect((await repair({ fix: 'asset', from, to: texture('gem') })).status).toBe('applied');
    expect(textOf(root, MENU)).toBe(text.replaceAll(from, uuidOf(texture('gem'))));
    expect(await problems()).toEqual([]);
    expect(await repair({ fix: 'asset', from, to: texture('gem') })).toMatchObject({
      status: 'unchanged',
      warnings: [expect.stringContaining('No saved data')],
    });
  });

  it('replaces a texture in a material', async () => {
    const asset = 'db://assets/Ground.mtl';
    await agent.ok('asset_edit.create', {
      asset,
      values: { effect: 'unlit', mainTexture: texture('grass') },
    });
    await repair({ fix: 'asset', from: texture('grass'), to: texture('gem'), under: asset });
    expect(textOf(root, asset)).toContain(`${uuidOf(texture('gem'))}@6c48a`);
  });

  it('swaps the prefab of instances, which keep their place, and reports what no longer fits', async () => {
    const { position } = await nodeOf(agent, LEVEL, 'Canvas/World/BonusCoin');
    const result = await repair({
      fix: 'asset',
      from: prefab('Coin'),
      to: prefab('HudButton'),
      under: LEVEL,
    });
    expect(result.manifest.changes).toContainEqual(
      expect.objectContaining({ kind: 'orphaned', component: 'Coin', property: 'value' }),
    );
    expect(await nodeOf(agent, LEVEL, 'Canvas/World/BonusCoin')).toMatchObject({
      position,
      components: { Button: {} },
    });
    expect((await repair({ fix: 'asset', from: prefab('Coin'), to: prefab('Island') })).error.code).toBe(
      'PREFAB_RULE',
    );
  });
});

describe('bulk', () => {
  const bulk = (args) => change(agent, 'scene_edit.bulk', args);

  it('changes what a prefab supplies once, in the prefab', async () => {
    const level = textOf(root, LEVEL);
    const result = await bulk({
      find: { name: 'Icon' },
      ops: [{ op: 'add_component', component: 'UIOpacity' }],
    });
    expect(result.manifest.changes).toMatchObject([{ asset: prefab('Coin'), kind: 'component_added' }]);
    expect(textOf(root, LEVEL)).toBe(level);
  });

  it('reaches every match, overridden or not, and adds no override that the prefab makes needless', async () => {
    const count = async () => (await agent.ok('scene_query.overrides', { document: LEVEL })).total;
    const before = await count();
    const args = { find: { component: 'Coin' }, ops: [{ op: 'set', components: { Coin: { value: 77 } } }] };
    const result = await bulk(args);
    expect(result.manifest.changes).toEqual(result.planned.manifest.changes);
    const all = await agent.ok('scene_query.find', { component: 'Coin' });
    expect((await agent.ok('scene_query.find', { component: 'Coin', where: { value: 77 } })).total).toBe(
      all.total,
    );
    expect(await count()).toBe(before);
    expect((await bulk(args)).status).toBe('unchanged');
  });

  it('overrides in the scene when the prefab is out of scope', async () => {
    const coin = textOf(root, prefab('Coin'));
    const result = await bulk({
      find: { name: 'Icon' },
      under: 'db://assets/scenes',
      ops: [{ op: 'set', props: { active: false } }],
    });
    expect(result.manifest.changes).toHaveLength(7);
    expect(textOf(root, prefab('Coin'))).toBe(coin);
  });

  it('refuses all files for one bad match, an empty find, or a file that changed since the dry run', async () => {
    const args = {
      find: { component: 'Label' },
      ops: [{ op: 'set', components: { Label: { fontSize: 9 } } }],
    };
    const text = textOf(root, LEVEL);
    expect((await bulk({ ...args, find: { name: '*' } })).error.message).toMatch(
      /^db:\/\/assets\/.*has no Label/,
    );
    expect((await bulk({ ...args, find: {} })).error.code).toBe('INVALID_ARGUMENT');
    const { revisions } = await agent.ok('scene_edit.bulk', { ...args, dryRun: true });
    await batch(agent, MENU, { op: 'set', node: 'Canvas/Title', props: { active: false } });
    expect(
      (await agent.call('scene_edit.bulk', { ...args, expectedRevisions: revisions })).body.error.code,
    ).toBe('REVISION_CONFLICT');
    expect(textOf(root, LEVEL)).toBe(text);
  });
});

describe('diff', () => {
  it('compares with a Git revision by node and property, also after a move', async () => {
    commit();
    await batch(
      agent,
      MENU,
      { op: 'set', node: 'Canvas/Title', components: { Label: { string: 'New' } } },
      { op: 'delete', node: 'Canvas/Coin' },
    );
    const document = 'db://assets/主 菜单.scene';
    for (const end of ['', '.meta']) cpSync(fileOf(root, MENU + end), fileOf(root, document + end));
    remove(MENU);
    const expected = [
      {
        kind: 'set',
        node: 'Canvas/Title',
        component: 'Label',
        property: 'string',
        before: 'Coin Meadow',
        after: 'New',
      },
      { kind: 'deleted', node: 'Canvas/Coin' },
    ];
    expect((await agent.ok('scene_query.diff', { document, against: 'HEAD' })).changes).toMatchObject(
      expected,
    );
    commit();
    expect((await agent.ok('scene_query.diff', { document, against: 'HEAD~1' })).changes).toMatchObject(
      expected,
    );
    expect((await agent.ok('scene_query.diff', { document, against: 'HEAD' })).changes).toEqual([]);
    expect((await agent.ok('scene_query.diff', { document })).changes).toEqual([]);
  });

  it('says why it cannot compare', async () => {
    const message = async (against) =>
      (await agent.call('scene_query.diff', { document: MENU, against })).body.error.message;
    expect(await message('HEAD')).toContain('no repository');
    commit();
    for (const against of ['nope', '--output=x', 'HEAD:package.json'])
      expect(await message(against)).toContain('no Git revision');
  });
});
