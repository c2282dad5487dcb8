import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';

/** Decodes a screenshot. With COCOS_MCP_SHOTS set to a folder, it is saved there to be looked at. */
export function readImage(name: string, base64: string, points: number[][] = []) {
  const [folder, file] = [process.env.COCOS_MCP_SHOTS, Buffer.from(base64, 'base64')];
  if (folder) writeFileSync(join(folder, `${name}.png`), file);
  const { width, height, data } = PNG.sync.read(file);
  return {
    size: [width, height],
    colours: new Set(Array.from({ length: width * height }, (_, index) => data.readUInt32LE(index * 4))).size,
    at: points.map(([x, y]) => [...data.subarray((y * width + x) * 4).subarray(0, 4)]),
  };
}
