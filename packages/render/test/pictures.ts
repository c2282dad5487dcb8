import type { Served } from '@test/serve';
import { expect } from 'vitest';
import { loadSkia } from '../src/skia';

export const skia = await loadSkia();

/** Asks for a picture, and decodes it. */
export async function picture(served: Served, args: Record<string, unknown>) {
  const { body, image, text } = await served.call('scene_query.picture', { size: 1280, ...args });
  expect(image?.mimeType, text).toBe('image/png');
  const decoded = skia.MakeImageFromEncoded(Buffer.from(image?.data ?? '', 'base64'));
  const [width, height] = [decoded?.width() ?? 0, decoded?.height() ?? 0];
  const format = {
    colorType: skia.ColorType.RGBA_8888,
    alphaType: skia.AlphaType.Unpremul,
    colorSpace: skia.ColorSpace.SRGB,
  };
  const pixels = Buffer.from(decoded?.readPixels(0, 0, { width, height, ...format }) ?? []);
  expect([width, height]).toEqual(body.size);
  /** The colour at a point, counted from the middle with y up. */
  const at = (x: number, y: number) => {
    const start = 4 * ((Math.floor(height / 2) - y) * width + Math.floor(width / 2) + x);
    return `#${pixels.toString('hex', start, start + 3)}`;
  };
  return { body, at, pixels };
}
