import { randomUUID } from 'node:crypto';
import { closeSync, copyFileSync, openSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Creator, startCreator } from '@test/creator';
import { fileOf, textOf, write } from '@test/documents';
import { COIN, LEVEL, MENU } from '@test/editor-driver';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { setString } from './specs';

const GEM = 'db://assets/textures/gem.png';
const SETTINGS = 'db://settings/v2/packages/project.json';
const RESIZE = { settings: { designResolution: { width: 900 } } };
const SCRIPT = 'db://assets/scripts/Spin.ts';

let creator: Creator;
beforeAll(async () => {
  creator = await startCreator({ scene: MENU });
});
afterAll(() => creator.close());

const renamed = (text: string) => text.replace('"_name": "Canvas"', '"_name": "Theirs"');
const marked = (text: string) => text.replace('"userData": {', '"userData": { "Theirs": 1,');
const LOOKS_UP = 'asset-db/query-asset-info';

it('does not save an older import over our own write, when Creator has missed that', async () => {
  const scene = 'db://assets/Missed.scene';
  await creator.ok('asset_edit.copy', { asset: MENU, to: scene });
  await creator.sim.fault({ message: 'asset-db/refresh-asset', kind: 'drop' });
  await write(creator, 'scene_edit.batch', scene, setString('Canvas/Title', 'First'));
  await creator.ok('scene_control.open', { document: scene });
  await write(creator, 'scene_edit.batch', scene, setString('Canvas/Tip', 'Second'));
  await creator.ok('scene_control.open', { document: MENU });
  expect(textOf(creator.root, scene)).toMatch(/First.*Second/s);
});

it.each([
  [
    'a closed scene',
    LEVEL,
    renamed,
    LOOKS_UP,
    'scene_edit.batch',
    { document: LEVEL, ...setString('Canvas/HUD/Score', 'Ours') },
  ],
  [
    'a script',
    SCRIPT,
    (text) => `${text}// Theirs\n`,
    LOOKS_UP,
    'asset_edit.write',
    { asset: SCRIPT, content: 'export {};\n' },
  ],
  [
    'a meta',
    `${GEM}.meta`,
    marked,
    LOOKS_UP,
    'asset_edit.configure',
    { asset: GEM, values: { borderTop: 2 } },
  ],
  [
    'a meta that Creator is about to write',
    `${GEM}.meta`,
    (text) => text.replace('"Theirs": 1', '"Theirs": 2'),
    'asset-db/save-asset-meta',
    'asset_edit.configure',
    { asset: GEM, values: { borderTop: 2 } },
  ],
  [
    'settings that Creator is about to write',
    SETTINGS,
    (text) => text.replace('{', '{ "theirs": { "kept": true },'),
    'Profile.setProject',
    'project_edit.set_settings',
    RESIZE,
  ],
  [
    'a scene that is being deleted',
    LEVEL,
    (text) => text.replace('"Grass"', '"Theirs too"'),
    LOOKS_UP,
    'asset_edit.delete',
    { asset: LEVEL, force: true },
  ],
  [
    'the open scene while it is closed for a write',
    MENU,
    renamed,
    'scene/load-empty-scene',
    'scene_edit.batch',
    { document: MENU, ops: [{ op: 'create', parent: '/', spec: { prefab: COIN } }] },
  ],
])("keeps another program's save of %s", async (_, url, edit, message, action, args) => {
  const { revisions } = await creator.ok(action, { ...args, dryRun: true });
  await creator.sim.fault({ message, kind: 'hang' });
  const call = creator.call(action, { ...args, expectedRevisions: revisions });
  await creator.sim.held();
  const theirs = edit(textOf(creator.root, url));
  writeFileSync(fileOf(creator.root, url), theirs);
  await sleep(50);
  await creator.sim.release();
  expect((await call).body.error?.code).toBe('REVISION_CONFLICT');
  await creator.sim.settled();
  // Creator imports a meta that was put back, and saves it in its own form.
  const meaning = (text) => (url.endsWith('.meta') ? JSON.parse(text) : text);
  expect(meaning(textOf(creator.root, url))).toEqual(meaning(theirs));
  expect(await creator.sim.person.showing()).toBe(MENU);
});

it('keeps a setting that a pull has changed since Creator read the file', async () => {
  const { revisions } = await creator.ok('project_edit.set_settings', { ...RESIZE, dryRun: true });
  await creator.ok('project_edit.set_settings', { ...RESIZE, expectedRevisions: revisions });
  expect(JSON.parse(textOf(creator.root, SETTINGS))).toMatchObject({
    theirs: { kept: true },
    general: { designResolution: { width: 900 } },
  });
});

