import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { scriptLoads } from '../../src/references';
import { addFiles, scratchProject } from '../scratch-project';

const usersOf = (project, name) =>
  project.references.usersOf(project.assets.byUrl(`db://assets/${name}`)).map(({ url }) => url.slice(12));

it.each([
  ['a terrain', 'grass.tga', 'land.terrain', '\0\u0001*\0\0\0UUID\0\0'],
  ['a table', 'grass.tga', 'tiles.csv', 'id,image\r\n1,UUID\r\n'],
  [
    'a glTF file, percent-encoded',
    '飞船 1.bin',
    'ship.gltf',
    '{"asset":{"version":"2.0"},"uri":"%E9%A3%9E%E8%88%B9%201.bin"}',
  ],
  [
    'a glTF file, escaped',
    'data/飞船.bin',
    'ship.gltf',
    '{"asset":{"version":"2.0"},"uri":"data\\/\\u98de\\u8239.bin"}',
  ],
  ['a tile map, in another case', 'art/tiles.tga', 'map.tmx', '<image source="Art\\Tiles.TGA"/>'],
  ['a tile map, with an entity', 'a&b 5%.tga', 'map.tmx', '<image source="a&amp;b 5%.tga"/>'],
  ['a Spine atlas saved as text', 'hero.tga', 'hero.txt', '\r\nhero.tga\r\nsize: 64,64\r\n'],
  ['a Spine 4 atlas saved as text', 'hero.tga', 'hero.txt', 'hero.tga\n\tsize: 64, 64\n\tpma: true\n'],
  ['an effect, by path', 'lib/noise.chunk', 'fx/water.effect', '  #include "../lib/noise.chunk"'],
  ['an effect, by name', 'chunks/noise.chunk', 'fx/water.effect', '#include <noise>'],
  ['a longer string', 'grass.tga', 'items.json', '{"icon":"uuid:UUID?size=2"}'],
  ['a compressed uuid in data', 'grass.tga', 'items.json', '{"icon":"SHORT@f9941","b":"SHORT"}'],
  ['a compressed uuid in a script', 'grass.tga', 'game.ts', "assetManager.loadAny('SHORT');"],
  [
    'an FBX',
    'models/Textures/Hero Body.tga',
    'models/hero/hero.fbx',
    'FBX\0S\x1c\0\0\0C:\\art\\hero body.png\0',
  ],
  ['a material of an OBJ', 'wood 1.tga', 'crate.objmtl', 'newmtl a\nmap_Kd wood 1.tga\n'],
  [
    'a particle file that names a folder',
    'spark.tga',
    'fire.plist',
    '<plist><dict><key>maxParticles</key><real>9</real><key>textureFileName</key><string>art/spark.tga</string></dict></plist>',
  ],
  ['a Starling atlas', 'sheet.tga', 'sheet.xml', '<TextureAtlas imagePath="sheet.tga"/>'],
  ['a Live2D model', 'girl.moc3', 'girl.model3.json', '{"FileReferences":{"Moc":"girl.moc3"}}'],
  ['a style sheet', 'logo.tga', 'page.css', 'h1 { background: url(logo.tga) }'],
  ['the data of a click', 'Shop.scene', 'Menu.scene', '[{"customEventData": "Shop"}]'],
  ['a chunk', 'fx/noise.chunk', 'fx/waves.chunk', '#include <./noise>'],
])('finds a use in %s', (_kind, used, user, text) => {
  const project = scratchProject({ [used]: '' });
  const { uuid } = project.assets.byUrl(`db://assets/${used}`);
  const short = uuid.slice(0, 2) + Buffer.from(uuid.replaceAll('-', '').slice(2), 'hex').toString('base64');
  addFiles(project, { [user]: text.replace('UUID', uuid).replaceAll('SHORT', short) }, user.endsWith('.fbx'));
  expect(usersOf(project, used)).toEqual([user]);
});

it("takes the name of a model's part for no use of a file beside it", () => {
  const project = scratchProject({ 'star.prefab': '[]' });
  const uuid = crypto.randomUUID();
  const subMetas = { '1a2b3': { importer: 'gltf-scene', uuid: `${uuid}@1a2b3`, name: 'star.prefab' } };
  const model = join(project.root, 'assets/star.fbx');
  writeFileSync(model, 'FBX');
  writeFileSync(`${model}.meta`, JSON.stringify({ importer: 'fbx', uuid, subMetas }, null, 2));
  project.files.refresh();
  expect(project.assets.byUuid(uuid)).toBeDefined();
  expect(usersOf(project, 'star.prefab')).toEqual([]);
});

it('finds a path of the project in its settings', () => {
  const project = scratchProject({ 'logo.tga': '', 'other.tga': '' });
  mkdirSync(dirname(project.settings.pathOf('builder')), { recursive: true });
  writeFileSync(project.settings.pathOf('builder'), '{"splash":{"image":"project://assets/logo.tga"}}');
  expect(project.references.unused().map(({ url }) => url)).toEqual(['db://assets/other.tga']);
});

it("takes a Sprite's atlas for no use of the other images, unless a script asks it for frames", () => {
  const project = scratchProject({ 'icons/all.pac': '{}', 'icons/a.tga': '', 'icons/b.tga': '' });
  const [atlas, image] = ['all.pac', 'a.tga'].map(
    (name) => project.assets.byUrl(`db://assets/icons/${name}`).uuid,
  );
  addFiles(project, {
    'main.scene': `[{"_spriteFrame":{"__uuid__":"${image}"},"_atlas":{"__uuid__":"${atlas}"}}]`,
  });
  expect(['all.pac', 'a.tga', 'b.tga'].map((name) => usersOf(project, `icons/${name}`))).toEqual([
    ['main.scene'],
    ['main.scene'],
    [],
  ]);
  addFiles(project, { 'Skin.ts': "sprite.changeSpriteFrameFromAtlas('b');" });
  expect(usersOf(project, 'icons/b.tga')).toEqual(['main.scene']);
});

it('takes no name in a note for a use', () => {
  expect(usersOf(scratchProject({ 'a.tga': '', 'notes.txt': 'a.tga' }), 'a.tga')).toEqual([]);
});

it('counts the images that an auto atlas packs once something holds the atlas', () => {
  const project = scratchProject({ 'icons/all.pac': '{}', 'icons/more/a.tga': '', 'b.tga': '' });
  const unused = () => project.references.unused().map(({ url }) => url.slice(12));
  expect(unused()).toEqual(['b.tga', 'icons/more/a.tga']);
  const { uuid } = project.assets.byUrl('db://assets/icons/all.pac');
  addFiles(project, { 'main.scene': `[{"icons":{"__uuid__":"${uuid}"}}]` });
  expect(unused()).toEqual(['b.tga']);
});

it.each([
  ['a folder kept in a constant', "\nconst TEXTS = 'texts/';\nresources.load(TEXTS + name);"],
  ['a script with a syntax error', "class {{ // it's broken\nresources.load('texts/intro');"],
  ['a script with merge markers', '<<<<<<< HEAD\nresources.load("texts/in" + name);\n======='],
])('finds a load path in %s', (_kind, script) => {
  const project = scratchProject({ 'resources/texts/intro.txt': '', 'game.ts': script });
  const loads = scriptLoads(project, [project.assets.byUrl('db://assets/resources/texts/intro.txt')]);
  expect(loads).toMatchObject([{ script: 'db://assets/game.ts', line: 2 }]);
});
