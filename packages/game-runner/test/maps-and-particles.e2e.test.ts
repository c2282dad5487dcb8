import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { copyFixture } from '@test/projects';
import { type Served, serve } from '@test/serve';
import { hasWebBuild, WEB_BUILD } from '@test/web-build';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const SCENE = 'db://assets/Shown.scene';
const [RED, GREEN, BLUE, YELLOW] = ['ff0000', '00ff00', '0000ff', 'ffff00'];

/** Squares of 32 pixels, side by side. */
function squares(...colours: string[]): Buffer {
  const image = new PNG({ width: 32 * colours.length, height: 32 });
  for (let pixel = 0; pixel < image.width * 32; pixel++)
    image.data.write(`${colours[(pixel >> 5) % colours.length]}ff`, pixel * 4, 'hex');
  return PNG.sync.write(image);
}

const tiles = (image: string, count: number) =>
  `name="${count}" tilewidth="32" tileheight="32" tilecount="${count}" columns="${count}">
    <image source="${image}" width="${32 * count}" height="32"/></tileset>`;

/** Four cells: two from a tile set in another folder, one from its own, and one with an image layer over it. */
const map = (set: string) => `\uFEFF<?xml version="1.0" encoding="UTF-8"?>\r
<map version="1.0" orientation="orthogonal" renderorder="right-down" width="4" height="1" tilewidth="32" tileheight="32">
  <properties><property name="preview" value="texture.png"/></properties>
  <!-- <tileset firstgid="9" source="removed.tsx"/> -->
  <tileset firstgid="1" source="${set}"/>
  <tileset firstgid="3" ${tiles('蓝 &amp; blue.png', 1)}
  <layer name="Ground" width="4" height="1"><data encoding="csv">2,1,3,0</data></layer>
  <imagelayer name="Sign" offsetx="96"><image source="sign.png" width="32" height="32"/></imagelayer>
</map>`;

/** Particles that stand still and add their light, with OpenGL's numbers for that, as particle editors write. */
function plist(fields: Record<string, string>): string {
  const colour = ['start', 'finish'].flatMap((end) =>
    ['Red', 'Green', 'Blue', 'Alpha'].map((channel) => [`${end}Color${channel}`, 1]),
  );
  const numbers = {
    ...Object.fromEntries(colour),
    ...{ maxParticles: 10, particleLifespan: 1, duration: -1, startParticleSize: 32, finishParticleSize: 32 },
    ...{ blendFuncSource: 770, blendFuncDestination: 1 },
  };
  const entries = Object.entries({ ...numbers, ...fields }).map(([key, value]) => {
    const type = typeof value === 'number' ? 'integer' : 'string';
    return `<key>${key}</key>\r\n<${type}>${value}</${type}>`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?><plist version="1.0"><dict>${entries.join('\r\n')}</dict></plist>`;
}

const FILES = {
  'sets/art/pair.png': squares(RED, GREEN),
  'sets/Pair.tsx': `<?xml version="1.0"?><tileset ${tiles('art/pair.png', 2)}`,
  'maps/蓝 & blue.png': squares(BLUE),
  'maps/sign.png': squares(YELLOW),
  'maps/Field.tmx': map('../sets/Pair.tsx'),
  'maps/Broken.tmx': map('Lost.tsx'),
  'fx/spark.png': squares(RED),
  'fx/Named.plist': plist({ textureFileName: 'exported/spark.png' }),
  'fx/Embedded.plist': plist({
    textureFileName: 'absent.png',
    textureImageData: gzipSync(squares(GREEN)).toString('base64'),
  }),
  'fx/Broken.plist': plist({ textureFileName: 'lost.png' }),
};

describe.runIf(hasWebBuild('tiled maps and particle files from source'))('from source', () => {
  let served: Served;
  let unavailable: { asset: string; reason: string }[];
  let shot: PNG;
  /** By a position under the canvas. */
  const colourAt = (x: number, y: number) => {
    const start = ((180 - y / 2) * 640 + 320 + x / 2) * 4;
    return shot.data.toString('hex', start, start + 3);
  };

  beforeAll(async () => {
    served = await serve(copyFixture(), { env: { COCOS_MCP_ENGINE: WEB_BUILD } });
    for (const [name, content] of Object.entries(FILES)) {
      mkdirSync(dirname(join(served.root, 'assets', name)), { recursive: true });
      writeFileSync(join(served.root, 'assets', name), content);
    }
    await served.ok('asset_edit.refresh');
    const { revisions } = await served.ok('scene_control.create', { document: SCENE, template: '2d' });
    const tiled = (name: string) => ({ TiledMap: { tmxAsset: `db://assets/maps/${name}.tmx` } });
    const particles = (name: string) => ({ ParticleSystem2D: { file: `db://assets/fx/${name}.plist` } });
    const backdrop = { Sprite: { color: `#${BLUE}` } };
    const specs = [
      { name: 'Map', position: [0, 100], components: tiled('Field') },
      { name: 'Backdrop', template: 'SpriteSplash', size: [400, 80], components: backdrop },
      { name: 'Named', position: [-100, 0], components: particles('Named') },
      { name: 'Embedded', position: [100, 0], components: particles('Embedded') },
      { name: 'Broken', active: false, components: { ...tiled('Broken'), ...particles('Broken') } },
    ];
    const ops = specs.map((spec) => ({ op: 'create', parent: 'Canvas', spec }));
    await served.ok('scene_edit.batch', { document: SCENE, ops, expectedRevisions: revisions });
    ({ unavailable } = await served.ok('build_control.run', { scene: SCENE, size: [640, 360] }));
    await served.ok('game_control.play', { frames: 30 });
    shot = PNG.sync.read(Buffer.from((await served.call('game_query.screenshot')).image.data, 'base64'));
  });
  afterAll(() => served.close());

  it('a map draws its tile sets and its image layer', () => {
    expect([-48, -16, 16, 48].map((x) => colourAt(x, 100))).toEqual([GREEN, RED, BLUE, YELLOW]);
  });

  it('particles draw their named or embedded image, with their own blending', () => {
    expect([-100, 100].map((x) => colourAt(x, 0))).toEqual(['ff00ff', '00ffff']);
  });

  it('a map or particles that lack a file say which, and the others log nothing', async () => {
    const own = unavailable.filter(({ asset }) => asset.startsWith('db://assets/'));
    expect(own.toSorted((a, b) => a.asset.localeCompare(b.asset))).toEqual([
      { asset: 'db://assets/fx/Broken.plist', reason: expect.stringContaining('lost.png') },
      { asset: 'db://assets/maps/Broken.tmx', reason: expect.stringContaining('Lost.tsx') },
    ]);
    expect((await served.call('game_query.logs', { level: 'warn' })).text).not.toMatch(
      /absent|spark|Error 72/,
    );
  });
});
