import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';

/** Decodes a screenshot in the browser. With COCOS_MCP_SHOTS set to a folder, it is saved there to be looked at. */
export function readImage(page: Page, name: string, data: string, points: number[][] = []) {
  const folder = process.env.COCOS_MCP_SHOTS;
  if (folder) writeFileSync(join(folder, `${name}.png`), Buffer.from(data, 'base64'));
  return page.evaluate(
    async ({ data, points }) => {
      const image = new Image();
      image.src = `data:image/png;base64,${data}`;
      await image.decode();
      const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
      pen.drawImage(image, 0, 0);
      const pixels = new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer);
      return {
        size: [image.width, image.height],
        colours: new Set(pixels).size,
        at: points.map(([x, y]) => [...pen.getImageData(x, y, 1, 1).data]),
      };
    },
    { data, points },
  );
}
