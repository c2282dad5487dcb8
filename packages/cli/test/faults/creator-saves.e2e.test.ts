import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { startCreator } from '@test/creator';
import { fileOf, textOf } from '@test/documents';
import { MENU } from '@test/editor-driver';
import { expect, it, onTestFinished } from 'vitest';
import savers from './savers.cjs';
import { dice, PATIENCE, sized, tell } from './size';

const GEM = 'db://assets/textures/gem.png';
const WAYS = ['in place', 'by a rename', 'by unlink and create'];
const markJson = (text: string, keys: string[], mark: string) => {
  const json = JSON.parse(text);
  keys.reduce((object, key) => object[key], json).theirs = mark;
  return JSON.stringify(json, null, 2);
};

/** The files that Creator itself writes. */
const WRITES = [
  {
    file: MENU,
    action: 'scene_edit.batch',
    input: (n) => ({
      document: MENU,
      ops: [{ op: 'set', node: 'Canvas/Title', components: { Label: { string: `${n}` } } }],
    }),
    theirs: (text, mark) => text.replace(/"_name": "(Tip|Theirs[\d.]+)"/, `"_name": "${mark}"`),
  },
  {
    file: `${GEM}.meta`,
    action: 'asset_edit.configure',
    input: (n) => ({ asset: GEM, values: { pivotX: n / 1000 } }),
    theirs: (text, mark) => markJson(text, ['userData'], mark),
  },
  {
    file: 'db://settings/v2/packages/project.json',
    action: 'project_edit.set_settings',
    input: (n) => ({ settings: { designResolution: { width: 900 + n } } }),
    theirs: (text, mark) => markJson(text, [], mark),
  },
];

it('loses under 1 in 200 saves that come at a random moment of a write by Creator', {
  timeout: PATIENCE,
}, async () => {
  const creator = await startCreator({ scene: MENU });
  onTestFinished(() => creator.close());
  const { root } = creator;
  const { below } = dice(3);
  const [rounds, lost] = [sized(3, 200), []];
  for (const { file, action, input, theirs } of WRITES) {
    const planned = async (n) => ({
      ...input(n),
      expectedRevisions: (await creator.ok(action, { ...input(n), dryRun: true })).revisions,
    });
    let duration = Number.POSITIVE_INFINITY;
    for (const n of [0, 1]) {
      const [given, start] = [await planned(n), performance.now()];
      await creator.ok(action, given);
      duration = Math.min(duration, performance.now() - start);
    }
    for (let round = 2; round < rounds + 2; round++) {
      const [given, before, mark] = [await planned(round), textOf(root, file), `Theirs${round}.`];
      const call = creator.call(action, given);
      await sleep((duration * below(10_000)) / 10_000);
      savers[WAYS[round % WAYS.length]](fileOf(root, file), theirs(before, mark));
      await call;
      await creator.sim.settled();
      if (!textOf(root, file).includes(mark)) lost.push(`${file} ${round}`);
      await creator.call('scene_control.open', { document: MENU });
      if (!(await creator.call(action, { ...input(0), dryRun: true })).isError) continue;
      // With edits on both sides the person has to choose, and keeps Creator's.
      writeFileSync(fileOf(root, file), before);
      const { revisions } = await creator.ok('scene_control.save', { dryRun: true });
      await creator.ok('scene_control.save', { expectedRevisions: revisions });
    }
  }
  tell('saves during writes by Creator', { saves: rounds * WRITES.length, lost });
  expect(lost.length).toBeLessThan(Math.max(2, (rounds * WRITES.length) / 200));
});
