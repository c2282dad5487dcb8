import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Served } from './serve';

const WHITE = 'db://internal/default_ui/default_sprite_splash.png';

let scenes = 0;

/** A new 2D scene with a black background and one node under its Canvas. */
export async function sceneWith(served: Served, spec: object) {
  const document = `db://assets/Ui${scenes++}.scene`;
  const created = await served.ok('scene_control.create', { document, template: '2d' });
  const applied = await served.ok('scene_edit.apply', {
    document,
    parent: 'Canvas',
    spec,
    expectedRevisions: created.revisions,
  });
  return { document, applied };
}

export const sprite = (Sprite: object, more: object = {}) => ({
  name: 'A',
  size: [300, 300],
  components: { Sprite: { sizeMode: 'CUSTOM', spriteFrame: WHITE, ...Sprite } },
  ...more,
});

function imageUuid(root: string): string {
  return JSON.parse(readFileSync(join(root, 'assets/textures/gem.png.meta'), 'utf8')).uuid;
}

function addAsset(root: string, name: string, text: string, meta: object): string {
  writeFileSync(join(root, 'assets', name), text);
  const whole = { imported: true, files: ['.json'], subMetas: {}, ...meta };
  writeFileSync(join(root, 'assets', `${name}.meta`), JSON.stringify(whole));
  return `db://assets/${name}`;
}

/** A sprite sheet on the fixture's gem.png. Its one frame, `icon`, is the top left 20 by 20 pixels. */
export function addSheet(root: string): string {
  const uuid = '5ee70000-7d1e-4c55-9a77-3c1f1f0e8a01';
  const texture = `${imageUuid(root)}@6c48a`;
  const place = {
    trimX: 0,
    trimY: 0,
    width: 20,
    height: 20,
    rawWidth: 20,
    rawHeight: 20,
    offsetX: 0,
    offsetY: 0,
  };
  const userData = { ...place, isUuid: true, imageUuidOrDatabaseUri: texture, atlasUuid: uuid };
  const frame = {
    importer: 'sprite-frame',
    uuid: `${uuid}@a1b2c`,
    id: 'a1b2c',
    name: 'icon',
    imported: true,
    subMetas: {},
    userData,
  };
  const text = '<plist><dict><key>frames</key><dict/><key>metadata</key><dict/></dict></plist>';
  return addAsset(root, 'sheet.plist', text, {
    importer: 'sprite-atlas',
    uuid,
    subMetas: { a1b2c: frame },
    userData: { atlasTextureName: 'gem.png', textureUuid: texture },
  });
}

/** A bitmap font of size 20 with a space and the digits. Digit n is 10 + n wide and advances 12 + n; "12" is kerned by -3. */
export function addBitmapFont(root: string): string {
  const letter = (width: number, xAdvance: number) => ({
    rect: { x: 0, y: 0, width, height: 20 },
    xOffset: 1,
    yOffset: 0,
    xAdvance,
  });
  const digits = Array.from({ length: 10 }, (_, digit) => [48 + digit, letter(10 + digit, 12 + digit)]);
  const fontDefDictionary = { 32: letter(0, 6), ...Object.fromEntries(digits) };
  const kerningDict = { [(49 << 16) | 50]: -3 };
  const _fntConfig = { commonHeight: 20, fontSize: 20, atlasName: 'gem.png', fontDefDictionary, kerningDict };
  return addAsset(root, 'digits.fnt', 'info face="digits" size=20', {
    importer: 'bitmap-font',
    uuid: 'f0470000-7d1e-4c55-9a77-3c1f1f0e8a02',
    userData: { _fntConfig, fontSize: 20, textureUuid: imageUuid(root) },
  });
}
