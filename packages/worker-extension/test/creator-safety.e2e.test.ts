import { writeFileSync } from 'node:fs';
import { type Creator, type CreatorOptions, startCreator } from '@test/creator';
import { fileOf, revisionOf, textOf, write } from '@test/documents';
import { COIN, ISLAND, LEVEL, MENU } from '@test/editor-driver';
import { copyFixture } from '@test/projects';
import { menuSpec } from '@test/workloads';
import { afterEach, describe, expect, it } from 'vitest';
import { setString } from './specs';

let creator: Creator;

async function start(options: CreatorOptions = {}) {
  creator = await startCreator({ scene: MENU, env: { COCOS_MCP_EDITOR_TIMEOUT_MS: '8000' }, ...options });
  return creator.sim;
}

afterEach(async () => {
  const alive = await creator.sim.dialogs().catch(() => undefined);
  const overwritten = alive && (await creator.sim.heldFileWrites());
  await creator.close();
  if (alive) expect([alive, overwritten]).toEqual([[], []]);
});

const change = async (document: string, args: object, more = {}) =>
  (await write(creator, 'scene_edit.batch', document, { ...args, ...more })).body;
const title = (text: string, more = {}) => change(MENU, setString('Canvas/Title', text), more);
const hide = (node: string) => ({ ops: [{ op: 'set', node, props: { active: false } }] });
const file = (url: string) => textOf(creator.root, url);
const editor = async () => (await creator.ok('project_query.info')).editor;
const pull = (url: string, from: string, to: string) =>
  writeFileSync(fileOf(creator.root, url), file(url).replace(from, to));
const SAVE = { dirtyPolicy: 'save' };

describe('an editor that fails', () => {
  it('reports what was dropped, what landed and what was not saved', async () => {
    const sim = await start();
    await sim.fault({ message: 'scene/set-property', kind: 'drop', containing: 'Lost' });
    const ops = [...setString('Canvas/Title', 'Lost').ops, ...setString('Canvas/Tip', 'Landed').ops];
    const dropped = await change(MENU, { ops });
    expect(dropped).toMatchObject({ status: 'partial', verification: { status: 'mismatch' } });
    expect(dropped.manifest.notApplied).toMatchObject([{ node: 'Canvas/Title', after: 'Lost' }]);
    expect(file(MENU)).toContain('Landed');

    await sim.fault({ message: 'scene/create-node', kind: 'drop' });
    const orphan = await change(MENU, { ops: [{ op: 'create', parent: 'Canvas', spec: menuSpec() }] });
    expect(orphan.manifest).toMatchObject({
      changes: [],
      notApplied: [{ kind: 'created', node: 'Canvas/Menu' }],
    });

    await sim.fault({ message: 'scene/set-parent', kind: 'drop' });
    const move = { op: 'move', node: 'Canvas/HelpPanel/Text', parent: 'Canvas' };
    expect((await change(MENU, { ops: [move, { op: 'delete', node: 'Canvas/HelpPanel' }] })).status).toBe(
      'partial',
    );
    expect(file(MENU)).toContain('HelpPanel');

    await sim.fault({ message: 'scene/set-property', kind: 'reject' });
    expect(await title('Rejected')).toMatchObject({ status: 'partial', error: { code: 'WRITE_FAILED' } });

    await sim.fault({ message: 'scene/save-scene', kind: 'drop' });
    expect(await title('In memory')).toMatchObject({ status: 'partial', saved: false });
    expect((await editor()).unsaved).toEqual([MENU]);
    expect((await creator.ok('scene_control.save')).status).toBe('applied');
    expect(file(MENU)).toContain('In memory');
    expect((await creator.ok('scene_control.save')).status).toBe('unchanged');
  });

  it('calls a hang unknown, stays blocked until it settles, and never replays it', async () => {
    const sim = await start({ env: { COCOS_MCP_EDITOR_TIMEOUT_MS: '2500' } });
    await sim.fault({ message: 'scene/set-property', kind: 'hang' });
    expect(await title('Late')).toMatchObject({ status: 'unknown', error: { code: 'TIMEOUT' } });
    expect((await creator.ok('system_control.list_projects')).projects[0].state).toBe('blocked');
    expect((await creator.call('project_query.logs')).isError).toBe(false);

    await sim.release();
    await creator.ok('system_control.wait_for_project');
    const sent = (await sim.messages()).map(({ message }) => message);
    expect(sent.filter((message) => /set-property|recording|save-scene/.test(message))).toEqual([
      'scene/begin-recording',
      'scene/set-property',
      'scene/end-recording',
    ]);
    expect((await editor()).unsaved).toEqual([MENU]);
  });

  it('calls a crash unknown', async () => {
    const sim = await start();
    await sim.fault({ message: 'scene/set-property', kind: 'crash' });
    expect(await title('Never')).toMatchObject({ status: 'unknown', error: { code: 'WORKER_LOST' } });
  });
});

