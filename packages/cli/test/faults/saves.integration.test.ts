import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';
import { serve } from '@test/serve';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { differing, filesOf, restore, unpaired } from './files';
import { Rig } from './rig';
import savers from './savers.cjs';
import { dice, PATIENCE, SOAK, sized, tell } from './size';
import { MENU, type Rehearsal, rehearse, renamesOf, WRITES, withRevisions } from './writes';

/** Makes a save unlike any other file. White space, so that JSON stays valid. */
const MARK = '\t \t\t  \t\t\t   \n';
const WAYS = Object.keys(savers);

let rig: Rig;
let writes: Rehearsal[];

beforeAll(async () => {
  rig = await Rig.start();
  writes = await rehearse(rig);
}, PATIENCE);
afterAll(() => rig.close());

/** With a change that counts: a write may build on a save that only reformats, if that comes before its plan. */
function edited(name: string, content: string): string {
  if (/\.(scene|prefab)$/.test(name)) return content.replace('"_active": true', '"_active": false');
  if (!/\.(meta|json)$/.test(name)) return content;
  const stored = JSON.parse(content);
  if (name.startsWith('settings/'))
    return JSON.stringify({ ...stored, layer: [{ name: 'THEIRS', value: 8 }] });
  return JSON.stringify({ ...stored, userData: { ...stored.userData, savedBy: 'another' } });
}

/** Each file that the write changes or makes, and a new one in each folder that it does. */
function savesAgainst({ before, after }: Rehearsal): { name: string; content: string }[] {
  return differing(before, after).map((name) => {
    const content = name in before ? before[name] : after[name];
    return content === null
      ? { name: `${name}/notes.txt`, content: MARK }
      : { name, content: (name in before ? edited(name, content) : '{}') + MARK };
  });
}

/** A save into a file that was opened earlier comes back a moment after the reply. */
function survives(root: string, content: string): Promise<boolean> {
  const check = () => expect(Object.values(filesOf(root))).toContain(content);
  return vi.waitFor(check, { timeout: 3000, interval: 20 }).then(
    () => true,
    () => false,
  );
}

/** So long as the call lasts, with no timer's rounding. */
async function pause(milliseconds: number): Promise<void> {
  for (const end = performance.now() + milliseconds; performance.now() < end; ) await nextTurn();
}

