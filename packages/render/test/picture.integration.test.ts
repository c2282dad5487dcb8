import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { batch } from '@test/documents';
import { type Served, serve } from '@test/serve';
import { addSheet, sceneWith, sprite } from '@test/ui-scenes';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { picture, skia } from './pictures';

const [RED, GREEN, BLUE, BLACK] = ['#ff0000', '#00ff00', '#0000ff', '#000000'];

let served: Served;

beforeAll(async () => {
  served = await serve();
});
afterAll(() => served.close());

const pictureOf = async (spec: object) =>
  picture(served, { document: (await sceneWith(served, spec)).document });

/** Replaces a fixture image by a blue one, with a red top left corner and a green middle. */
async function repaint(name: string, frame: Record<string, unknown>) {
  const file = join(served.root, 'assets/textures', name);
  const surface = skia.MakeSurface(60, 60);
  const paint = new skia.Paint();
  surface?.getCanvas().clear(skia.BLUE);
  for (const [color, from, to] of [
    [skia.RED, 0, 20],
    [skia.GREEN, 20, 40],
  ] as const) {
    paint.setColor(color);
    surface?.getCanvas().drawRect(skia.LTRBRect(from, from, to, to), paint);
  }
  writeFileSync(file, surface?.makeImageSnapshot().encodeToBytes() ?? '');
  const meta = JSON.parse(readFileSync(`${file}.meta`, 'utf8'));
  const whole = {
    trimX: 0,
    trimY: 0,
    width: 60,
    height: 60,
    rawWidth: 60,
    rawHeight: 60,
    offsetX: 0,
    offsetY: 0,
  };
  Object.assign(meta.subMetas.f9941.userData, whole, frame);
  writeFileSync(`${file}.meta`, JSON.stringify(meta));
  return `db://assets/textures/${name}`;
}

