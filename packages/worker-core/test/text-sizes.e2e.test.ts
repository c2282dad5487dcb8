import { existsSync, readFileSync } from 'node:fs';
import { copyFixture } from '@test/projects';
import { serve } from '@test/serve';
import { addBitmapFont, addSheet, sceneWith } from '@test/ui-scenes';
import { hasWebBuild, WEB_BUILD } from '@test/web-build';
import { expect, it, onTestFinished } from 'vitest';

/** Far from Arial, and with kerning and ligatures. */
const TTF = [
  '/usr/share/fonts/truetype/dejavu/DejaVuSerif-Bold.ttf',
  '/System/Library/Fonts/Supplemental/Georgia Bold.ttf',
  'C:\\Windows\\Fonts\\georgiab.ttf',
].find(existsSync);
if (!TTF)
  console.warn(
    'Skipped the sizes of texts in a running game: this machine has neither DejaVu Serif nor Georgia.',
  );

it.runIf(TTF && hasWebBuild('the sizes of texts in a running game'))(
  "texts in the project's fonts are within a pixel of their size in the running game",
  async () => {
    const root = copyFixture();
    const [digits, imageAtlas, font] = [addBitmapFont(root), addSheet(root), 'db://assets/serif.ttf'];
    const game = await serve(root, { env: { COCOS_MCP_ENGINE: WEB_BUILD } });
    onTestFinished(() => game.close());
    await game.ok('asset_edit.import', { asset: font, base64: readFileSync(TTF, 'base64') });
    const wrapped = { overflow: 'RESIZE_HEIGHT' };
    const labels = [
      { font, string: 'AVATAR Toffee, fly away', fontSize: 48 },
      { font, string: 'Two\nlonger lines', enableOutline: true, outlineWidth: 3 },
      { font, string: 'Slanted', isItalic: true },
      { font, string: 'AVA', cacheMode: 'CHAR' },
      { font, string: 'These words wrap over several lines', ...wrapped },
      { font: digits, string: '1200', fontSize: 50, lineHeight: 60 },
      { font: digits, string: '312', spacingX: 5 },
      { font: digits, string: '9 x 9\n1' },
      { font: digits, string: '100 200 300 400 500', ...wrapped },
    ];
    const rich = [
      'A <size=60>large</size> word<br/>below',
      "<i>Gold</i> <img src='icon'/> 12",
      '<outline width=4>Edge</outline>',
    ];
    const children = [
      ...labels.map((Label) => ({ size: [260, 40], Label })),
      ...rich.map((string) => ({ RichText: { font, string, imageAtlas } })),
    ].map((spec, index) => ({ name: `T${index}`, ...spec }));
    const { document } = await sceneWith(game, { name: 'All', children });
    const { nodes } = await game.ok('scene_query.layout', { document, resolutions: [] });
    await game.ok('build_control.run', { scene: document });
    await game.ok('game_control.play', { frames: 2 });
    const off = [];
    for (const { name } of children) {
      const node = `Canvas/All/${name}`;
      const real = (await game.ok('game_query.get', { node, component: 'UITransform' })).node.components
        .UITransform.contentSize;
      const ours = nodes.find(({ path }) => path === node).rect.slice(2);
      if (!ours.every((length, axis) => Math.abs(length - real[axis]) <= 1))
        off.push(`${name}: ${ours} for ${real}`);
    }
    expect(off).toEqual([]);
  },
  120_000,
);
