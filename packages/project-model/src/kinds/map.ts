import { jsonAt } from '../json';
import { text } from './data';
import { type Kind, plainKind, withSourceFile } from './kind';
import { doubtAbout, mentionsOfFiles, mentionsOfUuids } from './mentions';
import { hasObjects } from './saved';

const TILED: Partial<Kind> = { mentions: mentionsOfFiles, refersByPath: true };

export const tiledMap: Kind = {
  ...plainKind('tiled-map', 'cc.TiledMapAsset', '1.0.2'),
  ...TILED,
  extensions: '.tmx',
  recognises: ({ xml, json }) =>
    ['map', 'tileset'].some((root) => jsonAt(xml, root, '@_tilewidth') !== undefined) ||
    hasObjects(json, 'layers', 'tilesets'),
  libraryFiles: withSourceFile,
};
export const tileSet: Kind = { ...text, ...TILED, extensions: '.tsx' };

export const terrain: Kind = {
  ...plainKind('terrain', 'cc.TerrainAsset', '1.1.50'),
  extensions: '.terrain',
  // It is binary, with the uuids of its layers' textures as plain text.
  mentions: (content, url) =>
    content === '' ? { doubt: doubtAbout(content, url) } : mentionsOfUuids(content, url),
};
