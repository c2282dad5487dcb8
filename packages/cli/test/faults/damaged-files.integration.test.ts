import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findAction, isWrite } from '@cocos-mcp/contract';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { damagedText, excerpt } from './damage';
import { exampleOf, PROJECT_ACTIONS } from './examples';
import { type Files, filesOf, restore } from './files';
import { Rig } from './rig';
import { type Dice, dice, PATIENCE, sized, tell } from './size';
import { Flaws, flawOf } from './verdicts';
import { EAST, furnish, GEM, LEVEL, MENU, MORE_ASSETS } from './writes';

const DOCUMENT = /\.(scene|prefab)$/;
const NOT_JSON = /\.(ts|png)$/;
/** Taken in turn, so that documents get most of the damage. */
const KINDS = [
  ...[/\.scene$/, /\.prefab$/, /\.scene$/, /\.prefab$/, /\.scene$/],
  ...[/^assets.*\.meta$/, /^settings\/v2/, /\.(p?mtl|anim)$/, NOT_JSON],
];
// Type checking takes long, and is TypeScript's own work.
const ACTIONS = PROJECT_ACTIONS.filter(
  ({ name, needsEditor }) => !needsEditor && !/diagnostics|job/.test(name),
);

/** A read of the damaged file, the example of any action, and an edit. */
function callsAbout(url: string, { pick, below }: Dice) {
  const document = DOCUMENT.test(url) && below(4) > 0 ? url : pick([MENU, LEVEL]);
  const node = { [MENU]: 'Canvas/Buttons', [LEVEL]: EAST }[document] ?? '/';
  const action = pick(ACTIONS);
  const example = exampleOf(action);
  const isAsset = url.startsWith('db://assets/');
  if ('document' in example && !isWrite(action)) example.document = document;
  if (example.asset === GEM && isAsset) example.asset = url;
  const op = pick([
    { op: 'set', node, props: { scale: [2, 2, 2] } },
    { op: 'create', parent: node, spec: { name: 'New', template: 'Label' } },
    { op: pick(['duplicate', 'delete']), node },
  ]);
  return [
    isAsset && !DOCUMENT.test(url)
      ? ['asset_query.info', { asset: url }]
      : ['scene_query.get', { document, node }],
    [action.name, example],
    url in MORE_ASSETS
      ? ['asset_edit.configure', { asset: url, values: MORE_ASSETS[url] }]
      : ['scene_edit.batch', { document, ops: [op] }],
  ];
}

function isBroken(text: string): boolean {
  try {
    JSON.parse(text);
    return false;
  } catch {
    return true;
  }
}

let rig: Rig;
let clean: Files;

beforeAll(async () => {
  rig = await Rig.start();
  await furnish(rig);
  clean = filesOf(rig.root);
}, PATIENCE);
afterEach(() => restore(rig.root, clean));
afterAll(() => rig.close());

const CANVAS = { document: MENU, node: 'Canvas' };
it.each([
  ['scenes/Menu.scene', /"x": 640/, '"x": {"__id__": 2}', 'scene_query.get', CANVAS, undefined],
  [
    'textures/gem.png.meta',
    /"name": "spriteFrame"/,
    '"name": {"toString": 1}',
    'asset_query.info',
    { asset: GEM },
    'UNREADABLE_FILE',
  ],
  [
    'textures/gem.png',
    /^.*/s,
    'version https://git-lfs',
    'asset_edit.configure',
    { asset: GEM, values: { borderTop: 1 } },
    'UNREADABLE_FILE',
  ],
  [
    'textures/gem.png.meta',
    /"uuid": "/,
    `$&${'x'.repeat(50_000)}`,
    'asset_query.info',
    { asset: GEM },
    'LIMIT_EXCEEDED',
  ],
  [
    'textures/gem.png.meta',
    /true/,
    '['.repeat(20_000) + ']'.repeat(20_000),
    'asset_edit.move',
    { asset: GEM, to: 'db://assets/a.png' },
    undefined,
  ],
])('copes with rare damage in %s: %s', async (name, sound, damage, action, input, code) => {
  expect(clean[`assets/${name}`]).toMatch(sound);
  writeFileSync(join(rig.root, 'assets', name), clean[`assets/${name}`].replace(sound, damage), 'latin1');
  const { answer } = await new Flaws().probe(rig, findAction(action), input);
  expect([flawOf(answer), answer.body.error?.code]).toEqual([undefined, code]);
});

it(
  'reads or refuses every damaged file, and never writes over one that is broken',
  async () => {
    const [random, flaws] = [dice(), new Flaws()];
    const names = Object.keys(clean).filter((name) => clean[name] !== null);
    const tally = { files: sized(200, 4000), calls: 0, refused: 0 };
    for (let round = 0; round < tally.files; round++) {
      const name = random.pick(names.filter((other) => KINDS[round % KINDS.length].test(other)));
      const [path, isJson] = [join(rig.root, name), !NOT_JSON.test(name)];
      const text = damagedText(random, clean[name], isJson);
      const damage = excerpt(text, clean[name]);
      writeFileSync(path, text, 'latin1');
      let wrote = false;
      for (const [action, input] of callsAbout(`db://${name.replace(/\.meta$/, '')}`, random)) {
        const { answer, changed } = await flaws.probe(rig, findAction(action), input, name, damage);
        wrote ||= changed.length > 0;
        tally.calls++;
        if (answer.isError) tally.refused++;
      }
      const now = (wrote ? filesOf(rig.root)[name] : readFileSync(path, 'latin1')) ?? text;
      flaws.note(now !== text && isJson && isBroken(text) && 'a broken file was written over', name, damage);
      if (wrote) restore(rig.root, clean);
      else writeFileSync(path, clean[name], 'latin1');
    }
    expect(flaws.list()).toEqual([]);
    expect(tally.refused).toBeGreaterThan(tally.files / 10);
    tell('damaged files', { ...tally, ...(await rig.expectHealthy()) });
  },
  PATIENCE,
);
