import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Project } from '../../src';
import { importedMeta } from '../../src/assets';

const GAMES = process.env.COCOS_MCP_GAMES ?? '';
if (!GAMES)
  console.warn("Skipped the comparison with Creator's metas of 2D files: COCOS_MCP_GAMES is not set.");

/** Without what people set in the Inspector. */
const imported = (text: string) =>
  JSON.parse(text, (key, value) => (/^(border|packable)/.test(key) ? undefined : value));

test.runIf(GAMES)('sheets, fonts and skeletons get the metas that Creator gave them', () => {
  const compared = new Set<string>();
  for (const name of readdirSync(GAMES)) {
    const { assets, files } = new Project(join(GAMES, name));
    for (const { url, path, uuid, importer } of assets.all()) {
      if (!/^(sprite-atlas|bitmap-font|spine-data|dragonbones|tiled-map)/.test(importer)) continue;
      const ours = importedMeta(url, files.requireBytes(path), uuid, assets.uuidAt);
      const real = imported(files.text(`${path}.meta`));
      if (real.ver !== ours.ver) continue;
      expect(imported(JSON.stringify(ours)), `${name} ${url}`).toEqual(real);
      compared.add(importer);
    }
  }
  expect([...compared]).toEqual(expect.arrayContaining(['sprite-atlas', 'bitmap-font']));
});
