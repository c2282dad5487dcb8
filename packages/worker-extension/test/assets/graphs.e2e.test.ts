import { writeFileSync } from 'node:fs';
import { engines } from '@test/engine-recorded';
import { serve } from '@test/serve';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { change, errorOf, HOSTS, pathIn, type Session, textIn, url } from './hosts';

const MENU = url('scenes/Menu.scene');
const asset = url('Hero.animgraph');
/** Each clip holds the title at its own x. */
const CLIPS = { Idle: 0, Run: 100, Jump: 200, Hit: 300 };
const [Idle, Run, Jump, Hit] = Object.keys(CLIPS).map((name) => url(`${name}.anim`));
const pairs = (...flat: unknown[]) =>
  flat.flatMap((item, index) => (index % 2 ? [] : [[item, flat[index + 1]]]));

const GRAPH = {
  variables: { speed: 0, grounded: true, jump: 'trigger', hits: { integer: 0 }, aim: [0, 1, 0] },
  layers: [
    {
      name: 'Base',
      states: {
        Move: { motion: { blend: 'speed', motions: pairs(0, Idle, 1, Run) } },
        Jump: { motion: Jump, speed: 2, onEnter: 'cue' },
        Hurt: {
          states: {
            Hit: {
              motion: {
                algorithm: 'FREEFORM_CARTESIAN',
                blend: ['speed', 0],
                motions: pairs([0, 0], Hit, [1, 0], Hit),
              },
            },
          },
          transitions: [
            { from: 'Entry', to: 'Hit' },
            { from: 'Hit', to: 'Exit', when: ['hits == 0', '@time > 0.1'], duration: 0 },
          ],
        },
      },
      transitions: [
        { from: 'Entry', to: 'Move' },
        { from: 'Move', to: 'Jump', when: ['jump', 'grounded'], duration: 0 },
        { from: 'Jump', to: 'Move', duration: 0 },
        { from: 'Move', to: 'Hurt', when: 'hits >= 2', duration: 0 },
        { from: 'Hurt', to: 'Move' },
      ],
    },
    {
      name: 'Over',
      weight: 0.5,
      states: { Off: { empty: true }, On: Run },
      transitions: [
        { from: 'Entry', to: 'Off' },
        { from: 'Off', to: 'On', when: '!grounded', duration: 0 },
      ],
    },
  ],
};

async function withGraph(game: Session) {
  for (const [name, x] of Object.entries(CLIPS)) {
    const tracks = [{ node: 'Title', property: 'position', keys: pairs(0, [x, 0, 0], 1, [x, 0, 0]) }];
    await game.ok('asset_edit.create', { asset: url(`${name}.anim`), values: { tracks } });
  }
  await game.ok('asset_edit.create', { asset, values: GRAPH });
  return game;
}

