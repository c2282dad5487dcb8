import { copyFixture } from '@test/projects';
import { type Served, serve } from '@test/serve';
import { hasWebBuild, WEB_BUILD } from '@test/web-build';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';

const MENU = 'db://assets/scenes/Menu.scene';
const LEVEL = 'db://assets/scenes/Level.scene';
const COIN = 'db://assets/prefabs/Coin.prefab';
let served: Served;

async function picture(input: object, through = served) {
  const { text, image } = await through.call('scene_query.picture', input);
  expect(image, text).toBeDefined();
  return { ...JSON.parse(text), pixels: PNG.sync.read(Buffer.from(image.data, 'base64')).data };
}

/** The share of pixels with a channel more than 48 apart. */
function difference(a: Buffer, b: Buffer) {
  let count = 0;
  for (let at = 0; at < a.length; at += 4)
    if ([0, 1, 2].some((channel) => Math.abs(a[at + channel] - b[at + channel]) > 48)) count++;
  return (4 * count) / a.length;
}

async function add(document: string, parent: string, spec: object, through = served) {
  const { revision } = await through.ok('asset_query.info', { asset: document });
  await through.ok('scene_edit.apply', {
    document,
    expectedRevisions: { [document]: revision },
    parent,
    spec,
  });
}

describe.runIf(hasWebBuild('pictures by the engine'))('a picture by the engine', () => {
  beforeAll(async () => {
    served = await serve(copyFixture(), { env: { COCOS_MCP_ENGINE: WEB_BUILD } });
  });
  afterAll(() => served.close());

  it.each([
    ['a scene', { document: LEVEL, resolution: [600, 900] }],
    ['a prefab', { document: COIN }],
    ['a part of an instance', { document: LEVEL, root: 'Canvas/World/BonusCoin' }],
  ])('shows the same part of %s as the software painter', async (_, input) => {
    const [plain, drawn] = [await picture(input), await picture({ ...input, painter: 'engine' })];
    expect(plain.painter).toBe('software');
    expect(drawn).toMatchObject({ painter: 'engine', size: plain.size, shows: plain.shows });
    expect(difference(plain.pixels, drawn.pixels)).toBeLessThan(0.05);
    expect(
      difference(drawn.pixels, Buffer.alloc(drawn.pixels.length, drawn.pixels.subarray(0, 4))),
    ).toBeGreaterThan(0.005);
  });

  it('runs no script, draws one that extends Sprite, and leaves a running game alone', async () => {
    await served.ok('asset_edit.create', {
      asset: 'db://assets/Shy.ts',
      content:
        "import { _decorator, Sprite } from 'cc';\n@_decorator.ccclass('Shy')\nexport class Shy extends Sprite { start() { this.node.active = false; } }\n",
    });
    const Shy = { spriteFrame: 'db://assets/textures/coin.png', sizeMode: 'CUSTOM' };
    await add(MENU, 'Canvas', { name: 'Shy', components: { Shy } });
    const { gameId } = await served.ok('build_control.run', { scene: 'Level' });
    const input = { document: MENU, root: 'Canvas/Shy' };
    const drawn = await picture({ ...input, painter: 'engine' });
    expect(difference((await picture(input)).pixels, drawn.pixels)).toBeLessThan(0.05);
    expect(await served.ok('game_control.pause', { gameId })).toMatchObject({ scene: 'Level' });
  });

  it('is the default where the software painter falls short, except with outlines', async () => {
    await add(MENU, 'Canvas', { name: 'Lines', components: { Graphics: {} } });
    expect(await picture({ document: MENU })).toMatchObject({
      painter: 'engine',
      engine: expect.stringMatching(/^3\.8/),
    });
    expect(await picture({ document: MENU, outlines: true })).toMatchObject({ painter: 'software' });
  });
});

it('says why no engine drew, and refuses one that was asked for', async () => {
  const bare = await serve(copyFixture(), { env: { COCOS_MCP_ENGINE: '' } });
  onTestFinished(() => bare.close());
  await add(MENU, 'Canvas', { name: 'Lines', components: { Graphics: {} } }, bare);
  const { painter, notes } = await picture({ document: MENU }, bare);
  expect([painter, notes.join(' ')]).toEqual([
    'software',
    expect.stringContaining('Not drawn by an engine.'),
  ]);
  const { text } = await bare.call('scene_query.picture', { document: MENU, painter: 'engine' });
  expect(text).toContain('ENGINE_REQUIRED');
});