async function change(action, args) {
  const { revisions } = await creator.ok(action, { ...args, dryRun: true });
  return (await creator.call(action, { ...args, expectedRevisions: revisions })).body;
}

async function set(settings, file = SETTINGS, status = 'applied') {
  expect((await change('project_edit.set_settings', { settings })).status).toBe(status);
  return JSON.parse(textOf(creator.root, file));
}

it('keeps what a pull has removed from the settings, or added under a name with a dot', async () => {
  const { layer, ...others } = await set({ layers: { Removed: 7 } });
  expect(layer).toContainEqual({ name: 'Removed', value: 128 });
  const pulled = { ...others, 'a.plugin': { on: true } };
  writeFileSync(fileOf(creator.root, SETTINGS), JSON.stringify(pulled));
  pulled.general.designResolution.width = 800;
  expect(await set({ designResolution: { width: 800 } })).toEqual(pulled);
});

it('keeps what a pull has changed in the settings when a change only removes', async () => {
  const file = 'db://settings/v2/packages/builder.json';
  const preset = (web, ios) => ({ texturePresets: { small: { web, ios } } });
  const pulled = await set(preset({ webp: 80, png: 80, jpg: 80 }, { png: 80 }), file);
  const { userPreset } = pulled.textureCompressConfig;
  userPreset.theirs = { name: 'theirs', options: {} };
  writeFileSync(fileOf(creator.root, file), JSON.stringify(pulled));
  delete userPreset.small.options.web.png;
  expect(await set(preset({ webp: 80, jpg: 80 }), file)).toEqual(pulled);
  delete userPreset.small.options.web.jpg;
  userPreset.small.options.ios.png.quality = 50;
  expect(await set(preset({ webp: 80 }, { png: 50 }), file)).toEqual(pulled);
});

it('keeps what a pull has changed in the settings when the second value fails', async () => {
  const pulled = { ...JSON.parse(textOf(creator.root, SETTINGS)), pulled: true };
  writeFileSync(fileOf(creator.root, SETTINGS), JSON.stringify(pulled));
  await creator.sim.fault({ message: 'Profile.setProject', kind: 'reject', skip: 1 });
  pulled.general.designResolution.width = 700;
  const settings = { designResolution: { width: 700 }, layers: { Failed: true } };
  expect(await set(settings, SETTINGS, 'partial')).toEqual(pulled);
});

it('does not let Creator write its old uuid over the one that a pull has brought', async () => {
  const [asset, uuid] = ['db://assets/textures/pulled.png', randomUUID()];
  await creator.ok('asset_edit.copy', { asset: GEM, to: asset });
  const meta = textOf(creator.root, `${asset}.meta`);
  writeFileSync(fileOf(creator.root, `${asset}.meta`), meta.replaceAll(JSON.parse(meta).uuid, uuid));
  const configure = () => change('asset_edit.configure', { asset, values: { pivotY: 0.75 } });
  expect((await configure()).error).toMatchObject({ next: expect.stringContaining('asset_edit refresh') });
  await creator.ok('asset_edit.refresh');
  expect((await configure()).status).toBe('applied');
  await creator.sim.settled();
  expect(JSON.parse(textOf(creator.root, `${asset}.meta`)).uuid).toBe(uuid);
});

it('opens a scene that Creator has tried to import while it was half saved', async () => {
  const document = 'db://assets/Half.scene';
  await creator.ok('asset_edit.copy', { asset: MENU, to: document });
  await creator.sim.settled();
  const [file, whole] = [fileOf(creator.root, document), textOf(creator.root, document)];
  // Creator has the size and time of the finished save, so a refresh finds nothing new.
  const save = (text) => [writeFileSync(file, text), utimesSync(file, 1000, 1000)];
  save(whole.replace('[', ' '));
  await creator.sim.request('asset-db', 'refresh-asset', document);
  await creator.sim.settled();
  save(whole);
  await creator.sim.fault({ message: 'asset-db/reimport-asset', kind: 'drop' });
  expect((await creator.call('scene_control.open', { document })).body.error.message).toContain(
    'could not import',
  );
  await creator.ok('scene_control.open', { document });
  expect(await creator.sim.person.showing()).toBe(document);
  await creator.ok('scene_control.open', { document: MENU });
});