describe('scene_query.picture', () => {
  it('draws position, rotation, tint and opacity', async () => {
    const child = sprite({ color: '#00ff0080' }, { name: 'B', size: [20, 20], position: [200, 0, 0] });
    const { at } = await pictureOf(
      sprite({ color: RED }, { size: [300, 40], rotation: [0, 0, 90], children: [child] }),
    );
    expect([at(0, 140), at(140, 0), at(0, 200)]).toEqual([RED, BLACK, '#008000']);
  });

  it("keeps a sliced sprite's corners", async () => {
    const spriteFrame = await repaint('gem.png', {
      borderLeft: 20,
      borderRight: 20,
      borderTop: 20,
      borderBottom: 20,
    });
    const { at } = await pictureOf(sprite({ spriteFrame, type: 'SLICED' }));
    expect([at(-140, 140), at(-100, 140), at(-100, 100), at(140, -140)]).toEqual([RED, BLUE, GREEN, BLUE]);
  });

  it('draws the trimmed part of an image, within its border if asked', async () => {
    const spriteFrame = await repaint('gem.png', { width: 20, height: 20, offsetX: -20, offsetY: 20 });
    const trimmed = await pictureOf(sprite({ spriteFrame }));
    const bordered = await pictureOf(sprite({ spriteFrame, trim: false }));
    expect([trimmed.at(100, -100), bordered.at(-100, 100), bordered.at(0, 0)]).toEqual([RED, RED, BLACK]);
  });

  it('mirrors a sprite whose size is negative', async () => {
    const spriteFrame = await repaint('gem.png', {});
    const { at } = await pictureOf(sprite({ spriteFrame }, { size: [-300, 300] }));
    expect([at(140, 140), at(-140, 140)]).toEqual([RED, BLUE]);
  });

  it('fills, tiles and masks', async () => {
    const spriteFrame = await repaint('gem.png', {});
    const filled = await pictureOf(sprite({ color: RED, type: 'FILLED', fillRange: 0.25 }));
    expect([filled.at(-100, 0), filled.at(-50, 0)]).toEqual([RED, BLACK]);
    const tiled = await pictureOf(sprite({ spriteFrame, type: 'TILED' }));
    expect([tiled.at(0, 0), tiled.at(60, 60), tiled.at(40, 20)]).toEqual([GREEN, GREEN, RED]);
    const mask = {
      name: 'M',
      size: [100, 100],
      components: { Mask: {} },
      children: [sprite({ color: RED })],
    };
    const masked = await pictureOf(mask);
    expect([masked.at(40, 0), masked.at(60, 0)]).toEqual([RED, BLACK]);
  });

  it('draws Chinese text, or says that this machine has no font for it', async () => {
    const Label = { string: '十', fontSize: 200, lineHeight: 200, color: RED };
    const { at, body } = await pictureOf({ name: 'A', components: { Label } });
    if (body.notes) expect(body.notes).toEqual(['No font on this machine has 十.']);
    else expect([at(0, 60), at(0, -60), at(50, 50)]).toEqual([RED, RED, BLACK]);
  });

  it('draws under a perspective camera, with what is nearer larger', async () => {
    const { document } = await sceneWith(
      served,
      sprite({ color: RED }, { size: [800, 200], rotation: [0, 60, 0] }),
    );
    // At its distance of 1000, this angle shows the design's height.
    const Camera = { projection: 'PERSPECTIVE', fov: 39.6, near: 1 };
    await batch(served, document, { op: 'set', node: 'Canvas/Camera', components: { Camera } });
    const { at, body } = await picture(served, { document, painter: 'software' });
    expect(body.notes).toBeUndefined();
    // The near edge is at x = -306 and 153 high, and the far one at x = 149 and 74 high.
    expect([at(-300, 145), at(-312, 0), at(143, 70), at(143, 82), at(155, 0)]).toEqual([
      RED,
      BLACK,
      RED,
      BLACK,
      BLACK,
    ]);
  });

  it("draws a RichText's images and styles, and names an image that it lacks", async () => {
    await repaint('gem.png', {});
    const imageAtlas = addSheet(served.root);
    const draw = async (string: string) => {
      const RichText = { string, imageAtlas, fontSize: 100, lineHeight: 100 };
      return picture(served, {
        document: (await sceneWith(served, { name: 'A', RichText })).document,
        painter: 'software',
      });
    };
    const image = await draw("<img src='icon' width=200 height=100/>");
    expect([image.at(-95, 45), image.at(95, -45), image.at(105, 0)]).toEqual([RED, RED, BLACK]);
    const colors = async (string: string) => {
      const { at } = await draw(string);
      return Array.from({ length: 120 }, (_, y) => at(0, y - 60));
    };
    expect(await colors('<color=cyan><u> </u></color>')).toContain('#00ffff');
    expect(await colors('<outline color=#00ff00 width=6>-</outline>')).toContain(GREEN);
    expect(await colors('<i>/</i>')).not.toEqual(await colors('/'));
    expect((await draw("a<img src='gone'/>")).body.notes).toEqual([
      'Drawn as boxes: Canvas/A (no image gone).',
    ]);
  });

  it('boxes what it cannot draw, and names it', async () => {
    const spriteFrame = await repaint('gem.png', {});
    const { document } = await sceneWith(
      served,
      sprite({ spriteFrame }, { children: [{ name: 'Ink', components: { Graphics: {} } }] }),
    );
    writeFileSync(join(served.root, 'assets/textures/gem.png'), 'not an image');
    const { body, at } = await picture(served, { document, painter: 'software' });
    expect(body.notes).toEqual(['Drawn as boxes: Canvas/A (unreadable image), Canvas/A/Ink (Graphics).']);
    expect(at(150, 0)).not.toBe(BLACK);
  });

  it('names what it draws otherwise than the engine', async () => {
    const { document } = await sceneWith(served, {
      name: 'A',
      children: [
        { name: 'Slanted', components: { UISkew: { skew: [20, 0] } } },
        { name: 'Straight', components: { UISkew: {} } },
        sprite({}, { name: 'Sorted', Sorting2D: { sortingOrder: 2 } }),
        { name: 'Shaped', components: { Mask: { type: 'SPRITE_STENCIL' } } },
        { name: 'Plain', components: { Mask: {} } },
      ],
    });
    expect((await picture(served, { document, painter: 'software' })).body.notes).toEqual([
      "Left out or simplified. skew: Canvas/A/Slanted; sorting order: Canvas/A/Sorted; a mask's shape: Canvas/A/Shaped.",
    ]);
    expect((await served.ok('scene_query.layout', { document })).note).toBe(
      'Rectangles are without the skew of Canvas/A/Slanted.',
    );
  });

  it('shows a prefab close up, and outlines on request', async () => {
    const document = 'db://assets/prefabs/HudButton.prefab';
    const [plain, outlined] = [
      await picture(served, { document }),
      await picture(served, { document, outlines: true }),
    ];
    expect(plain.body.shows[2]).toBeLessThan(400);
    expect(outlined.pixels.equals(plain.pixels)).toBe(false);
  });
});
