import { PNG } from 'pngjs';
import { inProcess } from '../test-support/in-process';
import { copyFixture } from '../test-support/projects';
import { serve } from '../test-support/serve';
import { addScene, BIG } from './generate';
import { median, millisecondsOf, type Row, ratioRow } from './row';

const SIDE = 4096;

function gradient(seed: number): string {
  const png = new PNG({ width: SIDE, height: SIDE });
  for (let byte = 0; byte < png.data.length; byte++)
    png.data[byte] = byte % 4 === 3 ? 255 : (byte >> 6) * seed;
  return PNG.sync.write(png, { filterType: 2 }).toString('base64');
}

/** Pictures of three large textures, which only the first should have to decode. */
export async function pictureAgain(): Promise<Row[]> {
  const root = copyFixture();
  const specs = [];
  for (const seed of [1, 2, 3]) {
    const asset = `db://assets/large${seed}.png`;
    await inProcess(root).ok('asset_edit.import', { asset, base64: gradient(seed) });
    const Sprite = { spriteFrame: asset, sizeMode: 'CUSTOM' };
    specs.push({
      name: `Large${seed}`,
      position: [seed * 400 - 800, 0],
      size: [400, 400],
      components: { Sprite },
    });
  }
  await addScene(root, BIG, [specs]);
  const served = await serve(root);
  const time = (args: object): Promise<number> =>
    millisecondsOf(() => served.ok('scene_query.picture', { document: BIG, painter: 'software', ...args }));
  try {
    // The painter's own start is no part of the first.
    await time({ document: 'db://assets/scenes/Menu.scene' });
    const first = await time({});
    const again = median([await time({}), await time({}), await time({})]);
    return [
      ratioRow(`A picture of three ${SIDE}×${SIDE} textures again`, again, first, 0.25, 'the first'),
      { name: '  at half the size', value: await time({ size: 400 }), unit: 'ms', detail: '' },
    ];
  } finally {
    await served.close();
  }
}
