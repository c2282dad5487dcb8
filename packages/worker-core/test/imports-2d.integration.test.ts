import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Served, serve } from '@test/serve';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';

const url = (name: string) => `db://assets/2d/${name}`;
const frame = (name: string, x: number) => `<key>${name}.png</key><dict>
  <key>frame</key><string>{{${x}, 2}, {10, 20}}</string><key>offset</key><string>{-1,0.5}</string>
  <key>rotated</key><true/><key>sourceSize</key><string>{12,24}</string></dict>`;
const sheet = (image: string, ...names: string[]) => `\uFEFF<?xml version="1.0"?>\r
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">\r
<plist version="1.0"><dict><key>frames</key><dict>${names.map(frame).join('')}</dict><key>metadata</key><dict>
<key>format</key><integer>2</integer><key>textureFileName</key><string>export/${image}</string></dict></dict></plist>`;
const FONT = [
  'info face="A b" size=32',
  'common lineHeight=40 pages=1',
  'page id=0 file="page.png"',
  'char id=65 x=1 y=2 width=3 height=4 xoffset=-1 yoffset=5 xadvance=6',
  'kerning first=65 second=65 amount=-2',
];
const ARMATURES = JSON.stringify({
  armature: [{ name: 'Hero', animation: [{ name: 'walk' }], skin: [{ name: '' }] }],
});
const FILES = {
  'Icons.plist': sheet('page.png', '金币', 'a&amp;b'),
  'Text.fnt': FONT.join('\r\n'),
  'Xml.fnt': `<font>${FONT.map((line) => `<${line.replace(/=(-?\d+)/g, '="$1"')}/>`).join('')}</font>`,
  'Boy.json':
    '{"skeleton":{"spine":"3.8.99"},"bones":[],"skins":[{"name":"red"}],"animations":{"run":{},"hit":{}}}',
  'Boy.atlas': '\npage.png\nsize: 2,2\n',
  'Hero_ske.json': ARMATURES,
  'Hero.dbbin': `DBDT\0\0\0\x02${String.fromCharCode(ARMATURES.length)}\0\0\0${ARMATURES}\0\0`,
  'Field.tmx': `<map orientation="orthogonal" width="4" height="1" tilewidth="32" tileheight="16"><layer name="Ground"/>
    <group name="Top"><objectgroup name="Spawns"><object/><object/></objectgroup></group></map>`,
};

let game: Served;
const path = (name: string) => join(game.root, 'assets/2d', name);
const meta = (name: string) => JSON.parse(readFileSync(path(`${name}.meta`), 'utf8'));
const info = (name: string) => game.ok('asset_query.info', { asset: url(name) });
const create = (name: string, content: string) =>
  game.call('asset_edit.create', { asset: url(name), content });
beforeAll(async () => {
  game = await serve();
  mkdirSync(path(''));
  for (const [name, content] of Object.entries(FILES)) writeFileSync(path(name), content);
  copyFileSync(path('../textures/gem.png'), path('page.png'));
  expect((await game.ok('asset_edit.refresh')).warnings).toBeUndefined();
});
afterAll(() => game.close());

it("takes a sheet for a user of its image, and not of a file with a frame's name", async () => {
  await game.ok('asset_edit.copy', { asset: url('page.png'), to: url('金币.png') });
  const users = async (name) => (await game.call('asset_query.users', { asset: url(name) })).text;
  expect(await users('page.png')).toContain('Icons.plist');
  expect(await users('金币.png')).not.toContain('Icons.plist');
});

it('gives sheets, fonts and skeletons the uuid of the file that they need', async () => {
  const image = meta('page.png').uuid;
  expect(Object.keys(FILES).filter((name) => !meta(name).imported)).toEqual([]);
  expect(
    Object.values(meta('Icons.plist').subMetas).find(({ name }) => name === 'a&b').userData,
  ).toMatchObject({
    ...{ trimX: 1, trimY: 2, width: 10, height: 20, rawWidth: 12, rawHeight: 24, offsetX: -1, offsetY: 0.5 },
    ...{ rotated: true, imageUuidOrDatabaseUri: `${image}@6c48a` },
  });
  const glyph = { rect: { x: 1, y: 2, width: 3, height: 4 }, xOffset: -1, yOffset: 5, xAdvance: 6 };
  const _fntConfig = {
    commonHeight: 40,
    fontSize: 32,
    atlasName: 'page.png',
    fontDefDictionary: { 65: glyph },
    kerningDict: { 4259905: -2 },
  };
  for (const name of ['Text.fnt', 'Xml.fnt'])
    expect(meta(name).userData).toEqual({ _fntConfig, fontSize: 32, textureUuid: image });
  expect(meta('Boy.json').userData).toEqual({ atlasUuid: meta('Boy.atlas').uuid });
  expect((await game.ok('asset_edit.refresh')).status).toBe('unchanged');
});

