import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findAction, isWrite } from '@cocos-mcp/contract';
import { answerOf } from '@test/agent';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { damaged, damagedText } from './damage';
import { ACTIONS, callPrepared, exampleOf, PROJECT_ACTIONS, pathsIn } from './examples';
import { differing, type Files, filesOf, restore, stampsOf } from './files';
import { Rig } from './rig';
import { dice, PATIENCE, sized, tell } from './size';
import { Flaws, flawOf } from './verdicts';
import { COIN, GEM, LEVEL, MENU, WRITES } from './writes';

const EAST = 'Canvas/World/EastIsland';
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
const clip = { tracks: [{ node: 'Icon', property: 'position', keys: [[0, [0, 0, 0]]] }] };
/** Every declared example, and what the examples leave out. */
const REQUESTS = [
  ...ACTIONS.map((action) => ({ action, input: exampleOf(action) })),
  ...[
    ...Object.values(WRITES),
    ...ops.map((op) => ({ action: 'scene_edit.batch', input: { document: LEVEL, ops: [op] } })),
    { action: 'asset_edit.create', input: { asset: 'db://assets/a.anim', values: clip } },
  ].map(({ action, input }) => ({ action: findAction(action), input })),
];

let rig: Rig;
let clean: Files;

beforeAll(async () => {
  rig = await Rig.start();
  writeFileSync(join(rig.root, 'settings/cocos-mcp.json'), '{"formatVersion":1,"permissions":{"read":true}}');
  for (const command of ['init', 'add .', '-c user.name=T -c user.email=t@example.invalid commit -m T', 'gc'])
    execFileSync('git', command.split(' '), { cwd: rig.root, stdio: 'ignore' });
  clean = filesOf(rig.root);
}, PATIENCE);
afterAll(() => rig.close());

/** The HTTP server refuses a `__proto__` key before any tool sees it. */
function refusedByHttp(error: Error) {
  if (!/forbidden prototype|not valid JSON/.test(error.message)) throw error;
  return answerOf({ text: '{"error":{"code":"INVALID_ARGUMENT"}}', isError: true });
}

/** Sends a request, and notes a bad reply or a file that changed with no write applied. */
async function check(flaws: Flaws, action, input, ...context) {
  const before = stampsOf(dirname(rig.root));
  const answer = await callPrepared(rig.agent, action, input).catch(refusedByHttp);
  flaws.note(flawOf(answer), action.name, input, ...context);
  const changed = differing(before, stampsOf(dirname(rig.root))).filter(
    (name) => !name.startsWith('game/temp'),
  );
  const allowed = answer.body?.status === 'applied' ? /^game\/(assets|settings\/v2)\// : /^$/;
  const stray = changed.find((name) => !allowed.test(name));
  flaws.note(stray && `changed ${stray}`, action.name, input, ...context);
  return { answer, changed };
}

it(
  'answers or refuses every generated request, and a refusal changes no file',
  async () => {
    const [random, flaws] = [dice(), new Flaws()];
    const tally = { requests: sized(700, 10_000), actions: ACTIONS.length, refused: 0, applied: 0 };
    for (let round = 0; round < tally.requests; round++) {
      const { action, input: good } = REQUESTS[round % REQUESTS.length];
      const { projectId: _id, ...fields } = action.input.properties;
      let input = damaged(random, good, pathsIn(good), fields);
      if (random.below(3) === 0) input = damaged(random, input);
      // A wait that is asked for is no hang.
      if ('timeoutMs' in fields && !(Number(input.timeoutMs ?? Number.NaN) < 10)) input.timeoutMs = 10;
      const { answer, changed } = await check(flaws, action, input);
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

it(
  'reads or refuses every damaged file, and never writes over one that is broken',
  async () => {
    const [random, flaws] = [dice(1), new Flaws()];
    const names = Object.keys(clean).filter((name) => clean[name] !== null);
    const kinds = [
      /\.scene$/,
      /\.scene$/,
      /\.prefab$/,
      /\.prefab$/,
      /\.(png|scene|prefab|ts)\.meta$/,
      /^settings\/v2/,
    ];
    // Type checking reads none of these files, and takes long.
    const actions = PROJECT_ACTIONS.filter(
      ({ name, needsEditor }) => !needsEditor && !/diagnostics|job/.test(name),
    );
    const tally = { files: sized(200, 10_000), calls: 0, refused: 0 };
    for (let round = 0; round < tally.files; round++) {
      const name = random.pick(names.filter((other) => kinds[round % kinds.length].test(other)));
      const [path, url] = [join(rig.root, name), `db://${name.replace(/\.meta$/, '')}`];
      const text = damagedText(random, clean[name]);
      writeFileSync(path, text, 'latin1');
      const document =
        /\.(scene|prefab)$/.test(url) && random.below(4) > 0 ? url : random.pick([MENU, LEVEL]);
      const action = random.pick(actions);
      const example = exampleOf(action);
      if ('document' in example && !isWrite(action)) example.document = document;
      if (example.asset === GEM && name.startsWith('assets/')) example.asset = url;
      const node = { [MENU]: 'Canvas/Buttons', [LEVEL]: EAST }[document] ?? '/';
      const edit = random.pick([
        { op: 'set', node, props: { scale: [2, 2, 2] } },
        { op: 'create', parent: node, spec: { name: 'New', template: 'Label' } },
        { op: node === '/' ? 'set' : random.pick(['duplicate', 'delete']), node },
      ]);
      let wrote = false;
      for (const [each, input] of [
        [findAction('scene_query.get'), { document, node }],
        [action, example],
        [findAction('scene_edit.batch'), { document, ops: [edit] }],
      ]) {
        const { answer, changed } = await check(flaws, each, input, name, `round ${round}`);
        wrote ||= changed.length > 0;
        tally.calls++;
        if (answer.isError) tally.refused++;
      }
      const now = wrote ? filesOf(rig.root)[name] : readFileSync(path, 'latin1');
      flaws.note(
        !parses(text) && now !== undefined && now !== text && 'a broken file was written over',
        name,
        round,
      );
      if (wrote) restore(rig.root, clean);
      else writeFileSync(path, clean[name], 'latin1');
    }
    expect(flaws.list()).toEqual([]);
    expect(tally.refused).toBeGreaterThan(tally.files / 10);
    tell('damaged files', { ...tally, ...(await rig.expectHealthy()) });
  },
  PATIENCE,
);

function parses(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