describe.each(HOSTS)('animation graphs on the %s host', (_, start) => {
  let game: Session;
  const shown = async (name = asset) => (await game.ok('asset_query.info', { asset: name })).values;
  const configure = (values: object) => change(game, 'asset_edit.configure', { asset, values });
  beforeAll(async () => {
    game = await withGraph(await start());
  });
  afterAll(() => game.close());

  it('reads back as it was written, and starts in its first state', async () => {
    expect(await shown()).toEqual(GRAPH);
    expect((await configure(GRAPH)).status).toBe('unchanged');
    const small = url('Small.animgraph');
    await game.ok('asset_edit.create', { asset: small, values: { layers: [{ states: { Idle, Run } }] } });
    expect((await shown(small)).layers[0].transitions).toEqual([{ from: 'Entry', to: 'Idle' }]);
  });

  it.each([
    [{ from: 'Move', to: 'Jmp' }, 'Did you mean "Jump"'],
    [{ from: 'Move', to: 'Any' }, 'one of Exit, Move'],
    [{ from: 'Move', to: 'Jump', when: 'sped > 1' }, '"sped", which is not among'],
    [{ from: 'Move', to: 'Jump', when: 'speed' }, 'float variable "speed" where it needs a boolean'],
    [{ from: 'Move', to: 'Jump', when: 'grounded == false' }, '"!grounded"'],
    [{ from: 'Move', to: 'Jump', when: 'jump && grounded' }, 'one condition'],
    [{ from: 'Move', to: 'Jump', exitTime: null }, 'never take it'],
    [{ from: 'Entry', to: 'Jump', duration: 1 }, 'has no "duration"'],
  ])('refuses the transition %j', async (transition, message) => {
    const values = { layers: [{ transitions: [transition] }] };
    expect((await errorOf(game, 'asset_edit.configure', { asset, values, dryRun: true })).message).toContain(
      message,
    );
  });

  it('changes only what is named', async () => {
    const values = { variables: { hits: null } };
    expect((await errorOf(game, 'asset_edit.configure', { asset, values, dryRun: true })).message).toContain(
      '"hits"',
    );
    const back = { from: 'Jump', to: 'Move', exitTime: 0.5 };
    await configure({ ...values, layers: [{ states: { Hurt: null }, transitions: [back] }, null] });
    const { manifest } = await configure({ layers: [{ name: 'Base', states: { Jump: { speed: 3 } } }] });
    expect(manifest.changes).toEqual([
      { kind: 'set', property: 'layers.0.states.Jump.speed', before: 2, after: 3 },
    ]);
    expect((await shown()).layers).toEqual([
      {
        name: 'Base',
        states: { Move: GRAPH.layers[0].states.Move, Jump: { motion: Jump, speed: 3, onEnter: 'cue' } },
        transitions: [...GRAPH.layers[0].transitions.slice(0, 2), back],
      },
    ]);
    expect(textIn(game, 'Hero.animgraph')).not.toContain('Hurt');
  });

  it("gives a state the project's own components", async () => {
    const content = `import { _decorator, animation } from 'cc';
      @_decorator.ccclass('Step') export class Step extends animation.StateMachineComponent { @_decorator.property volume = 1; }`;
    writeFileSync(pathIn(game, 'Step.ts'), content);
    await game.ok('asset_edit.refresh');
    const components = [{ __type__: 'Step', volume: 3 }];
    await configure({ layers: [{ states: { Jump: { components } } }] });
    expect((await shown()).layers[0].states.Jump.components).toEqual(components);
    expect(JSON.parse(textIn(game, 'Hero.animgraph'))).toContainEqual(components[0]);
  });

  it('leaves a graph alone that Creator has yet to convert', async () => {
    const meta = 'Hero.animgraph.meta';
    writeFileSync(pathIn(game, meta), textIn(game, meta).replace('1.2.0', '1.1.0'));
    const values = { variables: { more: 1 } };
    expect((await errorOf(game, 'asset_edit.configure', { asset, values })).message).toContain(
      'older than 3.8',
    );
  });
});

describe.each(engines('animation graphs play in the engine'))('a graph in %s', (_, { startEngine }) => {
  it('blends, takes each kind of transition, and calls its method', async () => {
    const game = await withGraph(await serve());
    onTestFinished(() => game.close());
    const spec = { components: { AnimationController: { graph: asset } } };
    await change(game, 'scene_edit.apply', { document: MENU, node: 'Canvas', spec });
    const engine = await startEngine(game.root);
    const { root, errors } = await engine.run(MENU);
    const canvas = root.getChildByName('Canvas');
    const controller = canvas.getComponent('cc.animation.AnimationController');
    let cues = 0;
    canvas.getComponent('Menu').cue = () => void cues++;
    const xAfter = (values: object, frames = 3) => {
      for (const [name, value] of Object.entries(values)) controller.setValue(name, value);
      engine.step(frames);
      return Math.round(canvas.getChildByName('Title').position.x);
    };
    expect([xAfter({}), xAfter({ speed: 0.25 }), xAfter({ jump: true }), cues]).toEqual([0, 25, 200, 1]);
    expect([xAfter({}, 20), xAfter({}, 15), xAfter({ hits: 1 })]).toEqual([200, 25, 25]);
    expect([xAfter({ hits: 2 }), xAfter({ hits: 0 }, 20)]).toEqual([300, 25]);
    expect(xAfter({ speed: 0, grounded: false, jump: true })).toBe(50);
    expect([...errors, ...engine.report().errors]).toEqual([]);
    await engine.close();
  });
});