describe("a person's edits", () => {
  it('are refused, saved on request, and conflict with an older read', async () => {
    const sim = await start();
    const expectedRevisions = { [MENU]: await revisionOf(creator, MENU) };
    await sim.person.set('Canvas/Tip', 'Label.string', 'Theirs');
    expect((await title('Ours')).error.code).toBe('DOCUMENT_DIRTY');
    expect((await title('Ours', { ...SAVE, expectedRevisions })).error.code).toBe('REVISION_CONFLICT');
    expect((await title('Ours', { ...SAVE, dryRun: true })).status).toBe('planned');
    expect(file(MENU)).not.toContain('Theirs');
    expect((await title('Ours', SAVE)).status).toBe('applied');
    expect(file(MENU)).toMatch(/Ours.*Theirs/s);

    const earlier = { [MENU]: await revisionOf(creator, MENU) };
    await sim.person.set('Canvas/Tip', 'Label.string', 'Saved');
    await sim.person.save();
    await sim.person.set('Canvas/Tip', 'Label.string', 'Saved, then more');
    await sim.person.save();
    expect((await title('Stale', { expectedRevisions: earlier })).error.code).toBe('REVISION_CONFLICT');
    expect((await title('Fresh')).status).toBe('applied');

    await sim.person.set('Canvas/Tip', 'Label.string', 'Kept through the file');
    const viaFile = { ops: [{ op: 'create', parent: '/', spec: { prefab: COIN } }] };
    expect((await change(MENU, viaFile)).error.code).toBe('DOCUMENT_DIRTY');
    expect((await change(MENU, viaFile, SAVE)).status).toBe('applied');
    expect(file(MENU)).toContain('Kept through the file');

    await sim.person.animate(true);
    expect((await title('Keyframe')).error).toMatchObject({
      code: 'EDITOR_BUSY',
      message: expect.stringContaining('animation'),
    });
  });

  it('are not saved when they come during a call', async () => {
    const sim = await start();
    const before = file(MENU);
    await sim.fault({ message: 'scene/set-property', kind: 'pause' });
    const call = title('Ours');
    await sim.held();
    await sim.person.set('Canvas/Tip', 'Label.string', 'Meanwhile');
    await sim.release();
    expect(await call).toMatchObject({ status: 'partial', saved: false });
    expect(file(MENU)).toBe(before);
    await creator.ok('scene_control.save');

    await sim.fault({ message: 'scene/create-node', kind: 'pause' });
    const building = change(MENU, { ops: [{ op: 'create', parent: 'Canvas', spec: menuSpec() }] });
    await sim.held();
    await sim.person.open(LEVEL);
    await sim.release();
    expect((await building).status).toBe('partial');
    expect(await editor()).toEqual({ mode: 'general', active: LEVEL });
  });

  it('count when a prefab that their scene uses is changed, moved or deleted', async () => {
    const sim = await start({ scene: LEVEL });
    await sim.person.set('Canvas/HUD/Score', 'Label.string', 'Theirs');
    const revisions = (
      await creator.ok('asset_edit.move', {
        asset: COIN,
        to: 'db://assets/Gold.prefab',
        dryRun: true,
        ...SAVE,
      })
    ).revisions;
    const moved = await creator.call('asset_edit.move', {
      asset: COIN,
      to: 'db://assets/Gold.prefab',
      expectedRevisions: revisions,
    });
    expect(moved.body.error.code).toBe('DOCUMENT_DIRTY');
    expect((await change(COIN, hide('Coin/Icon'))).error.code).toBe('DOCUMENT_DIRTY');
    expect((await change(MENU, hide('Canvas/Tip'))).status).toBe('applied');

    await sim.person.open(ISLAND);
    expect((await change(ISLAND, hide('Island/Sign'))).error.code).toBe('DOCUMENT_DIRTY');
    expect((await change(ISLAND, hide('Island/Sign'), SAVE)).status).toBe('applied');
    expect(file(LEVEL)).toContain('Theirs');
    expect(await editor()).toEqual({ mode: 'prefab', active: ISLAND, background: [LEVEL] });
    expect(await creator.ok('scene_control.open', { document: MENU })).toMatchObject({ active: MENU });
  });

  it('count in a background tab', async () => {
    const sim = await start({ multiTab: true });
    await sim.person.open(LEVEL);
    expect((await title('Switched')).status).toBe('applied');
    await sim.person.open(MENU);
    await sim.person.set('Canvas/Tip', 'Label.string', 'Behind');
    await sim.person.open(LEVEL);
    expect(await editor()).toMatchObject({ active: LEVEL, background: [MENU], unsaved: [MENU] });
    expect((await creator.call('scene_query.tree', { document: MENU })).body.error.code).toBe(
      'DOCUMENT_DIRTY',
    );
    const unused = await creator.call('asset_edit.delete', {
      asset: 'db://assets/textures/gem.png',
      dryRun: true,
    });
    expect(unused.body.error.code).toBe('DOCUMENT_DIRTY');
    expect((await creator.call('scene_control.close', { document: MENU })).body.error.code).toBe(
      'DOCUMENT_DIRTY',
    );
    expect(await creator.ok('scene_control.close', { document: MENU, ...SAVE })).toMatchObject({
      active: LEVEL,
    });
    expect(file(MENU)).toContain('Behind');
    expect((await editor()).background).toBeUndefined();
  });
});

