import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findAction } from '@cocos-mcp/contract';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { damagedFile, excerpt } from './damage';
import { type Files, filesOf, restore } from './files';
import { Rig } from './rig';
import { addSamples, FLAT, readersOf, sampleUrl } from './samples';
import { dice, PATIENCE, sized, tell } from './size';
import { trueTypeFont } from './true-type';
import { Flaws } from './verdicts';

let rig: Rig;
let clean: Files;

beforeAll(async () => {
  rig = await Rig.start();
  await addSamples(rig.agent, rig.root);
  clean = filesOf(rig.root);
}, PATIENCE);
afterEach(() => restore(rig.root, clean));
afterAll(() => rig.close());

const putSample = (name: string, change: (sound: string) => string) =>
  writeFileSync(join(rig.root, 'assets/samples', name), change(clean[`assets/samples/${name}`]), 'latin1');

it('names in check each file whose format shows that it is cut short', async () => {
  const names = [
    'Knight.glb',
    'Squire.gltf',
    'Chest.fbx',
    'Icons.plist',
    'Sparks.plist',
    'Field.tmx',
    'Tiles.tsx',
    'Boy.json',
    'Hero_ske.json',
    'Hero_tex.json',
    'Hero.animgraph',
  ];
  const named = async (name: string) => {
    const { problems } = await rig.agent.ok('project_query.check', { under: sampleUrl(name) });
    return problems.length > 0;
  };
  const wrong = [];
  for (const name of names) {
    if (await named(name)) wrong.push(`whole ${name}`);
    putSample(name, (sound) => sound.slice(0, sound.length * 0.9));
    if (!(await named(name))) wrong.push(name);
    putSample(name, (sound) => sound);
  }
  expect(wrong).toEqual([]);
});

it.each([
  ['Digits.fnt', 'xadvance=8', 'xadvance=x', /"x" as a xadvance/],
  ['Icons.plist', '{8,8}}', '{8,8.8.8}}', /no number/],
  ['Icons.plist', '>frames<', '>frame<', /no dictionary of frames/],
])('keeps the meta of %s when %s becomes %s', async (name, sound, damage, cause) => {
  putSample(name, (text) => text.replace(sound, damage));
  expect(await rig.agent.ok('asset_edit.refresh')).toMatchObject({
    status: 'unchanged',
    warnings: [expect.stringMatching(cause)],
  });
  const { problems } = await rig.agent.ok('project_query.check', { under: sampleUrl(name) });
  expect(problems).toMatchObject([{ kind: 'broken_asset', message: expect.stringMatching(cause) }]);
});

it('reads an FBX text with a Windows path that ends in a backslash', async () => {
  putSample('Crate.fbx', (text) => text.replace('FBXVersion', 'Folder: "C:\\art\\"\n$&'));
  expect(await rig.agent.ok('asset_query.info', { asset: sampleUrl('Crate.fbx') })).toMatchObject({
    nodes: 2,
  });
});

it('names the characters of a TTF that are damaged', async () => {
  const check = async () => (await rig.agent.call('scene_query.layout', { document: FLAT })).text;
  expect(await check()).not.toMatch(/Boxes.ttf/);
  const place = trueTypeFont().readUInt32BE(trueTypeFont().indexOf('loca') + 8) + 2;
  putSample('Boxes.ttf', (font) => `${font.slice(0, place)}\x7f\xff${font.slice(place + 2)}`);
  expect(await check()).toMatch(/Boxes.ttf/);
});

it("finds an atlas's image whatever space is around its name", async () => {
  putSample('Boy.atlas', (text) => text.replace('\npage.png', '\xef\xbb\xbflost.png '));
  expect((await rig.agent.call('project_query.check')).text).toContain('needs the image lost.png,');
});

it(
  'reads or refuses every damaged model, atlas, map, font, effect and graph, and its meta',
  async () => {
    const [random, flaws] = [dice(), new Flaws()];
    const samples = Object.keys(clean).filter((name) =>
      /^assets\/samples\/(?!.*\.(meta|scene|anim|png)$)/.test(name),
    );
    const tally = { files: sized(12, 500), calls: 0, refused: 0 };
    for (let round = 0; round < tally.files; round++) {
      const sample = random.pick(samples);
      const name = random.below(5) === 0 ? `${sample}.meta` : sample;
      const content = damagedFile(random, clean[name]);
      writeFileSync(join(rig.root, name), content, 'latin1');
      for (const [action, input] of readersOf(`db://${sample}`, Buffer.from(content, 'latin1'))) {
        const { answer } = await flaws.probe(
          rig,
          findAction(action),
          input,
          name,
          excerpt(content, clean[name]),
        );
        tally.calls++;
        if (answer.isError) tally.refused++;
      }
      restore(rig.root, clean);
    }
    expect(flaws.list()).toEqual([]);
    expect(tally.refused).toBeGreaterThan(tally.files / 10);
    tell('damaged assets', { ...tally, ...(await rig.expectHealthy()) });
  },
  PATIENCE,
);
