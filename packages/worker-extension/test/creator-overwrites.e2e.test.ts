// Creator does not always leave our change as the last version of a file that another program has saved.
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Creator, startCreator } from '@test/creator';
import { fileOf, textOf } from '@test/documents';
import { MENU } from '@test/editor-driver';
import { afterEach, beforeEach, expect, it } from 'vitest';

const GEM = 'db://assets/textures/gem.png';

let creator: Creator;
beforeEach(async () => {
  creator = await startCreator({ scene: MENU });
});
afterEach(() => creator.close());

/** Saves these versions in turn while Creator is held at its write, and answers with the reply. */
async function savedDuring(fault, url, versions, action, args) {
  const { revisions } = await creator.ok(action, { ...args, dryRun: true });
  await creator.sim.fault(fault);
  const call = creator.call(action, { ...args, expectedRevisions: revisions });
  await creator.sim.held();
  await creator.sim.settled();
  for (const text of versions(textOf(creator.root, url))) {
    await (typeof text === 'string' ? writeFileSync(fileOf(creator.root, url), text) : text());
    await sleep(50);
  }
  await creator.sim.release();
  const { body } = await call;
  await creator.sim.settled();
  return body;
}

it('puts back a save that Creator has written into, leaving the end of the longer text', async () => {
  const theirs = textOf(creator.root, MENU).replace('"Title"', `"${'Theirs'.repeat(1000)}"`);
  const reply = await savedDuring(
    { message: 'scene/save-scene', kind: 'pause' },
    MENU,
    (ours) => [theirs, ours + theirs.slice(ours.length)],
    'scene_edit.batch',
    { document: MENU, ops: [{ op: 'create', parent: '/', spec: { name: 'Ours' } }] },
  );
  expect(reply).toMatchObject({ status: 'partial', saved: false });
  expect(textOf(creator.root, MENU)).toBe(theirs);
});

it('puts back a save that came between the import and its late rewrite', async () => {
  const theirs = textOf(creator.root, MENU).replace('"Title"', '"Late"');
  let rewrite: Promise<void>;
  const saveThenRewrite = async (ours) => {
    await sleep(200);
    writeFileSync(fileOf(creator.root, MENU), theirs);
    await sleep(400);
    writeFileSync(fileOf(creator.root, MENU), ours);
  };
  // Creator saves a scene without its name, and the import fills that in.
  const beforeRewrite = (ours) => {
    rewrite = saveThenRewrite(ours);
    return [ours.replace('"_name": "Menu"', '"_name": ""')];
  };
  await savedDuring({ message: 'scene/save-scene', kind: 'pause' }, MENU, beforeRewrite, 'scene_edit.batch', {
    document: MENU,
    ops: [{ op: 'create', parent: '/', spec: { name: 'Ours' } }],
  });
  await rewrite;
  expect(textOf(creator.root, MENU)).toBe(theirs);
});

it.each([
  ['puts back a save over which the importer has written the meta that it remembered', true],
  ['leaves a save undone that its own program has undone', false],
])('%s', async (_, byCreator) => {
  const old = textOf(creator.root, `${GEM}.meta`);
  // An import of a half-saved meta has the same end as this.
  const importOld = () => creator.sim.request('asset-db', 'save-asset-meta', JSON.parse(old).uuid, old);
  await savedDuring(
    { message: 'asset-db/save-asset-meta', kind: 'pause' },
    `${GEM}.meta`,
    () => [old.replace('"userData": {', '$& "Undone": 1,'), byCreator ? importOld : old],
    'asset_edit.configure',
    { asset: GEM, values: { pivotX: 0.25 } },
  );
  expect(textOf(creator.root, `${GEM}.meta`).includes('Undone')).toBe(byCreator);
});
