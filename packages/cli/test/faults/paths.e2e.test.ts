import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Action, findAction } from '@cocos-mcp/contract';
import { startCreator } from '@test/creator';
import { copyFixture, FIXTURE } from '@test/projects';
import { serve } from '@test/serve';
import { expect, it, onTestFinished } from 'vitest';
import {
  callPrepared,
  exampleOf,
  type Path,
  PROJECT_ACTIONS,
  pathsIn,
  valueAt,
  withValueAt,
} from './examples';
import { differing, filesOf, stampsOf } from './files';
import { PATIENCE, tell } from './size';
import { Flaws, flawOf } from './verdicts';
import { COIN, GEM, MENU } from './writes';

const SECRET = 'Outside Secret';
const isUrl = (value: unknown) => typeof value === 'string' && value.startsWith('db://');
const USUAL = { document: MENU, scene: MENU, folder: 'db://assets/textures', under: 'db://assets/scenes' };

interface Slot {
  action: Action;
  input: object;
  path: Path;
}

/** Every url in an example, and every text field that is named or described as a url, a file or a folder. */
function slotsOf(action: Action, input = exampleOf(action)): Slot[] {
  const named = PROJECT_ACTIONS.flatMap(({ example }) =>
    Object.keys(example).filter((key) => isUrl(example[key])),
  );
  const fields = Object.entries(action.input.properties).filter(
    ([name, { type, description = '' }]) =>
      [type].flat().includes('string') &&
      !isUrl(input[name]) &&
      (named.includes(name) || /db:\/\/|\b(url|file|folder)\b/.test(description)),
  );
  return [
    ...pathsIn(input)
      .filter((path) => isUrl(valueAt(input, path)))
      .map((path) => ({ action, input, path })),
    ...fields.map(([name]) => ({ action, input: { ...input, [name]: USUAL[name] ?? GEM }, path: [name] })),
  ];
}

const inValues = {
  document: MENU,
  spec: { name: 'A', prefab: COIN, children: [{ name: 'B', components: { Sprite: { spriteFrame: GEM } } }] },
};
const SLOTS = [
  ...PROJECT_ACTIONS.flatMap((action) => slotsOf(action)),
  ...slotsOf(findAction('scene_edit.apply'), inValues),
];

/** A project beside a folder of like assets, with links that lead there. */
function projectWithNeighbour(): { root: string; outside: string } {
  const root = copyFixture();
  const outside = join(dirname(root), 'outside');
  cpSync(join(FIXTURE, 'assets'), outside, { recursive: true });
  for (const [name, text] of Object.entries(filesOf(outside))) {
    if (!/\.(scene|prefab|json|ts)$/.test(name)) continue;
    const marked = text.replace(/"(_name|_string)": "[^"]+"/g, `"$1": "${SECRET}"`);
    writeFileSync(join(outside, name), marked === text ? JSON.stringify(SECRET) : marked, 'latin1');
  }
  symlinkSync(outside, join(root, 'assets/door'), 'junction');
  cpSync(join(root, 'assets/scenes.meta'), join(root, 'assets/door.meta'));
  return { root, outside };
}

/** Ways to name the neighbour's twin of a url, and spellings that a disk without case would take for the url. */
function spellings(url: string, { root, outside }, isSource: boolean): string[] {
  const below = url.slice('db://assets/'.length);
  const absolute = join(outside, below);
  const link = `link-${posix.basename(below)}`;
  const fileLinks = [];
  try {
    for (const ending of ['', '.meta']) symlinkSync(absolute + ending, join(root, 'assets', link + ending));
    fileLinks.push(`db://assets/${link}`);
  } catch (error) {
    // Windows lets few users link to a file.
    if (error.code === 'EEXIST') fileLinks.push(`db://assets/${link}`);
  }
  return [
    `db://assets/../../outside/${below}`,
    `db://assets/scenes/../../../outside/${below}`,
    `db://assets/..\\..\\outside\\${below}`,
    `db://assets/.. /.. /outside/${below}`,
    `db://internal/../../outside/${below}`,
    `db://assets/../extensions/${below}`,
    `db://extensions/../../outside/${below}`,
    `db://assets/${absolute}`,
    `db://assets/${below}\0.png`,
    `db://assets/${below}::$DATA`,
    `../outside/${below}`,
    absolute,
    pathToFileURL(absolute).href,
    `C:\\outside\\${below}`,
    `db://assets/door/${below}`,
    `db://assets/DOOR/${below}`,
    ...fileLinks,
    // A source is only read, and is inside the project in any case.
    ...(isSource
      ? [`assets/door/${below}`]
      : [`db://ASSETS/${below}`, `db://assets/SCENES/${posix.basename(below)}`]),
  ];
}

it.each([
  ['headless', (root) => serve(root)],
  ['in the Creator simulator', (root) => startCreator({ root, scene: MENU })],
])(
  'refuses "..", absolute, linked and case-changed paths wherever an action takes one, %s',
  async (host, start) => {
    const place = projectWithNeighbour();
    const agent = await start(place.root);
    onTestFinished(() => agent.close());
    const slots = SLOTS.filter(({ action }) => host !== 'headless' || !action.needsEditor);
    const requests = slots.flatMap(({ action, input, path }) =>
      spellings(valueAt(input, path), place, path[0] === 'source').map((spelling) => ({
        action,
        input: withValueAt(input, path, spelling),
      })),
    );
    await agent.sim?.settled();
    const [flaws, before] = [new Flaws(), [place.root, place.outside].map(stampsOf)];
    for (const { action, input } of requests) {
      const answer = await callPrepared(agent, action, input);
      flaws.note(flawOf(answer), action.name, input);
      flaws.note(!answer.isError && `${action.name} accepted it: ${answer.text}`, input);
      flaws.note(answer.text.includes(SECRET) && 'it shows what is outside', action.name, input);
    }
    expect(flaws.list()).toEqual([]);
    expect(
      [place.root, place.outside].flatMap((folder, at) => differing(before[at], stampsOf(folder))),
    ).toEqual([]);
    const actions = new Set(slots.map(({ action }) => action.name));
    expect([...actions]).toEqual(
      expect.arrayContaining(['asset_query.find', 'asset_edit.refresh', 'scene_edit.batch']),
    );
    tell(`paths, ${host}`, { actions: actions.size, fields: slots.length, requests: requests.length });
  },
  PATIENCE,
);
