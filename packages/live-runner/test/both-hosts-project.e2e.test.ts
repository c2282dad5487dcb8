import type { Agent } from '@test/agent';
import { textOf } from '@test/documents';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { BothHosts } from './both-hosts';
import { COIN, ISLAND, LEVEL, MENU } from './editor-driver';

let both: BothHosts;

beforeAll(async () => {
  both = await BothHosts.start({ scene: LEVEL });
});
afterAll(() => both.close());

/** A dry run first, for the revisions. */
const planned = (action: string, args: Record<string, unknown>) => async (agent: Agent) => {
  const { revisions } = await agent.ok(action, { ...args, dryRun: true });
  return agent.call(action, { ...args, expectedRevisions: revisions });
};
const open = (document: string) => both.creator.ok('scene_control.open', { document });
const editor = async () => (await both.creator.ok('project_query.info')).editor;

describe('assets that the editor holds', () => {
  it('moves the active scene and a prefab that it uses, and shows the scene again', async () => {
    const [scene, prefab] = ['db://assets/levels/One.scene', 'db://assets/Money.prefab'];
    await both.write([], planned('asset_edit.move', { asset: LEVEL, to: scene }));
    await both.write([], planned('asset_edit.move', { asset: COIN, to: prefab }));
    expect(await editor()).toEqual({ mode: 'general', active: scene });
    await both.write([], planned('asset_edit.move', { asset: prefab, to: COIN }));
    await both.write([LEVEL, COIN], planned('asset_edit.move', { asset: scene, to: LEVEL }));
    expect(await editor()).toEqual({ mode: 'general', active: LEVEL });
  });

  it('moves a folder that holds the prefab being edited, and deletes an open copy', async () => {
    await open(ISLAND);
    await both.write(
      [],
      planned('asset_edit.move', { asset: 'db://assets/prefabs', to: 'db://assets/parts' }),
    );
    expect(await editor()).toMatchObject({ mode: 'prefab', active: 'db://assets/parts/Island.prefab' });
    await both.write(
      [ISLAND],
      planned('asset_edit.move', { asset: 'db://assets/parts', to: 'db://assets/prefabs' }),
    );

    const copy = 'db://assets/Copy.scene';
    await both.write([], planned('asset_edit.copy', { asset: MENU, to: copy }));
    await open(copy);
    await both.write([], planned('asset_edit.delete', { asset: copy }));
    expect((await editor()).active).toBe('(untitled scene)');
    await open(LEVEL);
  });

  it("copies a person's unsaved edits only with their consent", async () => {
    const { creator } = both;
    const args = { asset: LEVEL, to: 'db://assets/Draft.scene' };
    await creator.sim.person.set('Canvas/Grass', 'name', 'Unsaved');
    expect((await creator.call('asset_edit.copy', args)).body.error.code).toBe('DOCUMENT_DIRTY');
    expect((await creator.ok('asset_edit.copy', { ...args, dirtyPolicy: 'save' })).status).toBe('applied');
    expect(textOf(creator.root, args.to)).toContain('Unsaved');
    await creator.sim.person.set('Canvas/Unsaved', 'name', 'Grass');
    await creator.sim.person.save();
    expect((await planned('asset_edit.delete', { asset: args.to })(creator)).body.status).toBe('applied');
  });

  it('stores a setting that Creator says it has set, and has not', async () => {
    await both.creator.sim.configure({ ignoreSetConfig: true });
    await both.write([], planned('project_edit.set_settings', { settings: { layers: { WATER: 3 } } }));
  });
});
