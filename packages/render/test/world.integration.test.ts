import { deflateSync } from 'node:zlib';
import { batch } from '@test/documents';
import { knightGlb } from '@test/models';
import { type Served, serve } from '@test/serve';
import { sceneWith, sprite } from '@test/ui-scenes';
import { cube, worldWith } from '@test/world-scenes';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { picture, skia } from './pictures';

// Meshes are tone mapped, so their full red is not the screen's.
const [RED, GREEN, BLACK] = ['#e50000', '#00e500', '#000000'];
const COLLIDER = /^#[0-6].[c-f].[2-8].$/;

let game: Served;
beforeAll(async () => {
  game = await serve();
  // Red on the left and green on the right, with a blue top left corner.
  const surface = skia.MakeSurface(64, 32);
  const paint = new skia.Paint();
  surface.getCanvas().clear(skia.GREEN);
  for (const [color, side] of [
    [skia.RED, 32],
    [skia.BLUE, 16],
  ]) {
    paint.setColor(color);
    surface.getCanvas().drawRect(skia.XYWHRect(0, 0, side, side), paint);
  }
  const base64 = Buffer.from(surface.makeImageSnapshot().encodeToBytes()).toString('base64');
  await game.ok('asset_edit.import', { asset: 'db://assets/pair.png', base64 });
  const materials = {
    Red: { mainColor: '#ff0000' },
    Green: { mainColor: '#00ff00' },
    Pair: { mainTexture: 'db://assets/pair.png' },
  };
  for (const [name, values] of Object.entries(materials))
    await game.ok('asset_edit.create', {
      asset: `db://assets/${name}.mtl`,
      values: { effect: 'unlit', ...values },
    });
});
afterAll(() => game.close());

const inColour = (name, more = {}) => ({
  MeshRenderer: { sharedMaterials: [`db://assets/${name}.mtl`] },
  ...more,
});
const world = (...specs) => worldWith(game, specs, { clearColor: BLACK });
const drawn = (document, more = {}) => picture(game, { document, painter: 'software', size: 640, ...more });

it('shows the nearer of two meshes that cross, a floor that runs behind the camera, and UI on top', async () => {
  const wall = (name, turn) => ({
    template: 'Quad',
    name,
    position: [0, 0, -6],
    rotation: [0, turn, 0],
    scale: 4,
    ...inColour(name),
  });
  const floor = { template: 'Plane', position: [0, -3, 0], scale: 9, ...inColour('Red') };
  const canvas = { template: 'Canvas', children: [sprite({}, { size: [20, 20] })] };
  const { at } = await drawn(await world(wall('Red', 40), wall('Green', -40), floor, canvas));
  expect([at(-20, 0), at(20, 0), at(0, 0), at(0, 120), at(300, -170)]).toEqual([
    RED,
    GREEN,
    '#ffffff',
    BLACK,
    RED,
  ]);
});

it("draws a UIMeshRenderer's mesh in its turn among the sprites", async () => {
  const mesh = cube('Prize', [0, 0, 0], inColour('Red', { layer: 'UI_2D', scale: 100, UIMeshRenderer: {} }));
  const { document } = await sceneWith(
    game,
    sprite({}, { children: [mesh, sprite({}, { name: 'B', size: [20, 20] })] }),
  );
  const { at } = await drawn(document);
  expect([at(0, 0), at(15, 0), at(50, 0)]).toEqual(['#ffffff', RED, '#ffffff']);
});

it('puts a texture the right way up, and lights a standard material from the sun', async () => {
  const quad = { template: 'Quad', position: [0, 3, -6], scale: 3, ...inColour('Pair') };
  const { at } = await drawn(await world(quad, cube('Lit', [0, -3, -6], { scale: 2 })));
  expect([at(-35, 120), at(-35, 60), at(35, 60)]).toEqual(['#0000e5', RED, GREEN]);
  const [top, front] = [at(0, -62), at(0, -110)];
  expect([top > front, front > '#40']).toEqual([true, true]);
});

it('draws each SpriteRenderer with its own frame, although they share a material', async () => {
  const signs = [];
  for (const [name, color, x] of [
    ['red', skia.RED, -2],
    ['green', skia.GREEN, 2],
  ] as const) {
    const surface = skia.MakeSurface(100, 100);
    surface.getCanvas().clear(color);
    const spriteFrame = `db://assets/${name}.png`;
    const base64 = Buffer.from(surface.makeImageSnapshot().encodeToBytes()).toString('base64');
    await game.ok('asset_edit.import', { asset: spriteFrame, base64 });
    signs.push({ name, position: [x, 0, -6], scale: 2, SpriteRenderer: { spriteFrame } });
  }
  const { at } = await drawn(await world(...signs));
  expect([at(-60, 0), at(60, 0)]).toEqual(['#ff0000', '#00ff00']);
});