it.each([
  ['Icons.plist', { frames: ['金币', 'a&b'], values: { image: url('page.png') } }],
  ['Text.fnt', { characters: 'A' }],
  ['Boy.json', { version: '3.8.99', animations: ['run', 'hit'], skins: ['red'] }],
  ['Hero_ske.json', { armatures: { Hero: { animations: ['walk'] } } }],
  ['Hero.dbbin', { armatures: { Hero: { animations: ['walk'] } } }],
  [
    'Field.tmx',
    { tiles: [4, 1], tileSize: [32, 16], layers: [{ name: 'Ground' }, { name: 'Spawns', objects: 2 }] },
  ],
])('lists what %s holds', async (name, held) => {
  expect(await info(name)).toMatchObject(held);
});

it('finishes a sheet when its image arrives', async () => {
  expect((await create('Late.plist', sheet('late.png', 'one'))).body.warnings[0]).toContain(
    `until ${url('late.png')}`,
  );
  const { manifest } = await game.ok('asset_edit.import', {
    asset: url('late.png'),
    source: 'assets/2d/page.png',
  });
  expect(manifest.changes).toContainEqual({ kind: 'written', asset: url('Late.plist.meta') });
  expect((await info('Late.plist/one')).size).toEqual([12, 24]);
});

it('follows a new export of a sheet, and keeps the uuids of its frames', async () => {
  const { uuid } = await info('Icons.plist/金币');
  writeFileSync(path('Icons.plist'), sheet('page.png', 'new', '金币'));
  expect(String((await game.ok('asset_edit.refresh')).warnings)).toContain('Icons.plist/a&b');
  expect([(await info('Icons.plist/金币')).uuid, (await info('Icons.plist/new')).type]).toEqual([
    uuid,
    'cc.SpriteFrame',
  ]);
});

it.each([
  ['Icons.plist', 'cut short', FILES['Icons.plist'].slice(0, -30), 'XML'],
  ['Icons.plist', 'empty', '', 'is empty'],
  ['Icons.plist', 'of another image', sheet('gone.png', 'new'), `until ${url('gone.png')}`],
  ['Icons.plist', 'with names for Creator', sheet('page.png', 'ui/ok'), 'Only Creator'],
  ['Icons.plist.meta', 'cut short', '{', 'Icons.plist.meta'],
  ['Text.fnt', 'cut short', FONT[0], 'no bitmap font'],
  ['Boy.json', 'a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1', 'Git LFS'],
  ['page.png', 'no image', 'text', 'page.png'],
])('refresh says that it passes over %s when it is %s', async (name, _how, content, cause) => {
  const stored = [name, `${name.replace('.meta', '')}.meta`].map((each) => [each, readFileSync(path(each))]);
  onTestFinished(() => {
    for (const [each, bytes] of stored) writeFileSync(path(each), bytes);
  });
  writeFileSync(path(name), content);
  for (const _again of [1, 2])
    expect((await game.ok('asset_edit.refresh')).warnings).toEqual([expect.stringContaining(cause)]);
  const elsewhere = await game.ok('asset_edit.refresh', { asset: 'db://assets/scenes' });
  expect(elsewhere.warnings).toBeUndefined();
});

it('warns when a sheet is written whose frames will not follow', async () => {
  const write = { asset: url('Icons.plist'), content: sheet('gone.png', 'new'), dryRun: true };
  expect((await game.ok('asset_edit.write', write)).warnings).toEqual([expect.stringContaining('gone.png')]);
});

it('leaves to Creator the ids that it cannot know, and refuses what Creator cannot read', async () => {
  expect((await create('Deep.plist', sheet('page.png', 'ui/ok'))).body.warnings[0]).toContain('Only Creator');
  expect((await create('Old.plist', sheet('page.png', 'a').replace('>2<', '>0<'))).text).toContain(
    'format is not 1, 2 or 3',
  );
  expect((await create('Cut.fnt', FONT[0])).text).toContain('no bitmap font');
  await create('Keys.plist', '<plist><dict/></plist>');
  expect(meta('Keys.plist')).toMatchObject({ importer: '*', imported: true });
});
