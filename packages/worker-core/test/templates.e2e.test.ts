import { hasEngine } from '@test/engine';
import { prepareGame } from '@test/engine-game';
import { engines } from '@test/engine-recorded';
import { type Served, serve } from '@test/serve';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { NODE_TEMPLATES } from '../src/scene/templates';
import { WORLD_TEMPLATES } from '../src/scene/templates/world';

const ALL = 'db://assets/All.scene';
const UI = 'db://assets/Ui.scene';
const WORLD = 'db://assets/World.scene';

let agent: Served;
const revisions: Record<string, string> = {};

async function write(action: string, document: string, input: object) {
  const expectedRevisions = revisions[document] ? { [document]: revisions[document] } : undefined;
  const reply = await agent.ok(action, { document, expectedRevisions, ...input });
  Object.assign(revisions, reply.revisions);
  return reply;
}

async function createScene(document: string, kind: string, parent: string | undefined, specs: object[]) {
  await write('scene_control.create', document, { template: kind });
  await write('scene_edit.batch', document, { ops: specs.map((spec) => ({ op: 'create', parent, spec })) });
}

beforeAll(async () => {
  agent = await serve();
  await write('scene_control.create', ALL, { template: '2d' });
});
afterAll(() => agent.close());

it.each(Object.keys(NODE_TEMPLATES))('writes the %s template once, verified', async (template) => {
  const parent = template in WORLD_TEMPLATES || template === 'Canvas' ? undefined : 'Canvas';
  const input = { parent, spec: { name: `My${template}`, template } };
  expect(await write('scene_edit.apply', ALL, input)).toMatchObject({
    status: 'applied',
    verification: { status: 'verified' },
  });
  expect(await write('scene_edit.apply', ALL, input)).toMatchObject({ status: 'unchanged' });
});

it('lets a spec change what a template gave', async () => {
  const components = { EditBox: { placeholder: 'Your name', string: 'Pip' } };
  await write('scene_edit.apply', ALL, {
    parent: 'Canvas',
    spec: { name: 'Name', template: 'EditBox', components },
  });
  const label = await agent.call('scene_query.get', { document: ALL, node: 'Canvas/Name/PLACEHOLDER_LABEL' });
  expect(label.text).toContain('Your name');
});

describe.each(engines('starting each template'))('in %s', (_, { startEngine, isReal }) => {
  it('every template starts with no errors, and the parts of the controls are wired', async () => {
    const document = `db://assets/Started-${isReal}.scene`;
    const isUi = (template: string) => !(template in WORLD_TEMPLATES || template === 'Canvas');
    const specs = Object.keys(NODE_TEMPLATES).map((template) => ({ name: `My${template}`, template }));
    await createScene(
      document,
      '2d',
      'Canvas',
      specs.filter(({ template }) => isUi(template)),
    );
    const ops = specs.filter(({ template }) => !isUi(template)).map((spec) => ({ op: 'create', spec }));
    await write('scene_edit.batch', document, { ops });
    const engine = await startEngine(agent.root);
    const { root, errors, warnings } = await engine.run(document);
    const node = (path: string) => root.getChildByPath(`Canvas/My${path}`);
    const control = (name: string) => node(name).getComponent(`cc.${name}`);
    control('ProgressBar').progress = 1;
    control('EditBox').string = 'Pip';
    node('ToggleContainer/Toggle3').getComponent('cc.Toggle').isChecked = true;
    control('ScrollView').scrollToBottom();
    engine.step(2);
    expect(node('ProgressBar/Bar').getComponent('cc.UITransform').width).toBe(300);
    expect(control('EditBox').textLabel.string).toBe('Pip');
    expect([1, 3].map((index) => node(`ToggleContainer/Toggle${index}/Checkmark`).active)).toEqual([
      false,
      true,
    ]);
    expect(control('ScrollView').getScrollOffset().y).toBeGreaterThan(50);
    expect(control('PageView').getPages()).toHaveLength(3);
    expect([...errors, ...warnings, ...engine.report().errors]).toEqual([]);
    engine.close();
  });
});

