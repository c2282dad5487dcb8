import { existsSync, writeFileSync } from 'node:fs';
import { type Creator, type CreatorOptions, startCreator } from '@test/creator';
import { batch, fileOf, revisionOf, textOf, write } from '@test/documents';
import { COIN, ISLAND, LEVEL, MENU, writeFiles } from '@test/editor-driver';
import { afterEach, describe, expect, it } from 'vitest';
import { setString } from './specs';

let creator: Creator;

async function start(options: CreatorOptions = {}) {
  creator = await startCreator({ scene: MENU, ...options });
  return creator.sim;
}

afterEach(async () => {
  const trouble = [await creator.sim.dialogs(), await creator.sim.heldFileWrites()];
  await creator.close();
  expect(trouble).toEqual([[], []]);
});

const SAVE = { dirtyPolicy: 'save' };
const TITLE = { document: MENU, ...setString('Canvas/Title', 'Ours') };
/** Outside a Canvas, no message can make it. */
const LOOSE_COIN = { op: 'create', parent: '/', spec: { prefab: COIN } };
const hide = (node: string) => ({ op: 'set', node, props: { active: false } });
const file = (url: string) => textOf(creator.root, url);
const place = async () => [await creator.sim.person.showing(), await creator.sim.person.selected()];
const pull = (url: string, from: string, to: string) =>
  writeFileSync(fileOf(creator.root, url), file(url).replace(from, to));

describe('a dry run', () => {
  it('works on a dirty document, and says what the real write needs', async () => {
    const sim = await start();
    await sim.person.set('Canvas/Tip', 'Label.string', 'Theirs');
    const plan = await creator.ok('scene_edit.batch', { ...TITLE, dryRun: true });
    expect(plan).toMatchObject({ status: 'planned', warnings: [expect.stringContaining('dirtyPolicy')] });
    expect(file(MENU)).not.toContain('Theirs');
    const written = await creator.ok('scene_edit.batch', {
      ...TITLE,
      ...SAVE,
      expectedRevisions: plan.revisions,
    });
    expect(written.status).toBe('applied');
  });

  it('says when the real write will clear the undo history', async () => {
    await start();
    const warningsOf = async (action: string, args: object) =>
      (await creator.ok(action, { ...args, dryRun: true })).warnings ?? [];
    const reloads = expect.stringMatching(/Menu.scene.*undo history/);
    expect(await warningsOf('scene_edit.batch', { document: MENU, ops: [LOOSE_COIN] })).toContainEqual(
      reloads,
    );
    expect(
      await warningsOf('asset_edit.move', { asset: MENU, to: 'db://assets/Start.scene' }),
    ).toContainEqual(reloads);
    expect(await warningsOf('scene_edit.batch', TITLE)).toEqual([]);
  });
});

describe('the advice of DOCUMENT_DIRTY', () => {
  it.each(['the agent', 'the person'])('works at the next call, when %s saves', async (saver) => {
    const sim = await start();
    const read = { [MENU]: await revisionOf(creator, MENU) };
    await sim.person.set('Canvas/Tip', 'Label.string', 'Theirs');
    const { error } = (await creator.call('scene_edit.batch', { ...TITLE, expectedRevisions: read })).body;
    expect(error).toMatchObject({ code: 'DOCUMENT_DIRTY', message: expect.stringContaining('Canvas/Tip') });
    const expectedRevisions = JSON.parse(/expectedRevisions (\{.*?\})/.exec(error.next)?.[1] ?? '');
    if (saver === 'the person') await sim.person.save();
    await creator.ok('scene_edit.batch', { ...TITLE, expectedRevisions, ...(saver === 'the agent' && SAVE) });
    expect(file(MENU)).toMatch(/Ours.*Theirs/s);
  });

  it('is to read again when more has changed than it can list', async () => {
    const sim = await start();
    const expectedRevisions = { [MENU]: await revisionOf(creator, MENU) };
    await sim.person.removeNode('Canvas/Mascot');
    await sim.person.save();
    await sim.person.set('Canvas/Tip', 'Label.string', 'Theirs');
    const { error } = (await creator.call('scene_edit.batch', { ...TITLE, expectedRevisions })).body;
    expect(error.next).toMatch(/^Read it again/);
    expect(error.next).not.toContain(await revisionOf(creator, MENU));
  });
});

