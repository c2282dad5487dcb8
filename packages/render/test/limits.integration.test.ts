import { randomBytes, randomUUID } from 'node:crypto';
import { existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { inProcess } from '@test/in-process';
import { type Served, serve } from '@test/serve';
import { sceneWith, sprite } from '@test/ui-scenes';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { SYSTEM_FONTS } from '../src/fonts';
import { withSkia } from '../src/skia';
import { picture, skia } from './pictures';

const [RED, GREEN, BLUE, WHITE, BLACK] = ['#ff0000', '#00ff00', '#0000ff', '#ffffff', '#000000'];
const MEBI = 2 ** 20;

let served: Served;
let big: Buffer;
let textures: string[];

/** Quarters of red and green over blue and white. */
function quarters(side: number): Buffer {
  const surface = skia.MakeSurface(side, side);
  const paint = new skia.Paint();
  [RED, GREEN, BLUE, WHITE].forEach((color, index) => {
    paint.setColor(skia.parseColorString(color));
    const [x, y] = [index % 2, index >> 1].map((half) => (half * side) / 2);
    surface.getCanvas().drawRect(skia.XYWHRect(x, y, side / 2, side / 2), paint);
  });
  return Buffer.from(surface.makeImageSnapshot().encodeToBytes());
}

/** A small image whose header says otherwise. */
function claiming(side: number): Buffer {
  const png = quarters(8);
  png.writeUInt32BE(side, 16);
  png.writeUInt32BE(side, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

/** Bytes after the image's end make each file differ, so that none shares what is kept of another. */
function addImage(png: Uint8Array, side: number, frame: object = {}): string {
  const uuid = randomUUID();
  const model = readFileSync(join(served.root, 'assets/textures/gem.png.meta'), 'utf8');
  const meta = JSON.parse(model.replaceAll(JSON.parse(model).uuid, uuid));
  const size = { width: side, height: side, rawWidth: side, rawHeight: side };
  Object.assign(meta.subMetas.f9941.userData, { trimX: 0, trimY: 0, offsetX: 0, offsetY: 0 }, size, frame);
  const file = join(served.root, 'assets', `${uuid}.png`);
  writeFileSync(file, Buffer.concat([png, Buffer.from(uuid)]));
  writeFileSync(`${file}.meta`, JSON.stringify(meta));
  return `db://assets/${uuid}.png`;
}

const documentOf = async (children: object[]) => {
  const named = children.map((child, index) => ({ ...child, name: `N${index}` }));
  return (await sceneWith(served, { name: 'All', children: named })).document;
};
const pictureOf = async (...children: object[]) => picture(served, { document: await documentOf(children) });
const corners = (at, x: number, y: number, reach: number) => [
  at(x - reach, y + reach),
  at(x + reach, y + reach),
  at(x - reach, y - reach),
  at(x + reach, y - reach),
];

async function refusal(children: object[], more: object = {}) {
  const { body } = await served.call('scene_query.picture', {
    document: await documentOf(children),
    ...more,
  });
  expect(body.error).toMatchObject({ code: 'LIMIT_EXCEEDED', next: expect.stringContaining('root') });
  return body.error.message;
}

beforeAll(async () => {
  served = await serve();
  big = quarters(4096);
  textures = Array.from({ length: 12 }, () => addImage(big, 4096));
});
afterAll(() => served.close());

describe('large images', () => {
  it('draws twelve of 4096×4096 in bounded memory, and answers other calls meanwhile', async () => {
    const places = textures.map((_, index) => [(index % 6) * 200 - 500, index < 6 ? 150 : -150]);
    const document = await documentOf(
      textures.map((spriteFrame, index) =>
        sprite({ spriteFrame }, { size: [180, 180], position: [...places[index], 0] }),
      ),
    );
    let drawn = false;
    const drawing = picture(served, { document }).finally(() => {
      drawn = true;
    });
    let answered = 0;
    for (; !drawn; answered++) await served.ok('scene_query.tree', { document });
    const { at, body, pixels } = await drawing;
    expect(body.notes).toBeUndefined();
    for (const [x, y] of places) expect(corners(at, x, y, 40)).toEqual([RED, GREEN, BLUE, WHITE]);
    expect(answered).toBeGreaterThan(5);
    expect((await picture(served, { document })).pixels.equals(pixels)).toBe(true);
    if (process.platform !== 'linux') return;
    const peak = /VmHWM:\s*(\d+) kB/.exec(readFileSync(`/proc/${served.process.pid}/status`, 'utf8'))[1];
    expect(peak * 1024).toBeLessThan(500 * MEBI);
  });

  it('draws the part that is in view at full sharpness, and leaves alone those out of view', async () => {
    const whole = { size: [4096, 4096] };
    const away = Array.from({ length: 40 }, () =>
      sprite({ spriteFrame: addImage(claiming(4096), 4096) }, { ...whole, position: [9000, 0, 0] }),
    );
    const shown = sprite({ spriteFrame: textures[0] }, { ...whole, position: [300, -100, 0] });
    const { at } = await pictureOf(shown, ...away);
    expect(corners(at, 300, -100, 1)).toEqual([RED, GREEN, BLUE, WHITE]);
    expect([at(-640, 360), at(639, -359)]).toEqual([RED, WHITE]);
  });

  it('slices, tiles and turns a frame that is shown small', async () => {
    const png = quarters(1024);
    const borders = { borderLeft: 600, borderRight: 200, borderTop: 600, borderBottom: 200 };
    const small = (x: number) => ({ size: [3072, 3072], scale: [0.1, 0.1, 1], position: [x, 0, 0] });
    const { at } = await pictureOf(
      sprite({ spriteFrame: addImage(png, 1024, borders), type: 'SLICED' }, small(-400)),
      sprite({ spriteFrame: addImage(png, 1024), type: 'TILED' }, small(0)),
      sprite({ spriteFrame: addImage(png, 1024, { rotated: true }) }, small(400)),
    );
    expect(corners(at, -502, 102, 5)).toEqual([RED, GREEN, BLUE, WHITE]);
    expect(corners(at, 102, 102, 5)).toEqual([RED, GREEN, BLUE, WHITE]);
    expect(corners(at, 400, 0, 5)).toEqual([GREEN, WHITE, RED, BLUE]);
  });

  it('decodes an image once for pictures of every size, and draws each alike either way', async () => {
    const png = quarters(1536);
    const documentWith = () =>
      documentOf([
        sprite({ spriteFrame: addImage(png, 1536) }, { size: [1536, 1536], position: [500, 0, 0] }),
        sprite(
          { spriteFrame: addImage(png, 1536), type: 'SLICED' },
          { size: [900, 900], scale: [0.3, 0.3, 1] },
        ),
      ]);
    const [document, twin] = [await documentWith(), await documentWith()];
    const here = inProcess(served.root);
    const decoding = await withSkia(async (own) => vi.spyOn(own, 'MakeImageFromEncoded'));
    onTestFinished(() => decoding.mockRestore());
    const draw = async (shown, size) =>
      (await here.call('scene_query.picture', { document: shown, size })).image.data;
    for (const size of [200, 960, 64, 2048]) await draw(document, size);
    const later = await draw(document, 500);
    expect(decoding).toHaveBeenCalledTimes(2);
    expect((await draw(twin, 500)) === later).toBe(true);
    expect(decoding).toHaveBeenCalledTimes(4);
  });

  it('never shows what it kept of a file that has changed', async () => {
    const spriteFrame = addImage(quarters(64), 64);
    const document = await documentOf([sprite({ spriteFrame })]);
    expect((await picture(served, { document })).at(100, -100)).toBe(WHITE);
    writeFileSync(join(served.root, spriteFrame.slice('db://'.length)), quarters(128));
    expect((await picture(served, { document })).at(100, -100)).toBe(RED);
  });
});

describe('the reply', () => {
  it('is scaled down to 3 MiB when it would be larger', async () => {
    const format = { colorType: skia.ColorType.RGBA_8888, alphaType: skia.AlphaType.Unpremul };
    const info = { width: 1280, height: 1280, colorSpace: skia.ColorSpace.SRGB, ...format };
    const noise = skia.MakeImage(info, randomBytes(4 * 1280 * 1280), 4 * 1280).encodeToBytes();
    const document = await documentOf([
      sprite({ spriteFrame: addImage(noise, 1280) }, { size: [1280, 1280] }),
    ]);
    const { body, image } = await served.call('scene_query.picture', { document, size: 2048 });
    const png = Buffer.from(image.data, 'base64');
    expect(png.length).toBeLessThanOrEqual(3 * MEBI);
    expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(body.size);
    expect(body.size[0]).toBeGreaterThan(1000);
  });

  it('comes for a huge node and a huge font size', async () => {
    const Label = { string: 'Wide', fontSize: 777, overflow: 'SHRINK' };
    const document = await documentOf([
      sprite({ color: RED }, { size: [1e9, 100] }),
      { components: { Label } },
    ]);
    const file = join(served.root, document.slice('db://'.length));
    writeFileSync(file, readFileSync(file, 'utf8').replace('"_fontSize": 777', '"_fontSize": 1e999'));
    const { at } = await picture(served, { document });
    expect([at(600, 0), at(600, 100)]).toEqual([RED, BLACK]);
    expect((await picture(served, { document, root: 'Canvas/All' })).body.size).toEqual([1280, 95]);
  });
});

describe('a refusal names the limit', () => {
  it.each([8193, 20_000, 60_000])('of an image whose header claims a side of %d', async (side) => {
    const spriteFrame = addImage(claiming(side), side);
    expect(await refusal([sprite({ spriteFrame })])).toBe(
      `${spriteFrame}, at ${side}×${side}, is past the limit of 8192×8192 pixels for one image.`,
    );
  });

  it('of all images together', async () => {
    const children = Array.from({ length: 33 }, () =>
      sprite({ spriteFrame: addImage(claiming(4096), 4096) }),
    );
    expect(await refusal(children)).toContain('32 images of 4096×4096 pixels');
  });

  it('of images that are needed whole', async () => {
    const children = textures.map((spriteFrame) => sprite({ spriteFrame, type: 'TILED' }));
    expect(await refusal(children)).toContain('at the size that they are shown');
  });

  it('of layers', async () => {
    const children = Array.from({ length: 60 }, () => sprite({}, { size: [1280, 720] }));
    expect(await refusal(children, { size: 2048 })).toContain('painted pixels');
  });

  it('of text', async () => {
    const Label = { string: 'x'.repeat(30_000) };
    expect(await refusal(Array(4).fill({ components: { Label } }))).toContain('100,000 characters');
  });

  it('of fonts', async () => {
    const file = join(served.root, 'assets/Big.ttf');
    writeFileSync(file, readFileSync(SYSTEM_FONTS.find(existsSync)));
    truncateSync(file, 65 * MEBI);
    const meta = { importer: 'ttf-font', uuid: randomUUID(), subMetas: {}, userData: {} };
    writeFileSync(`${file}.meta`, JSON.stringify(meta));
    const Label = { string: 'x', font: 'db://assets/Big.ttf' };
    expect(await refusal([{ components: { Label } }])).toContain("64 MiB of the project's fonts");
  });
});
