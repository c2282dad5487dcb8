import { Project } from '@cocos-mcp/project-model';
import { batch, write } from '@test/documents';
import { engines } from '@test/engine-recorded';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { plain, REFERRED, type Sample, samplesOf } from './support/sample-values';

/** Refused: the editor's own state, a tile that its layer stores, and text with no Label to hold it. */
const UNSAVED = /Collider2D\.(editing|threshold)$|TiledTile\.grid$|EditBox\.placeholder$/;

describe.each(engines('setting every engine property'))('in %s, every property', (_, { startEngine }) => {
  const root = copyFixture();
  const project = new Project(root);
  const agent = inProcess(root);
  let engine;
  beforeEach(async () => {
    engine = await startEngine(root);
  });
  afterEach(() => engine?.close());

  /** Sends the ops that are accepted, and gives the samples of those. */
  async function set(document, samples: Sample[], opOf, name, problems: string[]): Promise<Set<Sample>> {
    const left = new Set(samples);
    while (left.size > 0) {
      const list = [...left];
      const { body } = await batch(agent, document, ...list.map(opOf));
      if (body.status === 'partial') problems.push(`${name}: ${JSON.stringify(body.manifest.notApplied)}`);
      if (body.status) break;
      const refused = list[Number(/^ops\[(\d+)\]/.exec(body.error.message)?.[1] ?? 0)];
      const label = `${name}.${refused.path.join('.')}`;
      if (!UNSAVED.test(label)) problems.push(`${label} refused: ${body.error.message}`);
      left.delete(refused);
    }
    return left;
  }

  function compare(holder, { path, expected }: Sample, name: string, problems: string[]): void {
    let actual: unknown;
    try {
      actual = plain(path.reduce((value, key) => value?.[key], holder));
    } catch (error) {
      actual = String(error);
    }
    if (JSON.stringify(actual) !== JSON.stringify(expected))
      problems.push(
        `${name}.${path.join('.')} is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`,
      );
  }

  it('of every component reads back in the engine, on a plain node and inside an instance', async () => {
    const { cc } = engine;
    const problems: string[] = [];
    let checked = 0;
    for (const { id } of project.classes.components().filter(({ script }) => !script)) {
      if (!cc.js.getClassByName(id)) continue;
      const fresh = new cc.Node().addComponent(id);
      const samples = samplesOf(project, id, fresh);
      const nodeOf = (sample): string => `N${samples.indexOf(sample)}`;
      const [prefab, scene] = ['prefab', 'scene'].map((kind) => `db://assets/sweep/${id}.${kind}`);
      const children = [
        { name: 'Other', components: Object.fromEntries(REFERRED.map((type) => [type, {}])) },
        ...samples.map((sample) => ({ name: nodeOf(sample), components: { [id]: {} } })),
      ];
      for (const document of [prefab, scene])
        await agent.ok('scene_control.create', { document, template: '3d' });
      await write(agent, 'scene_edit.apply', prefab, { node: '/', spec: { children } });
      const both = [
        { name: 'Plain', children },
        { name: 'Instance', prefab },
      ];
      await write(agent, 'scene_edit.apply', scene, { node: '/', spec: { children: both } });
      const accepted = {};
      for (const { name } of both) {
        const opOf = (sample) => ({
          op: 'set',
          node: `${name}/${nodeOf(sample)}`,
          component: id,
          props: sample.input,
        });
        accepted[name] = await set(scene, [...(accepted.Plain ?? samples)], opOf, id, problems);
      }
      engine.report();
      const loaded = await engine.expand(scene);
      problems.push(...new Set(loaded.errors.map((error) => `${id}: ${error.slice(0, 200)}`)));
      for (const { name } of both) {
        for (const sample of accepted[name]) {
          const component = loaded.root.getChildByPath(`${name}/${nodeOf(sample)}`).getComponent(id);
          // As at start-up: the renderer reads its materials from the system.
          component.renderer?.create(component);
          compare(component, sample, `${name} ${id}`, problems);
          checked++;
        }
      }
    }
    expect(problems).toEqual([]);
    expect(checked).toBeGreaterThan(2000);
  }, 600_000);

  it.each([true, false])('of the scene globals reads back with useHDR %s', async (useHDR) => {
    const scene = `db://assets/sweep/Globals-${useHDR}.scene`;
    await agent.ok('scene_control.create', { document: scene, template: '3d' });
    await batch(agent, scene, { op: 'set', node: '/', props: { skybox: { useHDR } } });
    const problems: string[] = [];
    const { globals } = (await engine.expand(scene)).root;
    const samples = samplesOf(project, 'cc.SceneGlobals', globals).filter(({ path }) => path[1] !== 'useHDR');
    const opOf = ({ input }) => ({ op: 'set', node: '/', props: { globals: input } });
    const accepted = await set(scene, samples, opOf, 'globals', problems);
    const lights = { DirectionalLight: { illuminance: 4 }, SpotLight: { luminousFlux: 5, size: 2 } };
    await batch(agent, scene, { op: 'create', name: 'Lights', components: lights });
    const built = (await engine.expand(scene)).root;
    const loaded = built.globals;
    // Reading it tells the pipeline, as activating the scene would.
    expect(loaded.skybox.useHDR).toBe(useHDR);
    const light = (name) => built.getChildByName('Lights').getComponent(`cc.${name}`);
    expect(plain([light('DirectionalLight').illuminance, light('SpotLight').luminousFlux])).toEqual([4, 5]);
    for (const sample of accepted) compare(loaded, sample, 'globals', problems);
    expect(problems).toEqual([]);
    expect(accepted.size).toBeGreaterThan(30);
  });
});