describe("another program's save", { timeout: PATIENCE }, () => {
  it('survives, before whichever step of whichever write it comes', async () => {
    const { pick } = dice();
    const cases = writes.flatMap((write) => {
      const all = write.steps.flatMap((_step, at) =>
        savesAgainst(write).map((save) => ({ write, at, ...save })),
      );
      // Between the last comparison and the rename, only a save into the old file can be found again.
      const waysAt = ({ at, name }) =>
        write.steps[at - 1] === 'linkSync' && write.before[name] && write.after[name]
          ? ['in place', 'into a file opened earlier']
          : WAYS;
      const lastMoments = all.filter(({ at }) => at === renamesOf(write).at(-1));
      const chosen = SOAK ? all : [pick(lastMoments), pick(lastMoments), pick(all), pick(all)];
      return chosen.flatMap((one) =>
        (SOAK ? waysAt(one) : [pick(waysAt(one))]).map((how) => ({ ...one, how })),
      );
    });
    const tally = {};
    const lost = [];
    for (const { write, at, name, content, how } of cases) {
      rig.set({ save: { at, how, path: join(rig.root, name), content } });
      const { body, text } = await rig.agent.call(write.action, write.input);
      const label = `${write.name}: ${name} saved ${how} before step ${at}`;
      if (!(await survives(rig.root, content))) lost.push(label);
      const outcome = body.status ?? body.error.code;
      expect(outcome, `${label}: ${text}`).toMatch(/^(REVISION_CONFLICT|applied|partial|unknown)$/);
      if (outcome === 'REVISION_CONFLICT') {
        const changed = differing(write.before, filesOf(rig.root));
        expect(
          changed.filter((other) => !`${name}/`.startsWith(`${other}/`)),
          label,
        ).toEqual([]);
      }
      tally[outcome] = (tally[outcome] ?? 0) + 1;
      restore(rig.root, write.before);
    }
    rig.set({});
    expect(lost).toEqual([]);
    expect(tally).toHaveProperty('REVISION_CONFLICT');
    tell('saves at each step', { saves: cases.length, ...tally });
  });

  it('keeps a file of a list that is saved while the earlier ones are deleted', async () => {
    const before = filesOf(rig.root);
    const asset = ['gem', 'panel'].map((name) => `db://assets/textures/${name}.png`);
    const input = await withRevisions(rig.agent, {
      action: 'asset_edit.delete',
      input: { asset, force: true },
    });
    const path = join(rig.root, 'assets/textures/panel.png');
    rig.set({ save: { at: 0, how: 'by a rename', path, content: 'theirs' } });
    const { body } = await rig.agent.call('asset_edit.delete', input);
    expect(body).toMatchObject({
      status: 'partial',
      error: { code: 'REVISION_CONFLICT' },
      manifest: { changes: [{ asset: asset[0] }], notApplied: [{ asset: asset[1] }] },
    });
    expect(readFileSync(path, 'utf8')).toBe('theirs');
    expect(unpaired(filesOf(rig.root))).toEqual([]);
    rig.set({});
    restore(rig.root, before);
  });

  it('keeps a meta that is there before its new scene, with its uuid', async () => {
    const before = filesOf(rig.root);
    rmSync(join(rig.root, 'assets/scenes/Menu.scene'));
    await rig.agent.ok('scene_control.create', { document: MENU });
    expect(differing(before, filesOf(rig.root))).toEqual(['assets/scenes/Menu.scene']);
    restore(rig.root, before);
  });

  it.each([
    ['with', WAYS],
    // Only a link keeps hold of a file that has been replaced.
    ['without', WAYS.filter((how) => how !== 'into a file opened earlier')],
  ])('is lost less than once in 200 at a random moment of a call, %s hard links', async (links, ways) => {
    const served = links === 'with' ? await serve() : { ...rig.agent, root: rig.root };
    rig.set({ noLinks: links === 'without' });
    onTestFinished(() => (links === 'with' ? served.close() : rig.set({})));
    const { below, pick } = dice(1);
    const tally = Object.fromEntries(ways.map((how) => [how, { saves: 0, refused: 0, lost: [] }]));
    const rounds = sized(4, 100);
    for (const write of writes) {
      const { action, input, before } = write;
      let duration = Number.POSITIVE_INFINITY;
      for (const _timing of [1, 2, 3].slice(0, sized(1, 3))) {
        const start = performance.now();
        await served.ok(action, input);
        duration = Math.min(duration, performance.now() - start);
        restore(served.root, before);
      }
      for (let round = 0; round < rounds; round++) {
        const [how, { name, content }] = [ways[round % ways.length], pick(savesAgainst(write))];
        const call = served.call(action, input);
        await pause((duration * below(10_000)) / 10_000);
        const saved = await trySave(how, join(served.root, name), content);
        const { isError } = await call;
        if (saved) {
          tally[how].saves++;
          tally[how].refused += Number(isError === true);
          if (!(await survives(served.root, content))) tally[how].lost.push(`${write.name}: ${name}`);
        }
        restore(served.root, before);
      }
    }
    tell(`saves at random moments, ${links} hard links`, tally);
    const lost = Object.values(tally).reduce((sum, { lost }) => sum + lost.length, 0);
    // The short run is too small to tell a rate from one unlucky save.
    expect(lost).toBeLessThan(Math.max(2, (rounds * writes.length) / 200));
  });
});

/** False when the saver was told that it failed, as its folder went away under it. */
async function trySave(how: string, path: string, content: string): Promise<boolean> {
  try {
    mkdirSync(dirname(path), { recursive: true });
    await savers[how](path, content);
    return true;
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
    return false;
  }
}

it('leaves nothing of the old branch when Git checks out another during a bulk', {
  timeout: PATIENCE,
}, async () => {
  const served = await serve();
  onTestFinished(() => served.close());
  const { root } = served;
  const git = (command: string) => execFileSync('git', command.split(' '), { cwd: root, stdio: 'ignore' });
  const commit = () => {
    git('add assets');
    git('-c user.name=T -c user.email=t@example.invalid commit -m T');
  };
  const names = Array.from({ length: sized(12, 40) }, (_, index) => `assets/many/Menu${index}.scene`);
  for (const name of names)
    await served.ok('asset_edit.copy', { asset: 'db://assets/scenes/Menu.scene', to: `db://${name}` });
  const textOf = (name) => readFileSync(join(root, name), 'utf8');
  git('init -b old');
  commit();
  git('checkout -b new');
  for (const name of names)
    writeFileSync(join(root, name), textOf(name).replace('Coin Meadow', 'New Branch'));
  commit();
  git('checkout old');
  const write = WRITES['edit many documents'];
  const input = await withRevisions(served, write);
  const start = performance.now();
  await served.ok(write.action, input);
  const duration = performance.now() - start;

  const { below } = dice(2);
  const tally = { applied: 0, partial: 0, unknown: 0, refused: 0 };
  for (let run = 0; run < sized(4, 50); run++) {
    git('checkout --force old');
    const call = served.call(write.action, input);
    await pause((duration * below(1000)) / 1000);
    await promisify(execFile)('git', ['checkout', '--force', 'new'], { cwd: root });
    tally[(await call).body.status ?? 'refused']++;
    expect(names.filter((name) => !textOf(name).includes('New Branch'))).toEqual([]);
  }
  tell('checkouts during a bulk', tally);
});
