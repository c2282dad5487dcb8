import { readFileSync, writeFileSync } from 'node:fs';
import { type Creator, startCreator } from '@test/creator';
import { batch, fileOf, nodeOf, textOf } from '@test/documents';
import { ISLAND, LEVEL, MENU } from '@test/editor-driver';
import { menuSpec } from '@test/workloads';
import { afterEach, expect, it } from 'vitest';
import { change } from './assets/hosts';
import { script } from './specs';

let creator: Creator;

async function start(switches: string, scene = MENU) {
  creator = await startCreator({ scene, env: { COCOS_MCP_SIMULATOR_SWITCHES: switches } });
  return creator.sim;
}
afterEach(async () => {
  const trouble = [await creator.sim.dialogs(), await creator.sim.heldFileWrites()];
  await creator.close();
  expect(trouble).toEqual([[], []]);
});

const hide = (node: string) => ({ op: 'set', node, props: { active: false } });
const bytesOf = (url: string) => readFileSync(fileOf(creator.root, url));

it('stores content byte for byte', async () => {
  await start('');
  const png = bytesOf('db://assets/textures/coin.png');
  const template = `// COMMENTS_GENERATE_IGNORE\r\n${script('Maker')}\nexport const slot = '<%Name%>';\n`;
  for (const [name, bytes] of [
    ['copy.png', png],
    ['Maker.ts', Buffer.from(template)],
    ['notes.txt', Buffer.from('\ufeff一\r\n二\r\n')],
  ] as const) {
    const asset = `db://assets/new/${name}`;
    await change(creator, 'asset_edit.import', { asset, base64: bytes.toString('base64') });
    expect(bytesOf(asset).equals(bytes), name).toBe(true);
  }
  const windows = textOf(creator.root, LEVEL).replaceAll('\n', '\r\n');
  writeFileSync(fileOf(creator.root, LEVEL), windows);
  await batch(creator, LEVEL, hide('Canvas/Player'));
  expect(textOf(creator.root, LEVEL)).not.toMatch(/[^\r]\n/);
  const sent = (await creator.sim.messages()).flatMap(({ args }) => args);
  expect(sent.filter((value) => value instanceof Uint8Array)).toEqual([]);
});

it('keeps a write in one undo step, where a recording would end by itself', async () => {
  const sim = await start('recordingEndsItself');
  await sim.fault({ message: 'scene/set-property', kind: 'hang' });
  const call = batch(creator, MENU, hide('Canvas/Tip'));
  await sim.held();
  await sim.settled();
  await sim.release();
  expect((await call).body.status).toBe('applied');
  expect(await sim.person.undoSteps()).toBe(1);
});

it("does not take the mark of its own messages for the person's", async () => {
  const sim = await start('structureMarksDirty', LEVEL);
  for (const op of [
    { op: 'create', parent: 'Canvas', spec: menuSpec() },
    { op: 'add_component', node: 'Canvas/Player', component: 'EditBox' },
    { op: 'add_component', node: 'Canvas/HUD/Score', component: 'Button' },
    {
      op: 'add_component',
      node: 'Canvas/Grass',
      component: 'Button',
      props: { transition: 'COLOR', normalColor: 'red' },
    },
    { op: 'duplicate', node: 'Canvas/World/EastIsland' },
    { op: 'delete', node: 'Canvas/World/WestIsland' },
  ]) {
    const { body, text } = await batch(creator, LEVEL, op);
    expect(body.status, text).toBe('applied');
  }
  await sim.fault({ message: 'scene/remove-node', kind: 'drop' });
  const ops = [
    { op: 'create', parent: 'Canvas', name: 'Kept' },
    { op: 'delete', node: 'Canvas/Grass' },
  ];
  const { body } = await batch(creator, LEVEL, ...ops);
  expect([body.status, body.saved, body.warnings]).toEqual(['partial', undefined, undefined]);
});

it('finds the prefab in front, whatever is named as current', async () => {
  const sim = await start('prefabModeNamesScene', LEVEL);
  await sim.person.open(ISLAND);
  expect((await creator.ok('project_query.info')).editor).toEqual({
    mode: 'prefab',
    active: ISLAND,
    background: [LEVEL],
  });
  expect((await batch(creator, ISLAND, hide('Island/Sign'))).body.status).toBe('applied');
  expect((await batch(creator, LEVEL, hide('Canvas/Player'))).body.status).toBe('applied');
});

it("guards the person's edits in a prefab that is never marked", async () => {
  const sim = await start('prefabModeStaysClean');
  await sim.person.open(ISLAND);
  // No person edits in the moment in which the extension takes note of the opened prefab.
  await creator.ok('project_query.info');
  await sim.person.set('Island/Sign', 'name', 'Theirs');
  expect((await batch(creator, ISLAND, hide('Island/Ground'))).body.error?.code).toBe('DOCUMENT_DIRTY');
  await sim.person.save();

  await sim.fault({ message: 'scene/set-property', kind: 'pause' });
  const call = batch(creator, ISLAND, hide('Island/Ground'));
  await sim.held();
  await sim.person.set('Island/Theirs', 'name', 'Meanwhile');
  await sim.release();
  expect((await call).body).toMatchObject({ status: 'partial', saved: false });
  expect(textOf(creator.root, ISLAND)).not.toContain('Meanwhile');
});

it('tells the open scene of a new design resolution', async () => {
  const sim = await start('resolutionNeedsMessage');
  await change(creator, 'project_edit.set_settings', {
    settings: { designResolution: { width: 800, height: 600 } },
  });
  await sim.settled();
  expect((await nodeOf(creator, MENU, 'Canvas')).components.UITransform.contentSize).toEqual([800, 600]);
});