it('looks from above with coordinates, and frames a root alone', async () => {
  const document = await world(
    cube('North', [0, 0, -4], inColour('Red')),
    cube('South', [0, 0, 4], inColour('Green')),
  );
  const { at, body } = await drawn(document, { view: 'top' });
  expect([at(0, 260), at(0, -260)]).toEqual([RED, GREEN]);
  expect(body.notes[0]).toBe(
    'Left to right is x from -2.43 to 2.43, and bottom to top is z from 4.86 to -4.86.',
  );
  expect((await drawn(document, { root: 'South' })).at(0, 0)).toBe(GREEN);
});

it('draws a skinned mesh from its file, where its bones are', async () => {
  const prefab = 'db://assets/Knight.glb';
  await game.ok('asset_edit.import', { asset: prefab, base64: (await knightGlb()).toString('base64') });
  const document = await world({ prefab, position: [0, -1, -4] });
  const covered = async () => {
    const { at } = await drawn(document);
    return [at(0, 10), at(-90, 10)].map((colour) => colour !== BLACK);
  };
  expect(await covered()).toEqual([true, false]);
  await batch(game, document, { op: 'set', node: 'Knight/Hips', props: { position: [-2, 1, 0] } });
  expect(await covered()).toEqual([false, true]);
});

it('adds names and colliders on request, and says what it leaves out', async () => {
  const box = cube('Crate', [0, 0, -6], inColour('Red', { BoxCollider: { size: [4, 4, 0] } }));
  const document = await world(
    box,
    { name: 'Rock', MeshCollider: {} },
    { name: 'Fire', template: 'ParticleSystem' },
  );
  const [plain, marked] = [await drawn(document), await drawn(document, { colliders: true, outlines: true })];
  expect([plain.at(60, 0), plain.at(1, -1)]).toEqual([BLACK, RED]);
  expect([marked.at(60, 0), marked.at(1, -1) === RED]).toEqual([expect.stringMatching(/^#..[89a-f]/), false]);
  expect(marked.body.notes[0]).toBe('Left out or simplified. ParticleSystem: Fire; MeshCollider: Rock.');
});

it('refuses too many triangles, and draws a part of them', async () => {
  const children = Array.from({ length: 850 }, (_, place) => ({ name: `Ball${place}`, template: 'Sphere' }));
  const document = await world({ name: 'Heap', position: [0, 0, -5], children });
  const { text } = await game.call('scene_query.picture', { document, painter: 'software' });
  expect(text).toMatch(/LIMIT_EXCEEDED.*2,000,000 triangles/s);
  expect((await drawn(document, { root: 'Heap/Ball0' })).body.painter).toBe('software');
});

const cells = [1, 2, 0x80000001, 0];
it.each([
  ['csv', `encoding="csv">${cells}`],
  [
    'zlib',
    `encoding="base64" compression="zlib">\r\n${deflateSync(Uint32Array.from(cells)).toString('base64')}\r\n`,
  ],
  ['xml', `>${cells.map((gid) => `<tile gid="${gid}"/>`).join('')}`],
])('draws a tiled map from %s, with a mirrored tile and a 2D collider', async (name, data) => {
  const asset = `db://assets/${name}.tmx`;
  const content = `<map orientation="orthogonal" width="2" height="2" tilewidth="32" tileheight="32">
    <tileset firstgid="1" tilewidth="32" tileheight="32"><image source="pair.png"/></tileset>
    <layer name="Ground" width="2" height="2"><data ${data}</data></layer></map>`;
  await game.ok('asset_edit.create', { asset, content });
  const spec = {
    name: 'Map',
    TiledMap: { tmxAsset: asset },
    CircleCollider2D: { radius: 100.5, offset: [0, 0] },
  };
  const { document } = await sceneWith(game, spec);
  const { at, body } = await drawn(document, { size: 1280, colliders: true });
  expect([at(-24, 24), at(-8, 24), at(16, 16), at(-8, -8), at(16, -16)]).toEqual([
    '#0000ff',
    '#ff0000',
    '#00ff00',
    '#0000ff',
    BLACK,
  ]);
  expect([at(100, 0), body.notes]).toEqual([expect.stringMatching(COLLIDER), undefined]);
  expect(await game.ok('scene_query.stats', { document })).toMatchObject({ triangles: 6, drawCalls: 1 });
});
