import { findAction } from '@cocos-mcp/contract';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { badValue, damaged } from './damage';
import { ACTIONS, exampleOf, pathsIn } from './examples';
import { type Files, filesOf, restore } from './files';
import { Rig } from './rig';
import { type Dice, dice, PATIENCE, sized, tell } from './size';
import { Flaws } from './verdicts';
import { COIN, EAST, furnish, GEM, LEVEL, MORE_ASSETS, WRITES } from './writes';

const ops = [
  {
    op: 'create',
    parent: EAST,
    index: 9,
    spec: { name: 'A', prefab: COIN, children: [{ template: 'Sprite' }] },
  },
  { op: 'move', node: 'Canvas/HUD/Score', parent: 'Canvas', index: 0 },
  { op: 'duplicate', node: EAST, name: 'B' },
  {
    op: 'add_component',
    node: `${EAST}/Row`,
    component: 'Sprite',
    props: { spriteFrame: GEM, color: '#ff0000' },
  },
  { op: 'remove_component', node: 'Canvas/Player', component: 'Player' },
  {
    op: 'set',
    node: 'Canvas/Player',
    components: { Player: { 'stats.lives': 1, body: './Body', facing: 'Left' } },
  },
  { op: 'set', node: '/', props: { globals: { ambient: { skyIllum: 1 } } } },
  { op: 'delete', node: 'Canvas/World/BonusCoin' },
];
/** Every declared example, and what the examples leave out. */
const REQUESTS = [
  ...ACTIONS.map((action) => ({ action, input: exampleOf(action) })),
  ...[
    ...Object.values(WRITES),
    ...ops.map((op) => ({ action: 'scene_edit.batch', input: { document: LEVEL, ops: [op] } })),
    ...Object.entries(MORE_ASSETS).map(([asset, values]) => ({
      action: 'asset_edit.configure',
      input: { asset, values },
    })),
  ].map(({ action, input }) => ({ action: findAction(action), input })),
];
/** A schema says little about what is inside these, so they get more turns. */
const INTRICATE = REQUESTS.filter(
  ({ action, input }) => action.scope !== 'game' && pathsIn(input).some(({ length }) => length > 1),
);

let rig: Rig;
let clean: Files;

beforeAll(async () => {
  rig = await Rig.start();
  await furnish(rig);
  clean = filesOf(rig.root);
}, PATIENCE);
afterAll(() => rig.close());

function damagedRequest(random: Dice, { action, input: good }) {
  const { projectId: _id, ...fields } = action.input.properties;
  const once = damaged(random, good, pathsIn(good), fields);
  const input = random.below(4) === 0 ? damaged(random, once) : once;
  // A wait that is asked for is no hang.
  const waits = ['undefined', 'number', 'string'].includes(typeof (input.timeoutMs ?? undefined));
  return { action, input: 'timeoutMs' in fields && waits ? { ...input, timeoutMs: 10 } : input };
}

/** Every property of every component, as the product lists them. */
async function allProperties(): Promise<[string, string][]> {
  const { scripts, components } = await rig.agent.ok('scene_query.describe_class');
  const all = [];
  for (const name of [...scripts, ...components]) {
    const { properties } = await rig.agent.ok('scene_query.describe_class', { class: name });
    all.push(...Object.keys(properties).map((property) => [name, property]));
  }
  return all;
}

function badProperty(random: Dice, properties: [string, string][]) {
  const [component, property] = random.pick(properties);
  const value = badValue(random, 'any');
  const values = random.pick([
    { [property]: value },
    { [property]: [value] },
    {
      [`${property}.${random.pick(['0', 'x', 'length', 'constructor.prototype.polluted', '__proto__.polluted'])}`]:
        value,
    },
  ]);
  const spec = JSON.stringify({ name: 'A', components: { [component]: values } });
  return { action: findAction('scene_edit.apply'), input: { document: LEVEL, parent: 'Canvas', spec } };
}

it.each([
  [
    'scene_edit.apply',
    { spec: { name: 'A', components: { Billboard: { rotation: 1e308 } } } },
    'INVALID_VALUE',
  ],
  ['scene_query.diff', { against: 'HEAD\0' }, 'INVALID_ARGUMENT'],
  ['scene_query.diff', { against: 'x'.repeat(200_000) }, 'INVALID_ARGUMENT'],
])('refuses %s with a value that only the file or the system would choke on', async (name, input, code) => {
  const { answer } = await new Flaws().probe(rig, findAction(name), { document: LEVEL, ...input });
  expect(answer.body.error.code).toBe(code);
});

it(
  'answers or refuses every generated request, and a refusal changes no file',
  async () => {
    const [random, flaws, properties] = [dice(), new Flaws(), await allProperties()];
    const tally = { requests: sized(700, 10_000), actions: ACTIONS.length, refused: 0, applied: 0 };
    for (let round = 0; round < tally.requests; round++) {
      const { action, input } = [
        () => damagedRequest(random, REQUESTS[(round / 3) % REQUESTS.length]),
        () => damagedRequest(random, random.pick(INTRICATE)),
        () => badProperty(random, properties),
      ][round % 3]();
      const { answer, changed } = await flaws.probe(rig, action, input);
      if (answer.isError) tally.refused++;
      if (changed.length === 0) continue;
      // Some damage leaves a request that makes sense. What it stored has to be readable.
      tally.applied++;
      for (const name of changed.filter((other) => /\.(scene|prefab)$/.test(other))) {
        const { body } = await rig.agent.call('scene_query.tree', {
          document: `db://${name.slice('game/'.length)}`,
        });
        flaws.note(
          body?.error && body.error.code !== 'ASSET_NOT_FOUND' && body.error.message,
          action.name,
          input,
        );
      }
      restore(rig.root, clean);
    }
    expect(flaws.list()).toEqual([]);
    expect(tally.refused).toBeGreaterThan(tally.requests / 2);
    tell('bad requests', { ...tally, ...(await rig.expectHealthy()) });
  },
  PATIENCE,
);
