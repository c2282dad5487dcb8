import { posix } from 'node:path';
import { ModelError } from '../errors';
import { type Json, jsonAt } from '../json';
import { text } from './data';
import { missingBeside } from './faults';
import { spriteFrame } from './image';
import { type Asset, type Kind, plainKind, withSourceFile } from './kind';
import { type Import, imported, partOfImage, pathInXml, reference } from './library';
import { doubtAbout, mentionsOfFiles, mentionsOfUuids, spellingsOf } from './mentions';
import { hasObjects } from './saved';

const TILED: Partial<Kind> = {
  mentions: mentionsOfFiles,
  refersByPath: true,
  faults: ({ text, hasBeside }) =>
    sourcesOf('(?:image|tileset)', text()).flatMap((source) =>
      // Creator also looks for an image beside the file.
      spellingsOf(source).some((path) => hasBeside(path) || hasBeside(posix.basename(path)))
        ? []
        : missingBeside(source),
    ),
};

/** The `source` of each such element. A comment or a property may name a file too, which the engine never loads. */
function sourcesOf(element: string, xml: string): string[] {
  const source = new RegExp(`<!--[^]*?-->|<${element}\\s[^>]*?\\bsource\\s*=\\s*(["'])(.+?)\\1`, 'g');
  return [...xml.matchAll(source)].flatMap(([, , path]) => (path ? pathInXml(path) : []));
}

function importMap(file: Import): Json {
  const { asset, text, beside } = file;
  const sets = sourcesOf('tileset', text()).map((path): [string, Asset] => {
    const set = beside(path);
    if (!set) throw new ModelError('ASSET_NOT_FOUND', `${asset.url} needs the tile set ${path}.`);
    return [path, set];
  });
  const images = [asset, ...sets.map(([, set]) => set)].flatMap((holder) =>
    sourcesOf('image', text(holder)).map(
      (path) => [path, partOfImage(file, path, spriteFrame.type, holder)] as const,
    ),
  );
  // Creator keeps no folders in these names, so two images with one name clash here as they do there.
  const names = images.map(([path]) => posix.basename(path));
  const frames = images.map(([, { uuid }]) => reference(uuid));
  return imported(file, {
    tmxXmlStr: text(),
    tsxFiles: sets.map(([, { uuid }]) => reference(uuid)),
    tsxFileNames: sets.map(([path]) => path),
    spriteFrames: frames,
    spriteFrameNames: names,
    spriteFrameSizes: images.map(([, { userData }]) => ({
      __type__: 'cc.Size',
      width: userData.rawWidth,
      height: userData.rawHeight,
    })),
    imageLayerSpriteFrame: frames,
    imageLayerSpriteFrameNames: names,
  });
}

export const tiledMap: Kind = {
  ...plainKind('tiled-map', 'cc.TiledMapAsset', '1.0.2'),
  ...TILED,
  extensions: '.tmx',
  xml: 'always',
  import: importMap,
  recognises: ({ xml, json }) =>
    ['map', 'tileset'].some((root) => jsonAt(xml, root, '@_tilewidth') !== undefined) ||
    hasObjects(json, 'layers', 'tilesets'),
  libraryFiles: withSourceFile,
};
export const tileSet: Kind = { ...text, ...TILED, extensions: '.tsx', xml: 'optional' };

export const terrain: Kind = {
  ...plainKind('terrain', 'cc.TerrainAsset', '1.1.50'),
  extensions: '.terrain',
  // It is binary, with the uuids of its layers' textures as plain text.
  mentions: (content, url) =>
    content === '' ? { doubt: doubtAbout(content, url) } : mentionsOfUuids(content, url),
};
