import { writeFileSync } from 'node:fs';
import type { Agent } from '@test/agent';
import { fileOf, textOf } from '@test/documents';
import { COIN, ISLAND, LEVEL, MENU } from '@test/editor-driver';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { BothHosts } from './both-hosts';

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

  it('stores a layer', async () => {
    await both.write([], planned('project_edit.set_settings', { settings: { layers: { WATER: 3 } } }));
  });
});

describe.each([
  ['the active scene', LEVEL],
  ['the scene behind a prefab', ISLAND],
  ['a scene that is not loaded', MENU],
])('prefab and project work on %s', (_, front) => {
  const ROW = 'db://assets/prefabs/CoinRow.prefab';
  const HERO = 'db://assets/prefabs/Hero.prefab';
  const documents = [LEVEL, ISLAND, ROW, COIN, MENU];
  const inLevel = (action: string, args: Record<string, unknown>) =>
    planned(action, { document: LEVEL, ...args });

  beforeAll(async () => {
    await both.close();
    both = await BothHosts.start({ scene: LEVEL });
  });
  beforeEach(() => open(front));

  it('reverts, applies, unlinks and creates', async () => {
    const east = 'Canvas/World/EastIsland';
    for (const [action, args] of [
      ['prefab_edit.revert', { node: `${east}/Sign` }],
      ['prefab_edit.apply', { node: east }],
      ['prefab_edit.unlink', { node: 'Canvas/World/WestIsland' }],
      ['prefab_edit.create', { node: 'Canvas/Player', prefab: HERO }],
    ] as const) {
      await open(front);
      await both.write(documents, inLevel(action, args));
    }
    await both.expectSame([HERO]);
  });

  it('edits in bulk, and repairs', async () => {
    const ops = [{ op: 'set', components: { Label: { fontSize: 21 } } }];
    await both.write(documents, planned('scene_edit.bulk', { find: { component: 'Label' }, ops }));
    await open(front);
    const images = { from: 'db://assets/textures/coin.png', to: 'db://assets/textures/gem.png' };
    await both.write(documents, planned('project_edit.repair', { fix: 'asset', ...images }));

    await open(front);
    for (const { root } of [both.creator, both.headless]) {
      const url = 'db://assets/scripts/Level.ts';
      writeFileSync(fileOf(root, url), textOf(root, url).replaceAll('luckyCoins', 'rareCoins'));
    }
    // Creator would drop the values of the old name if it saved the scene now.
    const hide = { ops: [{ op: 'set', node: 'Canvas/Grass', props: { active: false } }] };
    expect(await both.write(documents, inLevel('scene_edit.batch', hide))).toBe('file');
    const rename = { fix: 'property', class: 'Level', from: 'luckyCoins', to: 'rareCoins' };
    await both.write(documents, planned('project_edit.repair', rename));
    const { live, file } = await both.call((agent) => agent.call('project_query.check'));
    expect(live.body).toEqual(file.body);
    expect((await editor()).unsaved).toBeUndefined();
  });
});
