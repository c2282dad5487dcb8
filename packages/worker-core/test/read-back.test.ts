import { readFileSync, writeFileSync } from 'node:fs';
import { FileHost } from '@cocos-mcp/worker-core';
import { batch, fileOf, nodeOf, textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyCorpusProject, copyFixture, corpusProjects, hasCorpus } from '@test/projects';
import { describe, expect, it } from 'vitest';

const MENU = 'db://assets/scenes/Menu.scene';
const url = (name) => `db://assets/${name}`;

/** An agent whose host stores each document after `spoil` has had its elements. */
function spoiling(spoil) {
  const root = copyFixture();
  const store = (asset, text) => {
    const elements = JSON.parse(text);
    spoil((type) => elements.findLast(({ __type__ }) => __type__ === type), elements);
    writeFileSync(fileOf(root, asset), JSON.stringify(elements));
    return { saved: true };
  };
  const agent = inProcess(root, (project) => {
    const host = new FileHost(project);
    const create = host.assets.create.bind(host.assets);
    host.write = async ({ asset, after }) => store(asset.url, after.text);
    host.assets.create = (asset, text, uuid) => create(asset, text, uuid).then(() => void store(asset, text));
    return host;
  });
  return { ...agent, root };
}

async function change(agent, action, args) {
  const { revisions } = (await agent.call(action, { ...args, dryRun: true })).body;
  return (await agent.call(action, { ...args, expectedRevisions: revisions })).body;
}

describe('all of a new subtree is read back', () => {
  const named = (elements, name) => elements.findLast(({ _name }) => _name === name);
  const create = (spec) => ({ op: 'create', parent: 'Canvas', spec: { name: 'New', ...spec } });
  const partOf = (elements, type) =>
    named(elements, 'New')
      ._components.map(({ __id__ }) => elements[__id__])
      .find(({ __type__ }) => __type__ === type);
  const duplicate = { op: 'duplicate', node: 'Canvas/Title', name: 'New' };
  it.each([
    ['a value of a duplicate', duplicate, (_, all) => (partOf(all, 'cc.Label')._string = 'x'), 'string'],
    ['the place of a duplicate', duplicate, (_, all) => (named(all, 'New')._lpos.z = 7), 'position'],
    [
      'a default of a new component',
      create({ components: { Sprite: {} } }),
      (_, all) => (partOf(all, 'cc.Sprite')._useGrayscale = true),
      'grayscale',
    ],
    [
      'a default of a template',
      create({ template: 'Button' }),
      (_, all) => (partOf(all, 'cc.Button')._interactable = false),
      'interactable',
    ],
    [
      'a value of an instance',
      create({ prefab: url('prefabs/Coin.prefab') }),
      (_, all) => {
        const name = all.find(({ value }) => value === 'New');
        const instance = all.find((each) =>
          each.propertyOverrides?.some(({ __id__ }) => all[__id__] === name),
        );
        instance.propertyOverrides.push({ __id__: all.length });
        all.push({ ...name, propertyPath: ['_active'], value: false });
      },
      'active',
    ],
  ])('%s', async (_name, op, spoil, property) => {
    const { body } = await batch(spoiling(spoil), MENU, op);
    expect(body).toMatchObject({ status: 'partial', manifest: { notApplied: [{ property }] } });
  });

  it.each([
    ['a new instance', create({ prefab: url('prefabs/Coin.prefab') })],
    ['an instance below a new node', create({ children: [{ prefab: url('prefabs/Coin.prefab') }] })],
  ])('the prefab of %s, even if another has the same content', async (_name, op) => {
    let twin: string;
    const agent = spoiling((_, all) => {
      all.findLast(({ instance }) => instance).asset.__uuid__ = twin;
    });
    await agent.ok('asset_edit.copy', { asset: url('prefabs/Coin.prefab'), to: url('Coin.prefab') });
    twin = (await agent.ok('asset_query.info', { asset: url('Coin.prefab') })).uuid;
    expect((await batch(agent, MENU, op)).body).toMatchObject({
      status: 'partial',
      manifest: { notApplied: [{ kind: 'created', reason: 'its link to the prefab differs' }] },
    });
  });

  it.each(['_originalWidth', '_lockFlags'])(
    "a script's own field with the engine's name %s",
    async (field) => {
      const agent = spoiling(
        (_, all) => (all.findLast((each) => field in each && each.__type__ !== 'cc.Widget')[field] = 9),
      );
      const content = `import { _decorator, Component } from 'cc';
      const { ccclass, property } = _decorator;
      @ccclass('Bar') export class Bar extends Component { @property ${field} = 1; }`;
      writeFileSync(fileOf(agent.root, url('Bar.ts')), content);
      await agent.ok('asset_edit.refresh');
      const { body } = await batch(agent, MENU, create({ components: { Bar: {} } }));
      expect(body).toMatchObject({ status: 'partial', manifest: { notApplied: [{ property: field }] } });
      expect((await nodeOf(agent, MENU, 'Canvas/New')).components.Bar).toEqual({ [field]: 9 });
    },
  );

  it('a component that nobody asked for', async () => {
    const agent = spoiling((_, all) => {
      const node = named(all, 'New');
      node._components.push({ __id__: all.length });
      all.push({ __type__: 'cc.UIOpacity', node: { __id__: all.indexOf(node) }, _id: 'extra' });
    });
    expect((await batch(agent, MENU, duplicate)).body.manifest.notApplied).toMatchObject([
      { kind: 'component_removed', component: 'UIOpacity' },
    ]);
  });

  it('a value of a new scene', async () => {
    const agent = spoiling((last) => (last('cc.Camera')._far = 1));
    const { body } = await agent.call('scene_control.create', { document: url('New.scene') });
    expect(body).toMatchObject({ status: 'partial', manifest: { notApplied: [{ property: 'far' }] } });
  });

  it('but not what the engine recomputes', async () => {
    const agent = spoiling((_, all) => {
      partOf(all, 'cc.UITransform')._contentSize.width = 3;
      partOf(all, 'cc.Label')._actualFontSize = 3;
    });
    const { body } = await batch(agent, MENU, create({ components: { Label: {} } }));
    expect(body.status).toBe('applied');
  });
});

