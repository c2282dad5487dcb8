import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Branches } from '@test/branches';
import { startCreator } from '@test/creator';
import { batch, fileOf, nodeOf, textOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { serve } from '@test/serve';
import { expect, it, onTestFinished } from 'vitest';

const LEVEL = 'db://assets/scenes/Level.scene';
const COIN = 'db://assets/prefabs/Coin.prefab';
const IMAGE = 'db://assets/textures/新 图.png';
const SIGN = 'Canvas/World/WestIsland/Sign';
const SETTINGS = 'settings/v2/packages/project.json';

/** Each side edits the same label, prefab value and setting, adds nodes and a layer, and adds one image. */
async function diverged() {
  const repo = new Branches();
  const side = (name: string, number: number) => async () => {
    await inProcess(repo.root).ok('asset_edit.copy', { asset: 'db://assets/textures/gem.png', to: IMAGE });
    await repo.edit(
      LEVEL,
      { op: 'set', node: SIGN, components: { Label: { string: name } } },
      {
        op: 'create',
        parent: 'Canvas/Grass',
        spec: { name, components: { Sprite: { spriteFrame: IMAGE } } },
      },
    );
    await repo.edit(COIN, { op: 'set', node: 'Coin', components: { Coin: { value: number } } });
    const settings = JSON.parse(readFileSync(join(repo.root, SETTINGS), 'utf8'));
    settings.layer.push({ name, value: 2 ** number });
    writeFileSync(join(repo.root, SETTINGS), JSON.stringify(settings, null, 2));
    writeFileSync(join(repo.root, 'notes.txt'), name);
  };
  await repo.diverge(side('Ours', 7), side('Theirs', 8));
  return repo;
}

it.each(['headless', 'creator'])('resolves a merge that left markers, call by call (%s)', async (mode) => {
  const repo = await diverged();
  const { root } = repo;
  const agent = mode === 'creator' ? await startCreator({ root, scene: LEVEL }) : await serve(root);
  onTestFinished(() => agent.close());
  await nodeOf(agent, LEVEL, SIGN);
  expect(repo.git('merge', 'theirs').status).toBe(1);
  const unmerged = () => repo.git('diff', '--name-only', '--diff-filter=U').stdout;
  expect((await agent.call('scene_query.tree', { document: COIN })).body.error.next).toContain('"merge"');

  const listed = await agent.ok('project_edit.merge');
  expect(textOf(root, LEVEL)).toContain('<<<<<<<');
  expect(listed.others).toEqual([expect.stringContaining('notes.txt')]);
  expect(listed.conflicts).toMatchObject([
    { kind: 'uuid', asset: `${IMAGE}.meta`, message: `Ours: used by ${LEVEL}. Theirs: used by ${LEVEL}.` },
    { asset: COIN, node: 'Coin', component: 'Coin', property: 'value', ours: 7, theirs: 8 },
    { asset: LEVEL, ours: 'Ours', theirs: 'Theirs' },
  ]);
  const [uuid, value, text] = listed.conflicts;
  const resolve = async (choices: object) =>
    agent.call('project_edit.merge', {
      resolve: choices,
      expectedRevisions: (await agent.ok('project_edit.merge')).revisions,
    });
  expect((await resolve({ c1: 'ours' })).body.error.code).toBe('INVALID_ARGUMENT');
  expect((await agent.call('project_edit.merge', { resolve: {} })).body.error.code).toBe('REVISION_REQUIRED');

  const first = await resolve({ [value.id]: 'theirs', [uuid.id]: 'ours' });
  expect(first.body, first.text).toMatchObject({
    status: 'applied',
    verification: { status: 'verified' },
    total: 1,
  });
  expect(unmerged()).toBe('game/assets/scenes/Level.scene\ngame/notes.txt\n');
  expect((await agent.ok('project_edit.merge')).conflicts).toMatchObject([
    { id: text.id, node: SIGN, component: 'Label', property: 'string' },
  ]);

  // The scene is whole by now, so work on it goes on, and survives the next choice.
  const repair = JSON.parse(/project_edit (\{.*\})/.exec(first.body.warnings.join('\n'))[1]);
  const { revisions } = await agent.ok('project_edit.repair', { ...repair, dryRun: true });
  await agent.ok('project_edit.repair', { ...repair, expectedRevisions: revisions });
  expect((await batch(agent, LEVEL, { op: 'create', spec: { name: 'Later' } })).body.status).toBe('applied');
  const second = await resolve({ [text.id]: 'theirs' });
  expect(second.body, second.text).toMatchObject({ status: 'applied', total: 0 });
  expect(second.body.manifest.changes).toContainEqual(
    expect.objectContaining({ node: SIGN, after: 'Theirs' }),
  );

  expect(unmerged()).toBe('game/notes.txt\n');
  for (const node of ['Canvas/Grass/Ours', 'Canvas/Grass/Theirs', 'Later']) await nodeOf(agent, LEVEL, node);
  expect((await nodeOf(agent, LEVEL, SIGN)).components.Label.string).toBe('Theirs');
  expect((await nodeOf(agent, COIN, 'Coin')).components.Coin.value).toBe(8);
  expect(JSON.parse(readFileSync(join(root, SETTINGS), 'utf8')).layer).toHaveLength(3);
  expect((await agent.ok('project_query.check')).problems).toEqual([]);
  if (!('sim' in agent)) return;
  expect(await agent.sim.dialogs()).toEqual([]);
  expect(await agent.sim.heldFileWrites()).toEqual([]);
});

it("writes nothing over a person's unsaved edits in Creator", async () => {
  const repo = await diverged();
  const creator = await startCreator({ root: repo.root, scene: LEVEL });
  onTestFinished(() => creator.close());
  await nodeOf(creator, LEVEL, SIGN);
  await creator.sim.person.set('Canvas/Player', 'active', false);
  repo.git('merge', 'theirs');
  const before = readFileSync(fileOf(repo.root, LEVEL), 'utf8');
  const { revisions, conflicts } = await creator.ok('project_edit.merge');
  expect(conflicts).toHaveLength(3);
  const { body } = await creator.call('project_edit.merge', {
    resolve: { '*': 'ours' },
    expectedRevisions: revisions,
  });
  expect(body.error.code).toBe('DOCUMENT_DIRTY');
  expect(textOf(repo.root, LEVEL)).toBe(before);
  expect(await creator.sim.dialogs()).toEqual([]);
});