describe.runIf(hasEngine('templates in a browser'))('in the engine', () => {
  let runner: Awaited<ReturnType<typeof prepareGame>>;
  let game: Awaited<ReturnType<typeof runner.open>>;
  beforeAll(async () => {
    await agent.close();
    agent = runner = await prepareGame();
  });

  const play = (script: object) => agent.ok('game_control.play', script);
  const problems = async () => (await agent.ok('game_query.logs', { level: 'warn' })).logs;

  /** Whether switching the node on changes what is drawn. */
  async function shows(node: string) {
    const show = (active: boolean) => agent.ok('game_control.set', { node, props: { active } });
    const picture = async (active: boolean, frames: number) => {
      await show(active);
      await play({ frames });
      return (await agent.call('game_query.screenshot')).image.data;
    };
    const without = await picture(false, 2);
    const shown = await picture(true, node.includes('Particle') ? 30 : 2);
    await show(false);
    return shown !== without;
  }

  describe('controls', () => {
    const places: Record<string, [number, number]> = {
      Button: [-500, 300],
      Toggle: [-350, 300],
      ToggleContainer: [-200, 300],
      Slider: [100, 300],
      ProgressBar: [450, 300],
      EditBox: [-500, 200],
      Label: [-350, 200],
      RichText: [-200, 200],
      Sprite: [0, 200],
      SpriteSplash: [150, 200],
      ScrollView: [-450, -100],
      PageView: [100, -100],
      ParticleSystem2D: [500, 100],
    };
    const of = (name: string, type = name.split('/')[0]) =>
      `cc.find('Canvas/${name}').getComponent('cc.${type}')`;
    const point = (name: string, x = 0, y = 0) => [640 + places[name][0] + x, 360 + places[name][1] + y];
    const drag = (name: string, from: number[], to: number[], script = {}) =>
      play({ inputs: [{ drag: point(name, ...from), to: point(name, ...to) }], ...script });

    beforeAll(async () => {
      const specs = Object.entries(places).map(([template, [x, y]]) => ({ template, position: [x, y, 0] }));
      await createScene(UI, '2d', 'Canvas', specs);
      game = await runner.open({ scene: UI, size: [640, 360] });
      await play({ frames: 2 });
    });

    it('take clicks', async () => {
      await game.evaluate(`void cc.find('Canvas/Button').on('click', () => { window.clicked = true; })`);
      const taps = [point('Button'), point('Toggle'), point('ToggleContainer', 62)];
      await play({ inputs: taps.map((tap) => ({ tap })) });
      expect(await game.evaluate(`${of('ToggleContainer/Toggle3', 'Toggle')}.isChecked`)).toBe(true);
      const marks = ['Toggle', 'ToggleContainer/Toggle1', 'ToggleContainer/Toggle3'].map(
        (name) => `cc.find('Canvas/${name}/Checkmark').active`,
      );
      expect(await game.evaluate(`[window.clicked, ${marks}]`)).toEqual([true, false, false, true]);
    });

    it('take drags', async () => {
      await drag('Slider', [0, 0], [90, 0]);
      expect(await game.evaluate(`${of('Slider')}.progress`)).toBeCloseTo(0.8, 1);

      const barY = "cc.find('Canvas/ScrollView/scrollBar/bar').position.y";
      const before = await game.evaluate(barY);
      await drag('ScrollView', [0, -50], [0, 50]);
      expect(await game.evaluate(`${of('ScrollView')}.getScrollOffset().y`)).toBeGreaterThan(50);
      expect(await game.evaluate(barY)).toBeLessThan(Number(before));

      await drag('PageView', [200, 0], [-200, 0], { frames: 60 });
      expect(await game.evaluate(`${of('PageView')}.getCurrentPageIndex()`)).toBe(1);
    });

    it('take text and progress', async () => {
      await play({ inputs: [{ tap: point('EditBox') }, { text: 'a name of some' }, { key: 'Enter' }] });
      expect(await game.evaluate(`${of('EditBox')}.textLabel.string`)).toBe('a name of some');

      await game.evaluate(`${of('ProgressBar')}.progress = 1`);
      expect(await game.evaluate(`${of('ProgressBar/Bar', 'UITransform')}.width`)).toBe(300);
    });

    it('are each drawn, with no errors', async () => {
      await game.evaluate(
        `for (const name of ${JSON.stringify(Object.keys(places))}) cc.find('Canvas/' + name).active = false`,
      );
      for (const name of Object.keys(places)) expect(await shows(`Canvas/${name}`), name).toBe(true);
      expect([...game.unavailable, ...(await problems())]).toEqual([]);
    });
  });

  it('draws the primitives, lights and particles of a new 3D scene', async () => {
    // The shaders of the test engine are too old for sphere and point lights. The scene brings the other two.
    const leftOut = ['SphereLight', 'PointLight', 'Camera', 'DirectionalLight'];
    const names = Object.keys(WORLD_TEMPLATES).filter((name) => !leftOut.includes(name));
    const specs = names.map((name) => ({ name, template: name, active: false, position: [0, 1, 0] }));
    await createScene(WORLD, '3d', undefined, [...specs, { name: 'Floor', template: 'Plane' }]);
    game = await runner.open({ scene: WORLD, size: [320, 180] });
    const hidden = [];
    for (const name of [...names, 'Main Light']) {
      if (!(await shows(name))) hidden.push(name);
    }
    expect(hidden).toEqual([]);
    expect([...game.unavailable, ...(await problems())]).toEqual([]);
  });
});
