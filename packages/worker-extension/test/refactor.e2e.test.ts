import { startCreator } from '@test/creator';
import { batch, nodeOf, textOf } from '@test/documents';
import { describe, expect, it, onTestFinished } from 'vitest';
import { change, HOSTS, url } from './assets/hosts';

const [MENU, LEVEL] = [url('scenes/Menu.scene'), url('scenes/Level.scene')];

describe.each(HOSTS)('%s', (_name, start) => {
  it('renames and moves, and leaves a sound game with its values', { timeout: 240_000 }, async () => {
    const game = await start();
    onTestFinished(() => game.close());
    const { tips, helpPanel } = (await nodeOf(game, MENU, 'Canvas')).components.Menu;
    for (const [action, args] of [
      ['project_edit.rename', { class: 'Menu', member: 'tips', to: 'hints' }],
      ['project_edit.rename', { class: 'Menu', member: 'toggleHelp', to: 'help' }],
      ['project_edit.rename', { class: 'Menu', to: 'MENU' }],
      ['project_edit.rename', { class: 'PlayerStats', to: 'Stats' }],
      ['asset_edit.move', { asset: LEVEL, to: url('scenes/Stage.scene') }],
      ['asset_edit.move', { asset: url('scripts/Player.ts'), to: url('hero/Player.ts') }],
    ])
      expect(await change(game, action, args)).toMatchObject({ status: 'applied' });
    // An edit saves what Creator holds.
    await batch(game, MENU, { op: 'create', parent: 'Canvas', spec: { name: 'New' } });
    expect((await nodeOf(game, MENU, 'Canvas')).components.MENU).toMatchObject({ hints: tips, helpPanel });
    expect(textOf(game.root, MENU)).toContain(tips[0]);
    expect((await game.ok('project_query.check')).problems).toEqual([]);
    expect((await game.ok('project_query.diagnostics')).status).toBe('clean');
  });
});

it("renames a prefab's field under a person's unsaved edits, and puts them back in their scene", {
  timeout: 240_000,
}, async () => {
  const game = await startCreator({ scene: LEVEL });
  onTestFinished(() => game.close());
  const count = (name) => textOf(game.root, LEVEL).split(`"${name}"`).length;
  const overrides = count('kind');
  await game.sim.person.set('Canvas/Player', 'active', false);
  const args = { class: 'Coin', member: 'kind', to: 'sort' };
  await expect(change(game, 'project_edit.rename', args)).rejects.toThrow('DOCUMENT_DIRTY');
  expect((await change(game, 'project_edit.rename', { ...args, dirtyPolicy: 'save' })).status).toBe(
    'applied',
  );
  // Only the prefab has this one, and the scene's instances follow.
  expect(
    (await change(game, 'project_edit.rename', { class: 'Spin', member: 'clockwise', to: 'turnsRight' }))
      .status,
  ).toBe('applied');
  await game.sim.person.set('Canvas/World', 'active', false);
  await game.ok('scene_control.save');
  expect([count('kind'), count('sort')]).toEqual([1, overrides]);
  expect((await nodeOf(game, LEVEL, 'Canvas/Player')).active).toBe(false);
});
