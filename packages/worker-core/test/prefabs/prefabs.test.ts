import { existsSync, writeFileSync } from 'node:fs';
import { FileHost } from '@cocos-mcp/worker-core';
import { batch, fileOf, nodeOf, textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import { beforeEach, describe, expect, it } from 'vitest';
import { change, contentOf, LEVEL, prefab, treeOf } from './support';

const EAST = 'Canvas/World/EastIsland';
let root: string;
let agent: ReturnType<typeof inProcess>;
beforeEach(() => {
  root = copyFixture();
  agent = inProcess(root);
});
const overridesOf = async (node) =>
  (await agent.ok('scene_query.overrides', { document: LEVEL, node })).overrides;
const edit = (action, args) => change(agent, `prefab_edit.${action}`, { document: LEVEL, ...args });
const orphansOf = ({ manifest }) => manifest.changes.filter(({ kind }) => kind === 'orphaned');

describe('overrides', () => {
  it('lists each kind with the values on both sides, and the revisions that apply needs', async () => {
    await batch(agent, LEVEL, { op: 'set', node: `${EAST}/Ground`, props: { rotation: [0, 0, 30] } });
    const reply = await agent.ok('scene_query.overrides', { document: LEVEL, node: EAST });
    expect(new Set(reply.overrides.map(({ kind }) => kind))).toEqual(
      new Set(['property', 'added_node', 'added_component', 'removed_component']),
    );
    expect(reply.overrides.filter(({ property }) => property === 'rotation')).toEqual([
      expect.objectContaining({ node: `${EAST}/Ground`, value: [0, 0, 30], original: [0, 0, 0] }),
    ]);
    const args = { document: LEVEL, node: EAST, expectedRevisions: reply.revisions };
    expect((await agent.ok('prefab_edit.apply', args)).status).toBe('applied');
    expect(await overridesOf(EAST)).toEqual([]);
  });

  it('reverts one property by name, and refuses a name that is not overridden', async () => {
    const node = 'Canvas/World/WestIsland/Sign';
    const original = await nodeOf(agent, LEVEL, node);
    await batch(agent, LEVEL, {
      op: 'set',
      node,
      props: { scale: [2, 2, 2] },
      components: { Label: { string: 'x' } },
    });
    const typo = await edit('revert', { node, overrides: ['Label.strng'] });
    expect(typo.error.message).toContain('"Label.string"');
    expect((await edit('revert', { node, overrides: ['scale'] })).manifest.changes).toMatchObject([
      { property: 'scale', after: [1, 1, 1] },
    ]);
    expect((await nodeOf(agent, LEVEL, node)).components.Label.string).toBe('x');
    await edit('apply', { node, overrides: ['Label.string'] });
    expect((await nodeOf(agent, prefab('Island'), 'Sign')).components.Label.string).toBe('x');
    expect((await nodeOf(agent, LEVEL, node)).scale).toEqual(original.scale);
  });

  it('refuses half of a swap of components that cannot share a node', async () => {
    const node = 'Canvas/World/WestIsland/Ground';
    await batch(
      agent,
      LEVEL,
      { op: 'remove_component', node, component: 'Sprite' },
      { op: 'add_component', node, component: 'Label' },
    );
    expect((await edit('revert', { node, overrides: ['Sprite'] })).error.code).toBe('COMPONENT_CONFLICT');
    expect((await edit('apply', { node, overrides: ['Label'] })).error.code).toBe('COMPONENT_CONFLICT');
    expect((await edit('apply', { node, overrides: ['Label', 'Sprite'] })).status).toBe('applied');
  });

  it('finds a named property below the instance, unless several nodes override it', async () => {
    const node = 'Canvas/World/WestIsland';
    const tint = (part) => ({
      op: 'set',
      node: `${node}/${part}`,
      components: { Sprite: { color: '#123456' } },
    });
    await batch(agent, LEVEL, tint('Ground'), tint('Row/Star'));
    const { error } = await edit('revert', { node, overrides: ['Sprite.color'] });
    expect(error.message).toMatch(/Below it: .*WestIsland\/Ground.*Row\/Star/);
    expect((await edit('revert', { node, overrides: ['Label.string'] })).manifest.changes).toMatchObject([
      { node: `${node}/Sign`, property: 'string' },
    ]);
  });

  it('keeps a reference to the outside on the instance, and says so', async () => {
    const node = 'Canvas/World/BonusCoin';
    const before = await nodeOf(agent, LEVEL, node);
    const result = await edit('apply', { node });
    expect(result.warnings.join()).toContain('Coin.reveals stays an override');
    expect(await nodeOf(agent, LEVEL, node)).toEqual(before);
    expect((await nodeOf(agent, prefab('Coin'), '/')).components.Coin.reveals).toBeUndefined();
  });
});

describe('create and unlink', () => {
  it.each([
    ['create', { node: EAST, prefab: prefab('New') }, 'PREFAB_RULE'],
    ['create', { node: `${EAST}/Ground`, prefab: prefab('New') }, 'PREFAB_RULE'],
    ['create', { node: '/', prefab: prefab('New') }, 'PREFAB_RULE'],
    ['create', { node: 'Canvas/Player', prefab: prefab('Coin') }, 'ALREADY_EXISTS'],
    ['create', { node: 'Canvas/Player', prefab: 'db://assets/New.scene' }, 'INVALID_ARGUMENT'],
    ['create', { node: 'Canvas/Player', prefab: 'db://assets/../New.prefab' }, 'PATH_OUTSIDE_PROJECT'],
    ['unlink', { node: `${EAST}/Row` }, 'PREFAB_RULE'],
    ['revert', { node: 'Canvas/Player' }, 'PREFAB_RULE'],
  ])('%s refuses %j and changes nothing', async (action, args, code) => {
    const text = textOf(root, LEVEL);
    expect((await edit(action, args)).error.code).toBe(code);
    expect(textOf(root, LEVEL)).toBe(text);
  });

  it('makes no prefab without the revision of the document', async () => {
    const { body } = await agent.call('prefab_edit.create', {
      document: LEVEL,
      node: 'Canvas/Player',
      prefab: prefab('New'),
    });
    expect(body.error.code).toBe('REVISION_REQUIRED');
    expect(existsSync(fileOf(root, prefab('New')))).toBe(false);
  });

  it('says so when the prefab was made and the document could not be saved', async () => {
    agent = inProcess(root, (project) =>
      Object.assign(new FileHost(project), { write: async () => ({ saved: true }) }),
    );
    const result = await edit('create', { node: 'Canvas/Player', prefab: prefab('New') });
    expect(result).toMatchObject({ status: 'partial', verification: { status: 'mismatch' } });
    expect(result.manifest.changes.map(({ asset }) => asset)).toEqual([prefab('New')]);
  });

  it('rewrites the documents that address the inside of a prefab whose instance is unlinked', async () => {
    const before = contentOf(treeOf(root, LEVEL).root);
    const result = await edit('unlink', { document: prefab('CoinRow'), node: 'Middle' });
    expect(result.manifest.changes.map(({ asset }) => asset)).toContain(LEVEL);
    expect(contentOf(treeOf(root, LEVEL).root)).toEqual(before);
  });

  it('carries a model that is not imported into a prefab, and refuses to guess its content', async () => {
    const uuid = '11111111-2222-4333-8444-555555555555';
    const model = fileOf(root, 'db://assets/Hero.fbx');
    const part = {
      importer: 'gltf-scene',
      uuid: `${uuid}@abcde`,
      id: 'abcde',
      name: 'Hero.prefab',
      userData: {},
      subMetas: {},
    };
    writeFileSync(model, 'Kaydara FBX Binary');
    writeFileSync(
      `${model}.meta`,
      JSON.stringify({ importer: 'fbx', uuid, subMetas: { abcde: part }, userData: {} }),
    );
    const island = (await agent.ok('asset_query.info', { asset: prefab('Island') })).uuid;
    writeFileSync(fileOf(root, LEVEL), textOf(root, LEVEL).replaceAll(island, part.uuid));
    const count = (text) => text.match(/CCPropertyOverrideInfo|TargetOverrideInfo/g).length;
    const before = count(textOf(root, LEVEL));
    expect((await agent.ok('project_query.check')).problems).toEqual([]);
    for (const [action, args] of [
      ['unlink', { node: EAST }],
      ['create', { node: 'Canvas/World', prefab: prefab('World') }],
    ])
      expect((await edit(action, args)).error.message).toContain('has not been imported');
    expect((await edit('create', { node: 'Canvas', prefab: prefab('All') })).status).toBe('applied');
    expect(count(textOf(root, prefab('All')))).toBe(before);
  });
});

describe('a change to a prefab that others use', () => {
  it('impact names every instance, and what depends on one part', async () => {
    const whole = await agent.ok('asset_query.impact', { asset: prefab('Coin') });
    expect(whole.total).toMatchObject({ documents: 3, instances: 3 + 3 + 7 });
    const level = whole.documents.find(({ asset }) => asset === LEVEL);
    expect(level).toMatchObject({
      instances: ['Canvas/World/BonusCoin'],
      references: expect.arrayContaining(['Canvas Level.luckyCoins']),
    });
    expect(level.nested).toHaveLength(6);
    const part = await agent.ok('asset_query.impact', { asset: prefab('Coin'), component: 'Coin' });
    const { body } = await agent.call('scene_edit.batch', {
      document: prefab('Coin'),
      ops: [{ op: 'remove_component', node: '/', component: 'Coin' }],
      dryRun: true,
    });
    const foretold = part.documents.flatMap(({ asset, overrides = [], references = [] }) =>
      [...overrides, ...references].map((text) => `${asset} ${text}`),
    );
    const orphaned = orphansOf(body).map(
      ({ asset, node, component, property }) => `${asset} ${node} ${component}.${property}`,
    );
    expect(foretold.length).toBeGreaterThan(3);
    expect(orphaned.sort()).toEqual(foretold.sort());
  });

  it('a deletion reports its orphans in the dry run and the manifest, and check then finds them', async () => {
    const result = await change(agent, 'scene_edit.batch', {
      document: prefab('Island'),
      ops: [{ op: 'delete', node: 'Ground' }],
    });
    expect(orphansOf(result)).toContainEqual(
      expect.objectContaining({ asset: LEVEL, node: `${EAST}/Ground/Shell` }),
    );
    expect(orphansOf(result.planned)).toEqual(orphansOf(result));
    expect(result.warnings.join()).toContain('Orphaned');
    const { problems } = await agent.ok('project_query.check');
    expect(problems).toContainEqual(
      expect.objectContaining({ kind: 'stale_override', asset: LEVEL, node: EAST }),
    );
    const shown = contentOf(treeOf(root, LEVEL).root);
    expect((await change(agent, 'project_edit.repair', { fix: 'stale_overrides' })).status).toBe('applied');
    expect((await agent.ok('project_query.check')).problems).toEqual([]);
    expect(contentOf(treeOf(root, LEVEL).root)).toEqual(shown);
    expect(textOf(root, LEVEL)).not.toContain('Shell');
  });

  it('applying a shorter list reports the override of a lost item in another instance', async () => {
    const click = { target: '.', component: 'Coin', handler: 'collect' };
    const setClicks = (node, clickEvents) => ({
      op: 'set',
      node,
      component: 'Button',
      props: { clickEvents },
    });
    await batch(
      agent,
      prefab('Coin'),
      { op: 'add_component', node: '/', component: 'Button' },
      setClicks('/', [click, click]),
    );
    await batch(
      agent,
      LEVEL,
      ...['A', 'B'].map((name) => ({
        op: 'create',
        parent: 'Canvas',
        spec: { name, prefab: prefab('Coin') },
      })),
      setClicks('Canvas/A', [click]),
      setClicks('Canvas/B', [click, { ...click, customEventData: 'second' }]),
    );
    const result = await edit('apply', { node: 'Canvas/A' });
    expect(orphansOf(result)).toMatchObject([{ asset: LEVEL, node: 'Canvas/B', property: 'clickEvents' }]);
    expect(orphansOf(result.planned)).toEqual(orphansOf(result));
    const { problems } = await agent.ok('project_query.check');
    expect(problems).toMatchObject([{ kind: 'stale_override', node: 'Canvas/B' }]);
    await change(agent, 'project_edit.repair', { fix: 'stale_overrides' });
    expect((await agent.ok('project_query.check')).problems).toEqual([]);
  });

  it('removing a script that a handler in a scene calls is reported too', async () => {
    await batch(agent, LEVEL, {
      op: 'set',
      node: 'Canvas/HUD/MenuButton',
      components: {
        Button: {
          clickEvents: [{ target: 'Canvas/World/BonusCoin', component: 'Coin', handler: 'collect' }],
        },
      },
    });
    const { body } = await batch(agent, prefab('Coin'), {
      op: 'remove_component',
      node: '/',
      component: 'Coin',
    });
    expect(orphansOf(body)).toContainEqual(
      expect.objectContaining({ node: 'Canvas/HUD/MenuButton', property: 'clickEvents' }),
    );
  });

  it('reads no other document when nothing is removed, moved or renamed', async () => {
    let searched = false;
    agent = inProcess(root, (project) => {
      const usersOf = project.references.usersOf.bind(project.references);
      project.references.usersOf = (asset) => {
        searched = true;
        return usersOf(asset);
      };
      return new FileHost(project);
    });
    await batch(
      agent,
      prefab('Coin'),
      { op: 'duplicate', node: 'Sparkle' },
      { op: 'create', spec: { name: 'New' } },
    );
    expect(searched).toBe(false);
    await batch(agent, prefab('Coin'), { op: 'delete', node: 'New' });
    expect(searched).toBe(true);
  });
});
