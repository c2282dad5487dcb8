import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Creator, startCreator } from '@test/creator';
import { fileOf, revisionOf, textOf, write } from '@test/documents';
import { COIN, ISLAND, LEVEL, MENU } from '@test/editor-driver';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { meaningOf } from './meaning';
import { script, setString } from './specs';

const PLAIN = 'db://assets/Plain.prefab';
const VERIFIED = { status: 'applied', verification: { status: 'verified' } };

let creator: Creator;

beforeAll(async () => {
  creator = await startCreator({ scene: MENU, env: { COCOS_MCP_EDITOR_TIMEOUT_MS: '10000' } });
});
afterAll(() => creator.close());
beforeEach(() => open(MENU));
afterEach(async () => {
  await creator.sim.release();
  expect(await creator.sim.dialogs()).toEqual([]);
  expect(await creator.sim.heldFileWrites()).toEqual([]);
});

const open = (document: string) => creator.ok('scene_control.open', { document, dirtyPolicy: 'save' });
const batch = async (document: string, ...ops: object[]) =>
  (await write(creator, 'scene_edit.batch', document, { ops })).body;
const saved = (document: string, path: string) =>
  meaningOf(creator.root, document).find((node) => node.path === path);
const component = (document: string, path: string, type: string) =>
  saved(document, path)?.components.find((each) => each.type === type) as Record<string, unknown> | undefined;

