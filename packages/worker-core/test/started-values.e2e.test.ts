import { Project } from '@cocos-mcp/project-model';
import { propertiesOf } from '@cocos-mcp/project-model/components';
import { batch, revisionOf } from '@test/documents';
import { inProcess } from '@test/in-process';
import { copyFixture } from '@test/projects';
import { serve } from '@test/serve';
import { hasWebBuild, WEB_BUILD } from '@test/web-build';
import { expect, it, onTestFinished } from 'vitest';
import { NODE_TEMPLATES } from '../src/scene/templates';
import { plain, REFERRED, samplesOf, VECTORS } from './support/sample-values';

const [ALONE, ALL] = ['Alone', 'All'].map((name) => `db://assets/${name}.scene`);
const OTHER = { name: 'Other', components: Object.fromEntries(REFERRED.map((type) => [type, {}])) };
const TURN = { x: 0, y: 0, z: 30 };
const ONE_IN_A_SCENE = 'isGlobalStandardSkinObject';
/** A warning that the value will not last, as opposed to one that it has no effect. */
const WILL_NOT_LAST = /The engine (recomputes|replaces)/;

/** Logs, in its twentieth frame, each value that is not the one that was set. */
const probe = (reads: unknown[]) => `import { _decorator, Component, director, find, js } from 'cc';
const VECTORS = ${JSON.stringify(VECTORS)};
${plain}
const READS: any[] = ${JSON.stringify(reads)};
@_decorator.ccclass('Probe')
export class Probe extends Component {
  frames = 0;
  // Everything but the drawing: hundreds of cameras are slow without a GPU.
  onLoad() { director.root.pipeline.render = () => {}; }
  lateUpdate() {
    if (++this.frames !== 20) return;
    READS.forEach(([node, type, path, expected], index) => {
      if (!js.getClassByName(type)) return;
      const holder = type === 'cc.Node' ? find(node) : find(node).getComponent(type);
      // In a release build, a PageView's getters for its scroll bars give nothing.
      const get = (value, key) => (type === 'cc.PageView' && /ScrollBar$/.test(key) ? value['_' + key] : value?.[key]);
      const actual = JSON.stringify(plain(path.reduce(get, holder)));
      if (actual !== JSON.stringify(expected)) console.log('probe ' + index + ' ' + actual);
    });
    console.log('probe done ' + [...new Set(READS.map((read) => read[1]))].filter((type) => !js.getClassByName(type)));
  }
}`;

function nodeSamples(node) {
  const same = (name, value) => ({ path: [name], input: { [name]: value }, expected: plain(value) });
  return [
    same('active', !node.active),
    same('position', { x: 7, y: 9, z: 2 }),
    same('scale', VECTORS['cc.Vec3']),
    same('layer', 1 << 23),
    { path: ['eulerAngles'], input: { rotation: TURN }, expected: TURN },
  ];
}

/** Each property of each part of the template in `Canvas/Case`. */
function setsOf(project: Project) {
  project.refresh();
  const holder = project.documents
    .saved(project.assets.find(ALONE))
    .nodes()
    .find(({ name }) => name === 'Case');
  return holder.children[0].objects().flatMap((object) => {
    const node = (object.node ?? object).path;
    const { all } = propertiesOf(project.classes, object);
    const now = Object.fromEntries(all.map(({ name, read }) => [name, read(object.fields)]));
    const samples = object.node
      ? [
          ...samplesOf(project, object.type, now),
          { path: ['enabled'], input: { enabled: false }, expected: false },
        ]
      : nodeSamples(object);
    return samples.map((sample) => ({ ...sample, node, type: object.type }));
  });
}