/** Copies of an image that Creator has imported, and what a pull does with them. */
async function pulledImages(folder: string, names: string[]) {
  const url = (name) => `db://assets/${folder}/${name}.png`;
  const file = (name) => fileOf(creator.root, url(name));
  for (const name of names) await creator.ok('asset_edit.copy', { asset: GEM, to: url(name) });
  await creator.sim.settled();
  await sleep(10);
  const uuid = (name) => JSON.parse(textOf(creator.root, `${url(name)}.meta`)).uuid;
  const move = (from, to) => {
    for (const end of ['', '.meta']) renameSync(file(from) + end, file(to) + end);
  };
  const refresh = async (name?) => {
    const { body } = await creator.call('asset_edit.refresh', {
      asset: name ? url(name) : `db://assets/${folder}`,
    });
    await creator.sim.settled();
    return body;
  };
  return { url, file, uuid, move, refresh };
}

it("keeps the uuids of files that a pull has given each other's names", async () => {
  const { uuid, move, refresh } = await pulledImages('swapped', ['a', 'b']);
  const before = [uuid('a'), uuid('b')];
  const swap = () => [move('a', 'c'), move('b', 'a'), move('c', 'b')];
  swap();
  for (const name of [undefined, 'a', 'b'])
    expect((await refresh(name)).error.next).toContain('reopen the project');
  expect([uuid('b'), uuid('a')]).toEqual(before);
  swap();
  expect((await refresh()).status).toBe('unchanged');
});

it('keeps the uuid of a file that a pull has moved, with a new file in its place', async () => {
  const { url, file, uuid, move, refresh } = await pulledImages('replaced', ['b']);
  const [moved, added] = [uuid('b'), randomUUID()];
  move('b', 'a');
  copyFileSync(file('a'), file('b'));
  writeFileSync(`${file('b')}.meta`, textOf(creator.root, `${url('a')}.meta`).replaceAll(moved, added));
  const configured = await change('asset_edit.configure', { asset: url('a'), values: { pivotY: 0.75 } });
  for (const { error } of [configured, await refresh()]) expect(error.next).toContain(`${url('b')} first`);
  await refresh('b');
  expect((await refresh()).status).toBe('unchanged');
  expect([uuid('a'), uuid('b')]).toEqual([moved, added]);
});

/** A `configure` that stands just before Creator's write, and the meta as another program would save it. */
async function heldMetaWrite(pivotY: number, mark: string) {
  const args = { asset: GEM, values: { pivotY } };
  const { revisions } = await creator.ok('asset_edit.configure', { ...args, dryRun: true });
  await creator.sim.fault({ message: 'asset-db/save-asset-meta', kind: 'hang' });
  const call = creator.call('asset_edit.configure', { ...args, expectedRevisions: revisions });
  await creator.sim.held();
  const theirs = JSON.parse(textOf(creator.root, `${GEM}.meta`));
  theirs.userData[mark] = true;
  return { call, theirs };
}

it("keeps another program's save of a meta, when Creator writes over it and then fails", async () => {
  const { call, theirs } = await heldMetaWrite(0.125, 'again');
  writeFileSync(fileOf(creator.root, `${GEM}.meta`), JSON.stringify(theirs));
  await sleep(50);
  await Promise.all([creator.sim.release(), creator.sim.fault({ message: LOOKS_UP, kind: 'reject' })]);
  const { body } = await call;
  await creator.sim.settled();
  expect(JSON.parse(textOf(creator.root, `${GEM}.meta`))).toEqual(theirs);
  expect(body.error?.code).toBe('REVISION_CONFLICT');
});

it('lets a save finish that has emptied the file just before Creator writes it', async () => {
  const { call, theirs } = await heldMetaWrite(0.25, 'slowly');
  const file = openSync(fileOf(creator.root, `${GEM}.meta`), 'w');
  const released = creator.sim.release();
  await sleep(20);
  writeFileSync(file, JSON.stringify(theirs));
  closeSync(file);
  await Promise.all([released, call]);
  await creator.sim.settled();
  expect(JSON.parse(textOf(creator.root, `${GEM}.meta`))).toEqual(theirs);
});

it("keeps another program's save of the open scene that Creator is about to write", async () => {
  await creator.ok('scene_control.open', { document: MENU });
  await creator.sim.fault({ message: 'scene/save-scene', kind: 'hang' });
  const call = write(creator, 'scene_edit.batch', MENU, setString('Theirs/Title', 'Ours'));
  await creator.sim.held();
  const theirs = textOf(creator.root, MENU).replace('"Theirs"', '"Theirs again"');
  writeFileSync(fileOf(creator.root, MENU), theirs);
  await sleep(50);
  await creator.sim.release();
  const { body } = await call;
  expect([body.status, body.warnings.join()]).toEqual([
    'partial',
    expect.stringContaining('changed on disk'),
  ]);
  expect(textOf(creator.root, MENU)).toBe(theirs);
});