it('refuses content that the importer of a JSON-based asset could not load', async () => {
  const root = copyFixture();
  const agent = inProcess(root);
  const saved = 'anim animgraph animgraphvari animask mtl pmtl rt rpp gltf'.split(' ');
  for (const extension of [...saved, 'json', 'pac', 'labelatlas', 'cubemap', 'ANIMGRAPH']) {
    const asset = url(`${extension.length}.${extension}`);
    for (const content of saved.includes(extension) ? ['{"a":', '', '42', '{}'] : ['{"a":']) {
      const created = await agent.call('asset_edit.create', { asset, content });
      const imported = await agent.call('asset_edit.import', { asset, base64: btoa(content) });
      expect([asset, created.body.error?.code, imported.body.error?.code]).toEqual([
        asset,
        'INVALID_VALUE',
        'INVALID_VALUE',
      ]);
    }
  }
  const [asset, content] = [url('a.animgraph'), '[{"__type__":"cc.animation.AnimationGraph"}]'];
  await agent.ok('asset_edit.create', { asset, content });
  await agent.ok('asset_edit.create', { asset: url('a.labelatlas'), content: '' });
  expect((await change(agent, 'asset_edit.write', { asset, content: '[' })).error.code).toBe('INVALID_VALUE');
  expect(textOf(root, asset)).toBe(content);
  writeFileSync(fileOf(root, url('b.animgraph')), '[');
  expect((await agent.ok('asset_edit.refresh')).warnings).toEqual([expect.stringMatching(/^Not imported/)]);
});

it('refuses malformed XML where the engine has to parse it', async () => {
  const root = copyFixture();
  const agent = inProcess(root);
  const sound =
    '\uFEFF<?xml version="1.0"?>\r\n<!DOCTYPE plist PUBLIC "a" "a.dtd">\r\n<map>\r\n<info a="&amp;" size="9"/><common/><page file="a.png"/></map>';
  for (const [index, extension] of ['tmx', 'tsx', 'plist', 'fnt', 'TMX'].entries()) {
    const asset = url(`${index}.${extension}`);
    const { error } = (await agent.call('asset_edit.create', { asset, content: '<map>\n<a></map>' })).body;
    expect(error).toMatchObject({ code: 'INVALID_VALUE', message: expect.stringContaining('XML at line 2') });
    await agent.ok('asset_edit.create', { asset, content: sound });
    const cut = await change(agent, 'asset_edit.write', { asset, content: sound.slice(0, -6) });
    expect([cut.error.code, textOf(root, asset)]).toEqual(['INVALID_VALUE', sound]);
  }
  for (const asset of [url('b.tmx'), url('b.plist')])
    expect((await agent.call('asset_edit.create', { asset, content: 'a' })).body.error.code).toBe(
      'INVALID_VALUE',
    );
  await agent.ok('asset_edit.create', {
    asset: url('b.fnt'),
    content: 'info size=9\ncommon lineHeight=9\npage file="a.png"',
  });
  await agent.ok('asset_edit.create', { asset: url('b.xml'), content: '<only text' });
});

