import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { filesOf, restore, unpaired } from './files';
import { eventually, Rig } from './rig';
import { dice, PATIENCE, sized, tell } from './size';
import { outcomeOf, type Rehearsal, rehearse, renamesOf } from './writes';

let rig: Rig;
let writes: Rehearsal[];

beforeAll(async () => {
  rig = await Rig.start();
  writes = await rehearse(rig);
}, PATIENCE);
afterAll(() => rig.close());

async function killWorker(write: Rehearsal, killAt: number) {
  rig.set({ killAt });
  const { body, isError } = await rig.agent.call(write.action, write.input);
  expect({ isError, ...body }).toMatchObject({ isError: true, status: 'unknown' });
  await rig.workerEnded();
  rig.set({});
}

async function killManager(write: Rehearsal, killAt: number) {
  const victim = rig.home.managerPid();
  rig.set({ killAt, victim });
  await expect(rig.agent.call(write.action, write.input)).rejects.toThrow();
  await eventually(() => expect(rig.home.managerPid()).not.toBe(victim));
  rig.set({});
}

it(
  'leaves each file old or new, nothing stray and nothing done twice, whoever is killed in mid-write',
  async () => {
    const { below, pick } = dice();
    // The moment between a meta and its file comes first, so that the short run has it too.
    const critical = writes.slice(0, 5).map((write) => [write, renamesOf(write).at(-1), 'Worker']);
    critical.push([writes[2], renamesOf(writes[2]).at(-2), 'Worker']);
    const everyStep = writes.flatMap((write) => write.steps.map((_step, at) => [write, at, 'Worker']));
    const kills = [...critical, ...everyStep.slice(0, sized(0, Infinity))];
    while (kills.length < sized(10, 220)) {
      const write = pick(writes);
      kills.push([write, below(write.steps.length), kills.length % 4 === 0 ? 'Worker' : 'Manager']);
    }
    const tally = { Worker: 0, Manager: 0, old: 0, new: 0, mixed: 0, finishedByNextWorker: 0 };
    for (const [write, at, victim] of kills) {
      const label = `${write.name}, ${victim} killed before step ${at}`;
      if (victim === 'Worker') {
        await killWorker(write, at);
        outcomeOf(rig.root, write);
        const strays = unpaired(filesOf(rig.root));
        // So Creator can open the project, and temp/ can go, before any Worker is back.
        expect(
          strays.filter((name) => !name.endsWith('.meta')),
          label,
        ).toEqual([]);
        if (strays.length > 0) tally.finishedByNextWorker++;
        await rig.startWorker();
      } else await killManager(write, at);
      await rig.agent.ok('system_control.wait_for_project', { projectId: rig.agent.projectId });
      await rig.agent.ok('project_query.info');

      const outcome = outcomeOf(rig.root, write);
      expect(unpaired(filesOf(rig.root)), label).toEqual([]);
      expect(readdirSync(join(rig.root, 'temp/cocos-mcp/writer/free')), label).toEqual([]);
      if (!write.inSteps) expect(outcome, label).not.toBe('mixed');
      if (victim === 'Manager') expect(outcome, label).toBe('new');

      const { body } = await rig.agent.call(write.action, write.input);
      expect(body.status === 'applied', label).toBe(outcome === 'old');
      expect(outcomeOf(rig.root, write), label).toBe(outcome === 'old' ? 'new' : outcome);
      tally[victim]++;
      tally[outcome]++;
      restore(rig.root, write.before);
    }
    expect(tally.finishedByNextWorker).toBeGreaterThanOrEqual(4);
    tell('kills', tally);
  },
  PATIENCE,
);

it('leaves a half-done move alone once somebody has tidied up after it', async () => {
  const write = writes.find(({ name }) => name === 'move an image');
  await killWorker(write, renamesOf(write).at(-1));
  restore(rig.root, write.before);
  await rig.startWorker();
  await rig.agent.ok('project_query.info');
  expect(outcomeOf(rig.root, write)).toBe('old');
});