it.runIf(hasWebBuild('reading every property of every template in a running game'))(
  'every property of every template holds for 20 frames, or its write warns that it will not',
  async () => {
    const root = copyFixture();
    const [project, agent] = [new Project(root), inProcess(root)];
    for (const document of [ALONE, ALL]) await agent.ok('scene_control.create', { document, template: '2d' });
    const holder = (name, template, refers = true) => ({
      op: 'create',
      parent: 'Canvas',
      spec: { name, children: [{ template }, ...(refers ? [OTHER] : [])] },
    });
    const cases = [];
    const ops = [];
    for (const template of Object.keys(NODE_TEMPLATES)) {
      await batch(agent, ALONE, holder('Case', template));
      const expectedRevisions = { [ALONE]: await revisionOf(agent, ALONE) };
      for (const set of setsOf(project)) {
        if (set.path[0] === ONE_IN_A_SCENE && cases.some(({ label }) => label.endsWith(ONE_IN_A_SCENE)))
          continue;
        const text = JSON.stringify({
          op: 'set',
          node: set.node,
          component: set.type === 'cc.Node' ? undefined : set.type,
          props: set.input,
        }).replaceAll('../Other', 'Canvas/Case/Other');
        const input = { document: ALONE, expectedRevisions, dryRun: true, ops: [JSON.parse(text)] };
        const { body } = await agent.call('scene_edit.batch', input);
        const label = `${template}: ${set.node.slice('Canvas/Case/'.length)} ${set.type}.${set.path.join('.')}`;
        expect(body.error, label).toBeUndefined();
        const name = `Case${cases.length}`;
        const moved = (path) => path.replaceAll('Canvas/Case', `Canvas/${name}`);
        ops.push(holder(name, template, text.includes('/Other')), JSON.parse(moved(text)));
        const warned = WILL_NOT_LAST.test(body.warnings?.join() ?? '');
        cases.push({ template, label, warned, read: [moved(set.node), set.type, set.path, set.expected] });
      }
      await batch(agent, ALONE, { op: 'delete', node: 'Canvas/Case' });
    }
    await agent.ok('asset_edit.create', {
      asset: 'db://assets/Probe.ts',
      content: probe(cases.map(({ read }) => read)),
    });
    const written = await batch(agent, ALL, ...ops, {
      op: 'add_component',
      node: 'Canvas',
      component: 'Probe',
    });
    expect(written.body.error ?? written.body.status).toBe('applied');

    const game = await serve(root, { env: { COCOS_MCP_ENGINE: WEB_BUILD, COCOS_MCP_SPIN_MS: '120000' } });
    onTestFinished(() => game.close());
    await game.ok('build_control.run', { scene: ALL });
    await game.ok('game_control.play', { frames: 20 });
    const seen = new Map<string, string>();
    for (let page = { cursor: '0', more: 1 }; page.more; ) {
      page = await game.ok('game_query.logs', { cursor: page.cursor });
      for (const [, key, value] of page.logs.map(({ text }) => /^probe (\w+) ?(.*)/.exec(text) ?? []))
        seen.set(key, value);
    }
    expect(seen.has('done')).toBe(true);
    const lacking = seen.get('done').split(',');
    const judged = cases.map((each, index) => ({ ...each, actual: seen.get(`${index}`) }));
    const skipped = new Set(
      judged.filter(({ read }) => lacking.includes(read[1])).map(({ template }) => template),
    );
    if (skipped.size > 0)
      console.warn(
        `Skipped the templates ${[...skipped].join(', ')}: the engine of COCOS_WEB_BUILD lacks them.`,
      );
    const run = judged.filter(({ template }) => !skipped.has(template));
    const lost = run.filter(({ actual }) => actual !== undefined);
    console.log(`${run.length} values set; the engine replaced ${lost.length}.`);
    expect(lost.filter(({ warned }) => !warned).map(({ label, actual }) => `${label} is ${actual}`)).toEqual(
      [],
    );
    // That Label is inactive, and loses the values when it is first shown.
    expect(
      run.filter(({ warned, actual }) => warned && actual === undefined).map(({ label }) => label),
    ).toEqual(
      ['useSystemFont', 'actualFontSize'].map((name) => `EditBox: EditBox/TEXT_LABEL cc.Label.${name}`),
    );
    expect(run.length).toBeGreaterThan(1500);
  },
  600_000,
);
