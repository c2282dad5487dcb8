import { readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { connectAgent } from '@test/agent';
import { fileOf, write } from '@test/documents';
import { copyFixture } from '@test/projects';
import { serve } from '@test/serve';
import { expect, it, onTestFinished } from 'vitest';
import { differing, filesOf } from './files';
import { dice, PATIENCE, sized, tell } from './size';

const document = 'db://assets/Counter.prefab';
/** So large that every value has as many digits, and the file keeps its size. */
const START = 100_000;
const COUNTER = /("_lpos": \{\s+"__type__": "cc.Vec3",\s+"x": )(\d+)/;

/** The projects hold the same documents, so a write that went to the wrong one would be accepted there. */
class Project {
  increments = 0;
  private readonly calls = new Set<Promise<unknown>>();
  private editing: Promise<unknown> | undefined;

  constructor(
    readonly root: string,
    readonly projectId: string,
  ) {}

  async call(agent, action, input) {
    while (this.editing) await this.editing;
    const call = agent.call(action, { projectId: this.projectId, document, ...input });
    this.calls.add(call);
    return call.finally(() => this.calls.delete(call));
  }

  /** Another program, at its least visible: in place, with the same size and the old modification time. */
  async editBetweenCalls() {
    this.editing = Promise.allSettled(this.calls).then(() => {
      const path = fileOf(this.root, document);
      const { atime, mtime } = statSync(path);
      const text = readFileSync(path, 'utf8');
      writeFileSync(
        path,
        text.replace(COUNTER, (_all, head, value) => head + (Number(value) + 1)),
      );
      utimesSync(path, atime, mtime);
      this.increments++;
      this.editing = undefined;
    });
    await this.editing;
  }

  stored(): number {
    return Number(COUNTER.exec(readFileSync(fileOf(this.root, document), 'utf8'))[2]);
  }
}

it(
  'loses no update of 8 agents in 4 projects while another program edits them too',
  async () => {
    const roots = [1, 2, 3, 4].map(() => copyFixture({ newId: true }));
    const served = await serve(roots);
    onTestFinished(() => served.close());
    await served.ok('scene_control.create', { document, template: '3d' });
    const set = (x) => ({ ops: [{ op: 'set', node: 'Counter', props: { position: [x, 0, 0] } }] });
    await write(served, 'scene_edit.batch', document, set(START));
    for (const root of roots.slice(1)) {
      for (const url of [document, `${document}.meta`])
        writeFileSync(fileOf(root, url), readFileSync(fileOf(roots[0], url)));
    }
    const before = roots.map(filesOf);
    const projects = roots.map((root, index) => new Project(root, served.projectIds[index]));
    const tally = { increments: 0, conflicts: 0, outsideEdits: 0 };
    let left = sized(300, 10_000);

    const increment = async (agent, project) => {
      for (let tries = 0; tries < 1000; tries++) {
        const { body: read } = await project.call(agent, 'scene_query.get', { node: 'Counter' });
        const { body, text } = await project.call(agent, 'scene_edit.batch', {
          ...set(read.node.position[0] + 1),
          expectedRevisions: { [document]: read.revision },
        });
        if (body.status === 'applied') return;
        expect(body.error?.code, text).toBe('REVISION_CONFLICT');
        tally.conflicts++;
      }
      throw new Error('An agent never got its turn.');
    };
    const work = async (stream) => {
      const [agent, { pick }] = [await connectAgent(served.url), dice(stream)];
      while (left-- > 0) {
        const project = pick(projects);
        await increment(agent, project);
        project.increments++;
        tally.increments++;
      }
      await agent.close();
    };
    let working = true;
    const meddle = async ({ pick, below }) => {
      for (; working; tally.outsideEdits++) {
        await sleep(below(40));
        await pick(projects).editBetweenCalls();
      }
    };
    const agents = Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map(work)).finally(() => {
      working = false;
    });
    await Promise.all([agents, meddle(dice())]);

    for (const [index, project] of projects.entries()) {
      expect(project.stored() - START).toBe(project.increments);
      expect(differing(before[index], filesOf(project.root))).toEqual(['assets/Counter.prefab']);
    }
    expect(Math.min(tally.conflicts, tally.outsideEdits)).toBeGreaterThan(0);
    tell('increments', tally);
  },
  PATIENCE,
);
