import { writeFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { findAction } from '@cocos-mcp/contract';
import { fileOf } from '@test/documents';
import { crateFbx } from '@test/models';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { type Files, filesOf, restore } from './files';
import { Rig } from './rig';
import {
  addSamples,
  binaryFbx,
  effect,
  gzippedCells,
  packedArray,
  readersOf,
  sampleUrl,
  sheet,
  tiledMap,
} from './samples';
import { PATIENCE, SOAK, tell } from './size';
import { Flaws } from './verdicts';

const HEAP_MEGABYTES = 256;
const slowest = {};
let rig: Rig;
let clean: Files;

beforeAll(async () => {
  rig = await Rig.start({ heapMegabytes: HEAP_MEGABYTES });
  await addSamples(rig.agent, rig.root);
  clean = filesOf(rig.root);
}, PATIENCE);
afterEach(() => restore(rig.root, clean));
afterAll(() => rig.close());

const times = (count: number, make: (index: number) => unknown) =>
  Array.from({ length: count }, (_, index) => make(index));
const json = (change) => (sound: string) => {
  const value = JSON.parse(sound);
  change(value);
  return JSON.stringify(value);
};
const withNodes = (nodes: object[], roots = [0]) =>
  json((model) => Object.assign(model, { nodes, scenes: [{ nodes: roots }], skins: [], animations: [] }));
const ofType = (elements, type: RegExp) => elements.filter(({ __type__ }) => type.test(__type__));
const linkTo = (elements, element) => ({ __id__: elements.indexOf(element) });
const fullLayer = () => gzippedCells(Buffer.from(new Uint32Array(1_000_000).fill(1).buffer));

/** What it is, the sample that it replaces, how it is made of that, and what a reply has to say. */
const EXCESSES: [string, string, (sound: string) => string | Buffer, RegExp][] = [
  [
    'a model of 60,000 nodes',
    'Squire.gltf',
    withNodes(
      times(60_000, () => ({})),
      times(60_000, Number),
    ),
    /50,000 nodes/,
  ],
  [
    'a model of 10,000 levels',
    'Squire.gltf',
    withNodes(times(10_000, (at) => ({ children: at < 9999 ? [at + 1] : [] }))),
    /500 levels/,
  ],
  [
    'nodes that double at each level',
    'Squire.gltf',
    withNodes(times(60, (at) => ({ children: at < 59 ? [at + 1, at + 1] : [] }))),
    /twice/,
  ],
  [
    'a billion implied vertices',
    'Squire.gltf',
    json(({ accessors }) => Object.assign(accessors[0], { count: 999_999_999, bufferView: undefined })),
    /256 MiB/,
  ],
  [
    'an array that unpacks to 1 GiB',
    'Chest.fbx',
    () => binaryFbx(crateFbx(), { Vertices: packedArray(2 ** 27, deflateSync(Buffer.alloc(2 ** 20))) }),
    /256 MiB/,
  ],
  [
    'a take of ten years',
    'Crate.fbx',
    (sound) => sound.replace('"A",46186158000', '"A",1.5e19'),
    /1,000,000 frames/,
  ],
  [
    'a node under its child',
    'Crate.fbx',
    (sound) => sound.replace('C: "OO",2,1', '$&\nC: "OO",1,2'),
    /two parents/,
  ],
  ['one brace too many', 'Crate.fbx', (sound) => `${sound}}`, /brace/],
  [
    'a map of ten billion cells',
    'Field.tmx',
    () => tiledMap(100_000, '<data encoding="csv">1</data>'),
    /1,000,000 cells/,
  ],
  ['a full map of a million cells', 'Cave.tmx', () => tiledMap(1000, fullLayer()), /250,000 tiles/],
  ['cells that unpack to 64 MiB', 'Cave.tmx', () => tiledMap(2, gzippedCells(Buffer.alloc(2 ** 26))), /gzip/],
  [
    'layers with more cells than they state',
    'Cave.tmx',
    () => tiledMap(2, fullLayer()).replace(/<layer.*<\/layer>/s, (layer) => layer.repeat(50)),
    /gzip/,
  ],
  [
    'a layer of a negative size',
    'Cave.tmx',
    () =>
      tiledMap(1000, fullLayer()).replace(
        /<layer.*<\/layer>/s,
        (layer) => `${layer.repeat(50)}<layer width="-1e9" height="1"/>`,
      ),
    /size|cells/,
  ],
  [
    'groups in 50,000 levels',
    'Field.tmx',
    (sound) => sound.replace('<layer', `${'<group>'.repeat(50_000)}${'</group>'.repeat(50_000)}$&`),
    /nested|levels/,
  ],
  [
    'entities that multiply',
    'Field.tmx',
    (sound) =>
      sound
        .replace('<map', `<!DOCTYPE map [<!ENTITY a "${'x'.repeat(9000)}">]>$&`)
        .replace('Ground', '&a;'.repeat(100_000)),
    /XML/,
  ],
  [
    'a map of 300,000 tags',
    'Field.tmx',
    () => tiledMap(1000, `<data>${'<tile gid="1"/>'.repeat(300_000)}</data>`),
    /250,000 tags/,
  ],
  [
    'a map of 20 MB',
    'Field.tmx',
    () => tiledMap(1000, `<data encoding="csv">${'1,'.repeat(10_000_000)}</data>`),
    /MiB/,
  ],
  ['a sheet of 100,000 frames', 'Icons.plist', () => sheet(times(100_000, String)), /MiB|tags/],
  ['a sheet of 10,000 frames', 'Icons.plist', () => sheet(times(10_000, String)), /"url"/],
  [
    'a font of a million characters',
    'Digits.fnt',
    (sound) => sound + times(1_000_000, (id) => `char id=${id}\n`).join(''),
    /100,000|MiB/,
  ],
  [
    'aliases that multiply',
    'Glow.effect',
    () =>
      effect(
        `  a0: &a0 [1]\n${times(30, (at) => `  a${at + 1}: &a${at + 1} [*a${at}, *a${at}]\n`).join('')}`,
      ),
    /alias/,
  ],
  [
    'an alias inside itself',
    'Glow.effect',
    () => effect('  techniques: &all\n  - name: *all\n    passes: *all'),
    /./,
  ],
  [
    '100,000 blank lines',
    'Glow.effect',
    (sound) => sound.replace('  - name: blended', `${'\n'.repeat(100_000)}$&`),
    /"techniques"/,
  ],
  [
    '100,000 comments that never end',
    'Glow.effect',
    (sound) => sound + '/* '.repeat(100_000),
    /"techniques"/,
  ],
  [
    '30,000 programs that never end',
    'Glow.effect',
    (sound) => sound + 'CCProgram a %{ '.repeat(30_000),
    /"techniques"/,
  ],
  [
    'a state machine inside itself',
    'Hero.animgraph',
    json((all) => {
      ofType(all, /SubStateMachine/)[0]._stateMachine = linkTo(all, ofType(all, /\.StateMachine/)[0]);
    }),
    /circle/,
  ],
  [
    'a blend of itself',
    'Hero.animgraph',
    json((all) => {
      ofType(all, /Blend1DItem/)[0].motion = linkTo(all, ofType(all, /Blend1D$/)[0]);
    }),
    /circle/,
  ],
  [
    'blends that multiply at each level',
    'Hero.animgraph',
    json((all) => {
      const [[blend], [item]] = [ofType(all, /Blend1D$/), ofType(all, /Blend1DItem/)];
      let motion = item.motion;
      for (let level = 0; level < 12; level++) {
        const link = { __id__: all.push({ ...item, motion }) - 1 };
        motion = { __id__: all.push({ ...blend, _items: Array(8).fill(link) }) - 1 };
      }
      item.motion = motion;
    }),
    /limit/,
  ],
];

/** They make files of megabytes. */
const LARGE = /million|MB|MiB|frames|50,000 levels|300,000/;

it.each(EXCESSES.filter(([what], index) => SOAK || (index % 2 === 1 && !LARGE.test(what))))(
  'copes with %s',
  { timeout: PATIENCE },
  async (what, name, make, said) => {
    const [flaws, url, replies] = [new Flaws(), sampleUrl(name), []];
    writeFileSync(fileOf(rig.root, url), make(Buffer.from(clean[url.slice(5)], 'latin1').toString()));
    for (const [action, input] of readersOf(url)) {
      const start = performance.now();
      const { answer } = await flaws.probe(rig, findAction(action), input);
      slowest[what] = Math.max(slowest[what] ?? 0, Math.round(performance.now() - start));
      replies.push(answer.text);
    }
    expect(flaws.list()).toEqual([]);
    expect(replies.join()).toMatch(said);
  },
);

it('has done all that with a heap of 256 MB, and no restart', async () => {
  tell('asset limits', { slowest, ...(await rig.expectHealthy()) });
});
