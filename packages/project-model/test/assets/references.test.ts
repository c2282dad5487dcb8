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
  ['an effect, by path', 'lib/noise.chunk', 'fx/water.effect', '  #include "../lib/noise.chunk"'],
  ['an effect, by name', 'chunks/noise.chunk', 'fx/water.effect', '#include <noise>'],
  ['a chunk', 'fx/noise.chunk', 'fx/waves.chunk', '#include <./noise>'],
])('finds a use in %s', (_kind, used, user, text) => {
  const project = scratchProject({ [used]: '' });
  addFiles(project, { [user]: text.replace('UUID', project.assets.byUrl(`db://assets/${used}`).uuid) });
  expect(usersOf(project, used)).toEqual([user]);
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
