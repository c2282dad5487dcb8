import { posix } from 'node:path';
import { type Json, jsonAt } from '../json';
import { text } from './data';
import { missingBeside } from './faults';
import { isImage, spriteFrame } from './image';
import { type Asset, type Kind, plainKind, withSourceFile } from './kind';
import { type Import, imported, partOfImage, reference } from './library';
import { doubtAbout, mentionsOfFiles, mentionsOfUuids, spellingsOf } from './mentions';
import { hasObjects } from './saved';

const TILED: Partial<Kind> = {
  mentions: mentionsOfFiles,
  refersByPath: true,
  faults: ({ text, hasBeside }) =>
    [...text().matchAll(/<(?:image|tileset)\b[^>]*?\bsource="([^"]+)"/g)].flatMap(([, source = '']) =>
      // Creator also looks for an image beside the file.
      spellingsOf(source).some((path) => hasBeside(path) || hasBeside(posix.basename(path)))
        ? []
        : missingBeside(source),
    ),
};

function importMap(file: Import): Json {
  const { asset, text, beside } = file;
  const namedIn = (holder: Asset, wanted: (named: Asset) => boolean): [string, Asset][] =>
    (mentionsOfFiles(text(holder), holder.url).files ?? []).flatMap((path): [string, Asset][] => {
      const named = beside(path, holder);
      return named && wanted(named) ? [[path, named]] : [];
    });
  const sets = namedIn(asset, ({ url }) => /\.tsx$/i.test(url));
  const images = [asset, ...sets.map(([, set]) => set)].flatMap((holder) =>
    namedIn(holder, isImage).map(
      ([path]) => [path, partOfImage(file, path, spriteFrame.type, holder)] as const,
    ),
  );
  const [names, frames] = [images.map(([path]) => path), images.map(([, { uuid }]) => reference(uuid))];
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