describe('the traps of real Creator', () => {
  it('1: foresees each dialog', async () => {
    await creator.sim.person.set('Canvas/Title', 'Label.string', 'Unsaved');
    expect((await creator.call('scene_control.open', { document: LEVEL })).body.error.code).toBe(
      'DOCUMENT_DIRTY',
    );
    await creator.ok('scene_control.save');

    const twice = { asset: 'db://assets/notes/a.txt', content: 'a' };
    await creator.ok('asset_edit.create', twice);
    expect((await creator.call('asset_edit.create', twice)).body.error.code).toBe('ALREADY_EXISTS');
    expect(
      await creator.ok('asset_edit.create', { ...twice, asset: 'db://assets/notes/b.txt' }),
    ).toMatchObject(VERIFIED);

    await creator.ok('scene_control.create', { document: PLAIN, template: '3d' });
    await open(PLAIN);
    expect(
      await batch(PLAIN, { op: 'create', parent: 'Plain', spec: { name: 'Ui', prefab: COIN } }),
    ).toMatchObject(VERIFIED);

    await open(MENU);
    await creator.ok('scene_control.close');
    await creator.sim.person.createNode('', 'Scribble');
    for (const [action, args] of [
      ['save', {}],
      ['open', { document: MENU, dirtyPolicy: 'save' }],
    ] as const) {
      const { error } = (await creator.call(`scene_control.${action}`, args)).body;
      expect(error).toMatchObject({ code: 'DOCUMENT_DIRTY', message: expect.stringContaining('untitled') });
    }
    // The simulator's dialogs stay on record, so the rest of the traps need an editor without that scene.
    expect(await creator.sim.dialogs()).toEqual([]);
    await creator.close();
    creator = await startCreator({ scene: MENU, env: { COCOS_MCP_EDITOR_TIMEOUT_MS: '10000' } });
  });

  it('2: keeps an edit that left the scene clean', async () => {
    const uuid = await creator.sim.person.uuidOf('Canvas/Mascot');
    await creator.sim.request('scene', 'set-property', {
      uuid,
      path: 'name',
      dump: { type: 'String', value: 'Silent' },
    });
    expect(await creator.sim.request('scene', 'query-dirty')).toBe(false);
    expect((await creator.call('scene_control.open', { document: LEVEL })).body.error.code).toBe(
      'DOCUMENT_DIRTY',
    );
    await open(LEVEL);
    expect(saved(MENU, 'Canvas/Silent')).toBeDefined();
  });

  it('3: takes no true from set-property', async () => {
    await creator.sim.resetMessages();
    const typo = await batch(MENU, {
      op: 'set',
      node: 'Canvas/Title',
      components: { Label: { fontsize: 9 } },
    });
    const wrongType = await batch(MENU, {
      op: 'set',
      node: 'Canvas/Title',
      components: { Label: { fontSize: 'big' } },
    });
    expect([typo.error.code, wrongType.error.code]).toEqual(['UNKNOWN_PROPERTY', 'INVALID_VALUE']);
    expect((await creator.sim.messages()).map(({ message }) => message)).not.toContain('scene/set-property');

    await creator.sim.fault({ message: 'scene/set-property', kind: 'drop' });
    expect((await batch(MENU, ...setString('Canvas/Title', 'Dropped').ops)).verification.status).toBe(
      'mismatch',
    );
  });

  it('8: gives a new camera or collider its defaults back, and says so if that is dropped', async () => {
    const colliders = ['Box', 'Sphere', 'Capsule', 'Cylinder', 'Cone', 'Mesh', 'Terrain'];
    const components = Object.fromEntries(
      ['Camera', 'BoxCollider2D', 'CircleCollider2D', ...colliders.map((shape) => `${shape}Collider`)].map(
        (name) => [name, {}],
      ),
    );
    const create = (name: string) =>
      batch(MENU, { op: 'create', parent: 'Canvas', spec: { name, components } });
    expect(await create('Fitted')).toMatchObject(VERIFIED);
    await creator.sim.fault({ message: 'scene/set-property', kind: 'drop', containing: 'clearFlags' });
    expect((await create('Unfitted')).manifest.notApplied).toMatchObject([
      { component: 'Camera', property: 'clearFlags' },
    ]);
    await batch(MENU, { op: 'delete', node: 'Canvas/Fitted' }, { op: 'delete', node: 'Canvas/Unfitted' });
  });

  it('4: sends typed dumps, component uuids and sprite frames', async () => {
    const event = { target: 'Canvas', component: 'Menu', handler: 'play' };
    const result = await batch(
      MENU,
      { op: 'create', parent: 'Canvas', spec: { name: 'Gauge', template: 'ProgressBar' } },
      {
        op: 'set',
        node: 'Canvas/Gauge',
        components: { Sprite: { spriteFrame: 'db://assets/textures/coin.png' } },
      },
      { op: 'set', node: 'Canvas/Buttons/Help', components: { Button: { clickEvents: [event, event] } } },
    );
    expect(result).toMatchObject(VERIFIED);
    expect(component(MENU, 'Canvas/Gauge', 'cc.ProgressBar')?._barSprite).toBe('Canvas/Gauge/Bar:cc.Sprite');
    expect(component(MENU, 'Canvas/Gauge', 'cc.Sprite')?._spriteFrame).toMatch(/@f9941$/);
    expect(component(MENU, 'Canvas/Buttons/Help', 'cc.Button')?.clickEvents).toMatchObject(
      [0, 1].map(() => ({ target: 'Canvas', handler: 'play' })),
    );
  });

  it('5: judges by the state, not by the answer', async () => {
    const asset = 'db://assets/null-on-success.txt';
    expect(await creator.ok('asset_edit.create', { asset, content: 'x' })).toMatchObject(VERIFIED);
    await creator.sim.fault({ message: 'asset-db/refresh-asset', kind: 'drop' });
    const lost = await creator.call('asset_edit.create', { asset: 'db://assets/lost.txt', content: 'x' });
    expect(lost.body).toMatchObject({ status: 'partial', verification: { status: 'mismatch' } });
    expect((await creator.ok('build_control.build')).status).toBe('succeeded');
  });

  it('6: reads the plain hierarchy, and uses no name that 3.8.8 lacks', async () => {
    await creator.sim.person.select('Canvas/Buttons/Play');
    const { editor } = await creator.ok('project_query.info');
    expect(editor.selection.nodes).toMatchObject([{ path: 'Canvas/Buttons/Play' }]);
    await expect(creator.sim.request('scene', 'enter-prefab-edit-mode')).rejects.toThrow(
      'Message does not exist',
    );
    expect(await open(COIN)).toMatchObject({ active: COIN, mode: 'prefab' });
    expect(await creator.ok('scene_control.close')).toMatchObject({ active: MENU, mode: 'general' });
  });

  it('7: links an instance, ignores the selection and gives it back', async () => {
    await creator.sim.person.select('Canvas/Buttons');
    const result = await batch(
      MENU,
      { op: 'create', parent: '/', spec: { name: 'Top' } },
      { op: 'create', parent: 'Canvas', spec: { name: 'Linked', prefab: COIN } },
    );
    expect(result).toMatchObject(VERIFIED);
    expect(saved(MENU, 'Top')).toBeDefined();
    expect(saved(MENU, 'Canvas/Linked')?.prefab).toBe(COIN);
    expect((await creator.ok('project_query.info')).editor.selection.nodes).toMatchObject([
      { path: 'Canvas/Buttons' },
    ]);
  });

  it('8: is not misled by what Creator adds and moves', async () => {
    const spec = {
      name: 'Odd',
      layer: 'DEFAULT',
      components: { UIOpacity: { opacity: 7 }, Label: { string: 'x' } },
      children: [{ name: 'Twin' }, { name: 'Twin', layer: 'UI_2D' }],
    };
    expect(await batch(MENU, { op: 'create', parent: 'Canvas', spec })).toMatchObject(VERIFIED);
    expect(saved(MENU, 'Canvas/Odd')?.components).toMatchObject([
      { type: 'cc.UITransform' },
      { _opacity: 7 },
      { _string: 'x' },
    ]);
    const twins = meaningOf(creator.root, MENU).filter(({ path }) => path === 'Canvas/Odd/Twin');
    expect(twins.map(({ fields }) => fields._layer)).toEqual([1 << 30, 1 << 25]);

    expect(
      await batch(MENU, { op: 'create', parent: '/', spec: { name: 'Stray', prefab: COIN } }),
    ).toMatchObject(VERIFIED);
    expect(saved(MENU, 'Stray')?.prefab).toBe(COIN);
  });

  it('9: waits for a script that Creator has not compiled, and removes by component', async () => {
    await creator.sim.configure({ compileMs: 400 });
    writeFileSync(fileOf(creator.root, 'db://assets/scripts/Late.ts'), script('Late', 'speed'));
    expect(
      await batch(MENU, { op: 'add_component', node: 'Canvas/Tip', component: 'Late', props: { speed: 3 } }),
    ).toMatchObject(VERIFIED);

    const revision = await revisionOf(creator, MENU);
    writeFileSync(fileOf(creator.root, 'db://assets/scripts/Late.ts'), script('Late', 'speed', 'height'));
    const ops = [{ op: 'set', node: 'Canvas/Tip', components: { Late: { height: 4 } } }];
    expect(
      await creator.ok('scene_edit.batch', { document: MENU, ops, expectedRevisions: { [MENU]: revision } }),
    ).toMatchObject(VERIFIED);
    expect(saved(MENU, 'Canvas/Tip')?.components.at(-1)).toMatchObject({ speed: 3, height: 4 });

    expect(
      await batch(MENU, { op: 'remove_component', node: 'Canvas/Tip', component: 'Late' }),
    ).toMatchObject(VERIFIED);
    expect(saved(MENU, 'Canvas/Tip')?.components.at(-1)?.type).toBe('cc.Widget');
    await creator.sim.configure({ compileMs: 20 });
  });

  it('10: keeps ids good while the uuids of instances change', async () => {
    const path = 'Canvas/World/WestIsland/Row/Left/Icon';
    await open(LEVEL);
    const { node } = await creator.ok('scene_query.get', { document: LEVEL, node: path });
    const uuid = await creator.sim.person.uuidOf(path);
    await open(MENU);
    await open(LEVEL);
    expect(await creator.sim.person.uuidOf(path)).not.toBe(uuid);
    expect(await batch(LEVEL, { op: 'set', node: node.id, props: { position: [1, 0, 0] } })).toMatchObject(
      VERIFIED,
    );
    await batch(COIN, { op: 'set', node: 'Coin/Sparkle', props: { active: false } });
    expect(await batch(LEVEL, { op: 'set', node: node.id, props: { position: [2, 0, 0] } })).toMatchObject(
      VERIFIED,
    );
    expect(saved(LEVEL, path)?.fields._lpos).toMatchObject({ x: 2 });
  });

  it('10: keeps ids good in a prefab that a tool wrote without fileIds', async () => {
    const document = 'db://assets/Bare.prefab';
    await creator.ok('asset_edit.copy', { asset: 'db://assets/prefabs/HudButton.prefab', to: document });
    const elements = JSON.parse(textOf(creator.root, document));
    for (const element of elements.slice(2)) if (element.__type__ === 'cc.Node') element._prefab = null;
    writeFileSync(fileOf(creator.root, document), JSON.stringify(elements, null, 2));
    const { node } = await creator.ok('scene_query.get', { document, node: 'Bare/Label' });
    await open(document);
    expect(await batch(document, ...setString(node.id, 'Found').ops)).toMatchObject(VERIFIED);
    expect(await creator.ok('scene_control.close')).toMatchObject({ active: MENU });
  });

  it('11: waits for imports, loads and moves that end after their answer', async () => {
    const document = 'db://assets/fresh/New.scene';
    await creator.ok('scene_control.create', { document });
    await open(document);
    const result = await batch(
      document,
      { op: 'create', parent: 'Canvas', spec: { name: 'Old', children: [{ name: 'Kept' }] } },
      { op: 'move', node: 'Canvas/Old/Kept', parent: 'Canvas' },
      { op: 'delete', node: 'Canvas/Old' },
    );
    expect(result).toMatchObject(VERIFIED);
    expect(saved(document, 'Canvas/Kept')).toBeDefined();
  });

  it('12: reads and writes the prefab in prefab mode, and the scene behind it', async () => {
    const file = await creator.ok('scene_query.tree', { document: ISLAND });
    await creator.sim.person.set('Canvas/Title', 'Label.string', 'Parked');
    await creator.sim.person.open(ISLAND);
    expect(await creator.ok('scene_query.tree', { document: ISLAND })).toBe(file);
    expect((await creator.call('scene_query.get', { document: MENU, node: 'Canvas/Title' })).text).toContain(
      'Parked',
    );
    expect((await batch(MENU, ...setString('Canvas/Tip', 'x').ops)).error.code).toBe('DOCUMENT_DIRTY');
    expect(await batch(ISLAND, { op: 'set', node: 'Island/Sign', props: { active: false } })).toMatchObject(
      VERIFIED,
    );
    expect(saved(ISLAND, 'Island/Sign')?.fields._active).toBe(false);
    await open(MENU);
    await creator.ok('scene_control.save');
    expect(textOf(creator.root, MENU)).toContain('Parked');
  });

  it('13: writes in an instance as an override, which outlives a reload', async () => {
    const node = 'Canvas/HUD/MenuButton/Label';
    await open(LEVEL);
    await creator.sim.resetMessages();
    expect(await batch(LEVEL, ...setString(node, 'Lasting').ops)).toMatchObject(VERIFIED);
    expect((await creator.sim.messages()).map(({ message }) => message)).not.toContain(
      'scene/execute-scene-script',
    );
    await open(MENU);
    await open(LEVEL);
    expect((await creator.call('scene_query.get', { document: LEVEL, node })).text).toContain('Lasting');
  });

  // Repeated, as opening the scene races with the import that the refresh starts.
  it.each([1, 2, 3, 4, 5])(
    '14: sees no conflict in what loading and the engine change (%i)',
    async (round) => {
      const document = `db://assets/Older${round}.scene`;
      await creator.ok('scene_control.create', { document });
      const elements = JSON.parse(textOf(creator.root, document));
      for (const element of elements)
        for (const key of ['_mobility', '__editorExtras__']) delete element[key];
      writeFileSync(
        fileOf(creator.root, document),
        JSON.stringify(elements, null, 4).replaceAll('\n', '\r\n'),
      );
      await creator.ok('asset_edit.refresh');
      let revisions = { [document]: await revisionOf(creator, document) };
      await creator.sim.person.open(document);
      expect(JSON.parse(await creator.sim.request('scene', 'query-scene-json'))).not.toEqual(elements);

      for (const string of ['Short', 'A much longer text', 'Done']) {
        const spec = { name: 'Text', components: { Label: { string } } };
        const result = await creator.ok('scene_edit.apply', {
          document,
          parent: 'Canvas',
          spec,
          expectedRevisions: revisions,
        });
        expect(result).toMatchObject(VERIFIED);
        revisions = result.revisions;
        await creator.sim.settled();
      }
      await creator.ok('scene_control.open', { document: MENU });
      expect(await revisionOf(creator, document)).toBe(revisions[document]);
    },
  );

  it('15: survives a second load, a reload and a kill, as plain CommonJS', async () => {
    const folder = join(creator.root, 'extensions/cocos-mcp-server');
    expect(JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).type).toBeUndefined();
    expect(existsSync(join(folder, 'node_modules'))).toBe(false);
    const projects = async () => (await creator.ok('system_control.list_projects')).projects;
    for (const unload of [false, true]) {
      await creator.sim.reloadExtension({ unload });
      await creator.ok('system_control.wait_for_project', { mode: 'creator' });
      expect(await projects()).toMatchObject([{ state: 'ready' }]);
      expect((await projects())[0].standby).toBeUndefined();
      expect(await batch(MENU, ...setString('Canvas/Title', `After ${unload}`).ops)).toMatchObject(VERIFIED);
    }
    const { home, root } = creator;
    await creator.sim.kill();
    const next = await startCreator({ home, root, scene: MENU });
    creator = { ...next, close: () => next.close().then(() => home.killManager()) };
    expect(await batch(MENU, ...setString('Canvas/Title', 'After the kill').ops)).toMatchObject(VERIFIED);
  });
});