describe('after a write', () => {
  it('the person is back in prefab mode, with their selection', async () => {
    const sim = await start({ scene: LEVEL });
    await sim.person.open(ISLAND);
    await sim.person.select('Island/Sign', 'Island/Row/Left');
    const before = await place();
    for (const [document, op] of [
      [LEVEL, hide('Canvas/Player')],
      [LEVEL, LOOSE_COIN],
      [ISLAND, hide('Island/Row/Right')],
      [COIN, hide('Coin/Icon')],
    ] as const) {
      expect((await batch(creator, document, op)).body.status).toBe('applied');
      expect(await place()).toEqual(before);
    }
    await write(creator, 'asset_edit.move', LEVEL, {
      document: undefined,
      asset: LEVEL,
      to: 'db://assets/One.scene',
    });
    expect(await place()).toEqual(before);
    await sim.person.close();
    expect(await sim.person.showing()).toBe('db://assets/One.scene');
  });

  it('the person is back in their tab', async () => {
    const sim = await start({ multiTab: true });
    await sim.person.open(LEVEL);
    await sim.person.select('Canvas/Player');
    expect((await write(creator, 'scene_edit.batch', MENU, TITLE)).body.status).toBe('applied');
    expect(await place()).toEqual([LEVEL, ['Canvas/Player']]);
  });

  it.each(['scene/create-node', 'scene/set-property', 'scene/save-scene'])(
    'a selection that was made during %s stays',
    async (message) => {
      const sim = await start();
      await sim.person.select('Canvas/Tip');
      await sim.fault({ message, kind: 'pause' });
      const spec = { name: 'New', children: [{ name: 'Text', Label: { string: 'Hello' } }] };
      const call = batch(creator, MENU, { op: 'create', parent: 'Canvas', spec });
      await sim.held();
      await sim.person.select('Canvas/Mascot');
      await sim.release();
      expect((await call).body.status).toBe('applied');
      expect(await place()).toEqual([MENU, ['Canvas/Mascot']]);
    },
  );

  it.each([
    ['reject', 'partial'],
    ['save', 'applied'],
  ])("the manifest leaves out the person's own edit, with the policy %s", async (dirtyPolicy, status) => {
    const sim = await start();
    await sim.fault({ message: 'scene/set-property', kind: 'pause' });
    const call = write(creator, 'scene_edit.batch', MENU, { ...TITLE, dirtyPolicy });
    await sim.held();
    await sim.person.set('Canvas/Tip', 'Label.string', 'Meanwhile');
    await sim.person.removeNode('Canvas/Mascot');
    await sim.release();
    const { body } = await call;
    expect(body).toMatchObject({ status, manifest: { changes: [{ node: 'Canvas/Title', after: 'Ours' }] } });
    expect(body.warnings.join()).toMatch(/Canvas\/Tip/);
  });
});

describe('select', () => {
  it('shows nodes, in the document in front or in another', async () => {
    const sim = await start();
    await sim.person.set('Canvas/Tip', 'Label.string', 'Theirs');
    const { selected } = await creator.ok('scene_control.select', { nodes: ['Canvas/Title', 'Canvas/Tip'] });
    expect(selected).toMatchObject([{ path: 'Canvas/Title' }, { path: 'Canvas/Tip' }]);
    expect(await place()).toEqual([MENU, ['Canvas/Title', 'Canvas/Tip']]);

    const inside = { document: ISLAND, nodes: ['Island/Row/Left/Icon'] };
    const codeOf = async (args: object) =>
      (await creator.call('scene_control.select', { ...args })).body.error.code;
    expect(await codeOf({ ...inside, ...SAVE, nodes: ['Island/Nothing'] })).toBe('NODE_NOT_FOUND');
    expect(await codeOf(inside)).toBe('DOCUMENT_DIRTY');
    expect(await place()).toEqual([MENU, ['Canvas/Title', 'Canvas/Tip']]);
    await creator.ok('scene_control.select', { ...inside, ...SAVE });
    expect(await place()).toEqual([ISLAND, inside.nodes]);
    expect((await creator.ok('scene_control.select', { nodes: [] })).selected).toEqual([]);
    expect(await place()).toEqual([ISLAND, []]);
  });
});

describe('refresh', () => {
  it('reports the document that it reloads, in a dry run too', async () => {
    await start();
    pull(MENU, 'Coin Meadow', 'Pulled');
    const warnings = [expect.stringContaining('undo history')];
    expect(await creator.ok('asset_edit.refresh', { dryRun: true })).toMatchObject({
      status: 'planned',
      warnings,
    });
    expect(await creator.ok('scene_query.get', { document: MENU, node: 'Canvas/Title' })).toMatchObject({
      node: { components: { Label: { string: 'Coin Meadow' } } },
    });
    const done = await creator.ok('asset_edit.refresh');
    expect(done).toMatchObject({ status: 'applied', warnings, manifest: { changes: [{ asset: MENU }] } });
    expect(done.revisions).toEqual({ [MENU]: await revisionOf(creator, MENU) });
    expect((await creator.ok('asset_edit.refresh')).status).toBe('unchanged');
  });

  it('refuses before it writes', async () => {
    const sim = await start();
    await sim.person.set('Canvas/Tip', 'Label.string', 'Theirs');
    pull(MENU, 'Coin Meadow', 'Pulled');
    writeFiles(creator.root, { 'assets/notes.txt': 'New' });
    expect((await creator.call('asset_edit.refresh')).body.error.code).toBe('DISK_CHANGED');
    expect(existsSync(fileOf(creator.root, 'db://assets/notes.txt.meta'))).toBe(false);
  });
});