describe('configure writes what the importer reads', () => {
  function withMeta(name, importer, userData, subs = []) {
    const root = copyFixture();
    const uuid = '11111111-2222-4333-8444-555555555555';
    const subMetas = Object.fromEntries(subs.map((sub) => [sub.id, { ...sub, uuid: `${uuid}@${sub.id}` }]));
    writeFileSync(fileOf(root, url(name)), 'x');
    writeFileSync(fileOf(root, url(`${name}.meta`)), JSON.stringify({ importer, uuid, userData, subMetas }));
    return { agent: inProcess(root), meta: () => JSON.parse(textOf(root, url(`${name}.meta`))) };
  }
  const clip = (id, name) => ({
    id,
    name: `${name}.animation`,
    importer: 'gltf-animation',
    userData: { gltfIndex: 0, wrapMode: 1, sample: 30 },
  });

  it.each(['fbx', 'gltf'])('the split of a clip in a %s model', async (kind) => {
    const splits = [
      { name: 'idle', wrapMode: 2, previousId: 'aaaaa' },
      { name: 'run', wrapMode: 2 },
    ];
    const { agent, meta } = withMeta(`m.${kind}`, kind, { animationImportSettings: [{ fps: 30, splits }] }, [
      clip('aaaaa', 'idle'),
      clip('bbbbb', 'run'),
    ]);
    const configure = (name, values) =>
      change(agent, 'asset_edit.configure', { asset: url(`m.${kind}/${name}.animation`), values });
    // The copy says so already, and the split does not.
    expect((await configure('idle', { wrapMode: 1 })).status).toBe('applied');
    expect((await configure('run', { speed: 2, sample: 60 })).status).toBe('applied');
    expect(meta().userData.animationImportSettings[0].splits).toEqual([
      { ...splits[0], wrapMode: 1 },
      { ...splits[1], speed: 2, fps: 60 },
    ]);
    expect(meta().subMetas.bbbbb.userData).toMatchObject({ speed: 2, sample: 60 });
  });

  it.each([
    ['fbx', 'gltf-animation', { wrapMode: 1 }],
    ['fbx', 'gltf-mesh', { triangleCount: 1 }],
    ['fbx', 'gltf-embeded-image', { hasAlpha: true }],
    ['sprite-atlas', 'sprite-frame', { pivotX: 1 }],
    ['render-texture', 'rt-sprite-frame', { width: 1 }],
    ['sprite-atlas', undefined, { format: 1 }],
    ['particle', undefined, { life: 1 }],
    ['bitmap-font', undefined, { fontSize: 1 }],
    ['label-atlas', undefined, { fontSize: 1 }],
  ])('and refuses a derived value of %s %s', async (importer, part, values) => {
    const subs = part ? [{ id: 'aaaaa', name: 'part', importer: part, userData: values }] : [];
    const { agent } = withMeta('a.x', importer, part ? {} : values, subs);
    const { error } = await change(agent, 'asset_edit.configure', {
      asset: url(part ? 'a.x/part' : 'a.x'),
      values,
    });
    expect(error.message).toContain('the next import would replace it');
  });

  it('and refuses borders that the import would cut', async () => {
    const args = { asset: url('textures/gem.png'), values: { borderLeft: 5000 } };
    expect((await change(inProcess(copyFixture()), 'asset_edit.configure', args)).error.code).toBe(
      'INVALID_VALUE',
    );
  });

  it.skipIf(!hasCorpus('clips of real models'))(
    'the split of each clip of real models',
    { timeout: 300_000 },
    async () => {
      const { Project } = await import('@cocos-mcp/project-model');
      let clips = 0;
      for (const name of corpusProjects()) {
        const root = copyCorpusProject(name);
        const agent = inProcess(root);
        for (const model of new Project(root).assets.all()) {
          const asset = model.subAssets.find(({ importer }) => importer === 'gltf-animation')?.url;
          if (!asset) continue;
          const { status } = await change(agent, 'asset_edit.configure', { asset, values: { speed: 1.75 } });
          const takes = JSON.parse(readFileSync(`${model.path}.meta`, 'utf8')).userData
            .animationImportSettings;
          const changed = takes.flatMap(({ splits }) => splits).filter(({ speed }) => speed === 1.75);
          expect([asset, status, changed.length]).toEqual([asset, 'applied', 1]);
          clips++;
        }
      }
      expect(clips).toBeGreaterThan(10);
    },
  );
});
