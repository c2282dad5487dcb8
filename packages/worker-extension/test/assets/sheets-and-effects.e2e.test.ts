import { writeFileSync } from 'node:fs';
import { engines } from '@test/engine-recorded';
import { serve } from '@test/serve';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { change, errorOf, HOSTS, pathIn, type Session, textIn, url } from './hosts';

const MENU = url('scenes/Menu.scene');
const blank = (width: number, height: number) =>
  PNG.sync.write(new PNG({ width, height })).toString('base64');
const create = (game: Session, name: string, values: object) =>
  game.ok('asset_edit.create', { asset: url(name), values });
const info = (game: Session, name: string) => game.ok('asset_query.info', { asset: url(name) });
const SLICES = { image: url('art/hero.png'), grid: [4, 3], cell: [16, 20], margin: 1, spacing: 2, count: 11 };
const TINTS = [
  {
    node: 'Box',
    component: 'cc.MeshRenderer',
    property: 'materials.0.mainColor',
    keys: [
      [0, '#000000'],
      [1, '#ff0000'],
    ],
  },
  {
    node: 'Box',
    component: 'cc.MeshRenderer',
    property: 'materials.0.tilingOffset.2',
    keys: [
      [0, 0],
      [1, 4],
    ],
  },
];

async function withSheet(game: Session) {
  await game.ok('asset_edit.import', { asset: SLICES.image, base64: blank(72, 66) });
  await create(game, 'art/hero.plist', { grid: [4, 3], margin: 1, spacing: 2, count: 11 });
  await create(game, 'Walk.anim', { tracks: [{ node: 'Coin', frames: url('art/hero.plist') }, ...TINTS] });
  return game;
}

describe.each(HOSTS)('assets from values on the %s host', (_, start) => {
  let game: Session;
  const configure = (name: string, values: object) =>
    change(game, 'asset_edit.configure', { asset: url(name), values });
  const refusal = async (name: string, values: object) =>
    (await errorOf(game, 'asset_edit.create', { asset: url(name), values })).message;
  beforeAll(async () => {
    game = await withSheet(await start());
  });
  afterAll(() => game.close());

  it('plays the frames of a sheet or a folder in the order of their numbers, and reads back', async () => {
    const { values } = await info(game, 'Walk.anim');
    const [walk, ...tints] = values.tracks;
    expect([values.sample, walk.frames, walk.keys[10], tints]).toEqual([
      12,
      url('art/hero.plist'),
      [10 / 12, url('art/hero.plist/hero_10')],
      TINTS,
    ]);
    expect((await configure('Walk.anim', values)).status).toBe('unchanged');
    for (const name of ['run10', 'run2'])
      await game.ok('asset_edit.import', { asset: url(`run/${name}.png`), base64: blank(2, 2) });
    writeFileSync(pathIn(game, 'run/run1.png'), blank(2, 2), 'base64');
    await create(game, 'Run.anim', { sample: 4, tracks: [{ frames: url('run') }] });
    const run = (await info(game, 'Run.anim')).values;
    expect([run.duration, run.tracks[0].frames]).toEqual([0.75, url('run')]);
    expect(run.tracks[0].keys).toEqual(
      [1, 2, 10].map((name, index) => [index / 4, url(`run/run${name}.png`)]),
    );
    expect(await refusal('None.anim', { tracks: [{ frames: url('scripts') }] })).toContain(
      'a folder with images',
    );
  });

  it('slices a sheet again, keeps the borders of its frames, and warns of one that is in use', async () => {
    const { values, frames } = await info(game, 'art/hero.plist');
    expect([values, frames.length]).toEqual([SLICES, 11]);
    await configure('art/hero.plist/hero_1', { borderLeft: 3 });
    const { warnings } = await configure('art/hero.plist', { cell: [36, 33], margin: 0, spacing: 0 });
    expect(String(warnings)).toContain('hero_4, which db://assets/Walk.anim uses');
    expect((await info(game, 'art/hero.plist')).values).toEqual({
      image: SLICES.image,
      grid: [2, 2],
      cell: [36, 33],
    });
    expect(await info(game, 'art/hero.plist/hero_1')).toMatchObject({
      size: [36, 33],
      values: { borderLeft: 3 },
    });
    expect(await refusal('art/odd.plist', { image: SLICES.image, grid: [5, 3] })).toContain('72 by 66');
    expect(await refusal('far.plist', { image: SLICES.image, grid: [4, 3] })).toContain(
      'an image in db://assets',
    );
  });

  it('makes an auto atlas', async () => {
    await create(game, 'run/all.pac', { maxWidth: 2048, filterUnused: false });
    await configure('run/all.pac', { padding: 4 });
    expect((await info(game, 'run/all.pac')).values).toMatchObject({
      maxWidth: 2048,
      filterUnused: false,
      padding: 4,
    });
  });

  it.each(['sprite', 'unlit'])(
    'writes the %s effect, whose properties a material takes',
    async (template) => {
      const [effect, fragment] = [`${template}.effect`, 'if (amount > 0.5) {\n  color.rgb = flash.rgb;\n}'];
      const properties = { amount: 0.5, flash: '#ff8800', drift: [1, 2], noise: 'texture' };
      expect((await create(game, effect, { template, properties, fragment })).warnings).toBeUndefined();
      expect((await info(game, effect)).values).toEqual({ template, properties, fragment });
      writeFileSync(pathIn(game, effect), `\uFEFF${textIn(game, effect).replaceAll('\n', ' \r\n').trim()}`);
      await configure(effect, { properties: { drift: null, amount: 1 } });
      expect((await info(game, effect)).values.properties).toEqual({
        amount: 1,
        flash: '#ff8800',
        noise: 'texture',
      });
      await create(game, `${template}.mtl`, { effect: url(effect), flash: '#00ff00', noise: SLICES.image });

      await change(game, 'asset_edit.write', {
        asset: url(effect),
        content: `// Mine\n${textIn(game, effect)}`,
      });
      const { values, properties: names } = await info(game, effect);
      expect([values, names]).toEqual([undefined, expect.arrayContaining(['amount', 'flash'])]);
      const error = await errorOf(game, 'asset_edit.configure', {
        asset: url(effect),
        values: { fragment: '' },
      });
      expect(error.message).toContain('not as a template wrote it');
    },
  );
});

