import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { differing, filesOf, restore } from './files';
import { Rig } from './rig';
import { dice, PATIENCE, SOAK, tell } from './size';
import { outcomeOf, type Rehearsal, rehearse, renamesOf, withRevisions } from './writes';

const rename = (input: object) => ({ action: 'project_edit.rename', input });
const REFACTORS = {
  'a data class and its file': rename({ class: 'PlayerStats', to: 'Vitals' }),
  'an inherited property': rename({ class: 'Player', member: 'speed', to: 'pace' }),
  ...(SOAK && {
    'a component and its file': rename({ class: 'Coin', to: 'Token' }),
    'a property with overrides': rename({ class: 'Coin', member: 'value', to: 'worth' }),
    'a handler': rename({ class: 'Menu', member: 'toggleHelp', to: 'switchHelp' }),
    'a script with imports': {
      action: 'asset_edit.move',
      input: { asset: 'db://assets/scripts/Player.ts', to: 'db://assets/scripts/hero/Hero.ts' },
    },
  }),
};

let rig: Rig;
let writes: Rehearsal[];

beforeAll(async () => {
  rig = await Rig.start();
  writes = await rehearse(rig, REFACTORS);
}, PATIENCE);
afterAll(() => rig.close());

const STOPS = {
  async kill(write: Rehearsal, killAt: number) {
    rig.set({ killAt });
    expect((await rig.agent.call(write.action, write.input)).body.status).toBe('unknown');
    await rig.workerEnded();
    rig.set({});
    await rig.startWorker();
    await rig.agent.ok('project_query.info');
  },
  async lock(write: Rehearsal, at: number) {
    rig.set({ lock: { at, code: 'EBUSY' } });
    const { body, text } = await rig.agent.call(write.action, write.input);
    rig.set({});
    const left = differing(filesOf(rig.root), write.after).filter((name) => name in write.before);
    expect(body.status, text).toBe('partial');
    // It names all that it has not changed.
    for (const name of left)
      expect(JSON.stringify(body.manifest.notApplied)).toContain(name.replace(/\.meta$/, ''));
  },
};

it('finishes a rename or move that was stopped between two files, when it is called again', {
  timeout: PATIENCE,
}, async () => {
  const { pick } = dice();
  const stops = writes.flatMap((write) =>
    SOAK
      ? renamesOf(write).map((at) => [write, at, pick(Object.keys(STOPS))])
      : [[write, pick(renamesOf(write).slice(1)), 'lock']],
  );
  const tally = {
    stops: stops.length,
    kills: stops.filter(([, , how]) => how === 'kill').length,
    halfDone: 0,
  };
  for (const [write, at, how] of stops) {
    const label = `${write.name}, ${how} at step ${at}`;
    await STOPS[how](write, at);
    const now = filesOf(rig.root);
    const texts = new Set([write.before, write.after].flatMap(Object.values));
    // A script gets its new text before it moves.
    expect(
      Object.keys(now).filter(
        (name) => !texts.has(now[name]) && !(name.endsWith('.meta') && !(name in write.before)),
      ),
      label,
    ).toEqual([]);
    const isDone = differing(now, write.after).every(
      (name) => name.endsWith('.meta') && !(name in write.before),
    );
    if (!isDone) {
      if (differing(now, write.before).length > 0) tally.halfDone++;
      const { body, text } = await rig.agent.call(
        write.action,
        await withRevisions(rig.agent, REFACTORS[write.name]),
      );
      expect(body.status, `${label}: ${text}`).toBe('applied');
    }
    expect(outcomeOf(rig.root, write), label).toBe('new');
    restore(rig.root, write.before);
  }
  expect(tally.halfDone).toBeGreaterThan(0);
  tell('renames', tally);
});

it('does not take a left-over field for a stopped rename when the new name has a value too', async () => {
  restore(rig.root, writes[1].after);
  const scene = writes[1].after['assets/scenes/Level.scene'];
  writeFileSync(
    join(rig.root, 'assets/scenes/Level.scene'),
    scene.replace('"pace":', '"speed": 1, $&'),
    'latin1',
  );
  const { body } = await rig.agent.call(writes[1].action, { ...writes[1].input, dryRun: true });
  expect(body.error.code).toBe('UNKNOWN_PROPERTY');
});

it('refuses a rename that is done', async () => {
  for (const write of writes.slice(0, 2)) {
    restore(rig.root, write.after);
    const { body } = await rig.agent.call(write.action, { ...write.input, dryRun: true });
    expect(body.error.code).toMatch(/^UNKNOWN_(CLASS|PROPERTY)$/);
  }
});