describe('a file that changes beneath the editor', () => {
  it('is never saved over, and open loads it', async () => {
    const sim = await start();
    pull(MENU, 'Coin Meadow', 'Pulled');
    expect((await title('Ours', SAVE)).error.code).toBe('DISK_CHANGED');
    expect((await editor()).diskChanged).toEqual([MENU]);
    await creator.ok('scene_control.open', { document: MENU });
    expect((await change(MENU, hide('Canvas/Tip'))).status).toBe('applied');
    expect(file(MENU)).toContain('Pulled');

    writeFileSync(fileOf(creator.root, MENU), file(MENU).replaceAll('\n', '\r\n'));
    expect((await change(MENU, hide('Canvas/Coin'))).status).toBe('applied');

    await sim.fault({ message: 'scene/set-property', kind: 'pause' });
    const call = change(MENU, hide('Canvas/Mascot'));
    await sim.held();
    pull(MENU, 'Pulled', 'Pulled again');
    await sim.release();
    expect(await call).toMatchObject({ status: 'partial', saved: false });
    for (const [action, args] of [
      ['save', {}],
      ['close', SAVE],
      ['open', { document: LEVEL, ...SAVE }],
    ] as const) {
      expect((await creator.call(`scene_control.${action}`, args)).body.error.code).toBe('DISK_CHANGED');
    }
    expect(file(MENU)).toContain('Pulled again');
  });

  it('is not lost when Creator opens its older import of it', async () => {
    const sim = await start();
    pull(LEVEL, '"_name": "Grass"', '"_name": "Lawn"');
    await sim.person.open(LEVEL);
    const { error } = await change(LEVEL, hide('Canvas/Player'));
    expect(error.code).toBe('DISK_CHANGED');
    await creator.ok('asset_edit.refresh');
    expect((await change(LEVEL, hide('Canvas/Lawn'))).status).toBe('applied');

    pull(MENU, 'Coin Meadow', 'Pulled');
    await creator.ok('scene_control.open', { document: MENU });
    expect((await change(MENU, hide('Canvas/Tip'))).status).toBe('applied');
    expect(file(MENU)).toContain('Pulled');
  });

  it('is noticed in a merge, in a parked scene, and by an extension that loaded later', async () => {
    const sim = await start();
    const clean = file(MENU);
    writeFileSync(fileOf(creator.root, MENU), `<<<<<<< HEAD\n${clean}`);
    expect((await title('Ours')).error.code).toBe('DISK_CHANGED');
    writeFileSync(fileOf(creator.root, MENU), clean.replace('Coin Meadow', 'Pulled'));
    await sim.reloadExtension({ unload: true });
    await creator.ok('system_control.wait_for_project');
    expect((await title('Ours')).error.code).toBe('DISK_CHANGED');
    await sim.person.open(COIN);
    expect((await title('Ours')).error.code).toBe('DISK_CHANGED');
    expect(file(MENU)).toContain('Pulled');
  });
});

it("sets a collider's material by the name that Creator decodes", async () => {
  await start();
  const material = 'db://internal/physics/default-physics-material.pmtl';
  const spec = { name: 'Wall', components: { BoxCollider: { material } } };
  expect(await change(MENU, { ops: [{ op: 'create', parent: '/', spec }] })).toMatchObject({
    status: 'applied',
  });
});

describe('an older scene, which Creator rewrites as it starts', () => {
  const olderProject = (change = (text: string) => text) => {
    const root = copyFixture();
    const elements = JSON.parse(textOf(root, MENU));
    elements[0]._name = '';
    elements[1]._id = 'f46876e4-e81b-4931-b493-6d367be385e7';
    elements.find(({ __type__ }) => __type__ === 'cc.AmbientInfo')._skyColorHDR.w = 1;
    writeFileSync(fileOf(root, MENU), change(JSON.stringify(elements, null, 2)));
    return root;
  };

  it('takes its first edit', async () => {
    const dropped = (text: string) => text.replace('"_string":', '"_useOriginalSize": true, "_string":');
    await start({ root: olderProject(dropped) });
    expect(file(MENU)).not.toContain('f46876e4');
    expect(await title('Ours')).toMatchObject({ status: 'applied' });
  });

  it('takes its first edit from an extension that was enabled later', async () => {
    const sim = await start({ root: olderProject() });
    await sim.reloadExtension({ unload: true });
    await creator.ok('system_control.wait_for_project');
    expect(await title('Ours')).toMatchObject({ status: 'applied' });
  });

  it('is not saved over a pull when the person comes back to it from a prefab', async () => {
    const sim = await start({ root: olderProject() });
    await sim.reloadExtension({ unload: true });
    await creator.ok('system_control.wait_for_project');
    pull(MENU, 'Coin Meadow', 'Pulled');
    await sim.request('asset-db', 'refresh-asset', 'db://assets');
    await sim.settled();
    await sim.person.open(COIN);
    await sim.person.close();
    expect((await change(MENU, hide('Canvas/Tip'))).error?.code).toBe('DISK_CHANGED');
    expect(file(MENU)).toContain('Pulled');
  });
});