describe.each(engines('sheets and material tracks play in the engine'))(
  'a clip in %s',
  (_, { startEngine }) => {
    it("shows a sheet's cells, and drives a material", async () => {
      const game = await withSheet(await serve());
      onTestFinished(() => game.close());
      await create(game, 'Box.mtl', { effect: 'unlit', mainTexture: SLICES.image });
      const Animation = { clips: [url('Walk.anim')], defaultClip: url('Walk.anim') };
      const box = {
        name: 'Box',
        template: 'Cube',
        components: { MeshRenderer: { material: url('Box.mtl') } },
      };
      await change(game, 'scene_edit.apply', {
        document: MENU,
        node: 'Canvas',
        spec: { components: { Animation }, children: [box] },
      });
      const engine = await startEngine(game.root);
      const { root, errors } = await engine.run(MENU);
      const canvas = root.getChildByName('Canvas');
      const state = canvas.getComponent('cc.Animation').getState('Walk');
      state.setTime(0.5);
      state.sample();
      const { x, y, width, height } = canvas.getChildByName('Coin').getComponent('cc.Sprite')
        .spriteFrame.rect;
      expect([x, y, width, height]).toEqual([37, 23, 16, 20]);
      const [pass] = canvas.getChildByName('Box').getComponent('cc.MeshRenderer').material.passes;
      const uniform = (name: string) => pass.getUniform(pass.getHandle(name), new engine.cc.Vec4());
      expect(uniform('mainColor').x).toBeCloseTo(0.5, 2);
      expect([uniform('mainColor').y, uniform('tilingOffset').x, uniform('tilingOffset').z]).toEqual([
        0, 1, 2,
      ]);
      expect([...errors, ...engine.report().errors]).toEqual([]);
      await engine.close();
    });
  },
);
