import { posix } from 'node:path';
import { ModelError } from '../errors';
import { type Json, type JsonObject, jsonAt } from '../json';
import { text } from './data';
import { missingBeside } from './faults';
import { spriteFrame } from './image';
import { type Asset, type Kind, plainKind, withSourceFile } from './kind';
import { type Import, imported, partOfImage, reference } from './library';
import { doubtAbout, mentionsOfFiles, mentionsOfUuids } from './mentions';
import { hasObjects } from './saved';
import { textsOfMap } from './saved-texts';
import { childrenOf, elementsNamed, parseXml, type XmlNode } from './xml';

const TILED: Partial<Kind> = {
  mentions: mentionsOfFiles,
  refersByPath: true,
  faults: ({ asset, text, hasBeside }) =>
    Object.values(sourcesIn(text(), asset))
      .flat()
      .filter((source) => !hasBeside(source))
      .map(missingBeside),
};

/** Nearly all of a large map is its cells, which only a picture needs. */
function withoutCells(xml: string, url: string): XmlNode[] {
  return parseXml(xml.replace(/<data\b[^<>]*(?<!\/)>[\s\S]*?(<\/data>|$)/g, ''), url);
}

/** The files that it loads. A comment or a property may name others. */
function sourcesIn(xml: string, { url }: Asset): { sets: string[]; images: string[] } {
  // A `.tsx` may be TypeScript.
  const nodes = /^\s*</.test(xml) ? withoutCells(xml, url) : [];
  const of = (element: string): string[] =>
    elementsNamed(nodes, element).flatMap((node) => node[':@']?.source?.replaceAll('\\', '/') || []);
  return { sets: of('tileset'), images: of('image') };
}

function importMap(file: Import): Json {
  const { asset, text, beside } = file;
  const sets = sourcesIn(text(), asset).sets.map((path): [string, Asset] => {
    const set = beside(path);
    if (!set) throw new ModelError('ASSET_NOT_FOUND', `${asset.url} needs the tile set ${path}.`);
    return [path, set];
  });
  const images = [asset, ...sets.map(([, set]) => set)].flatMap((holder) =>
    sourcesIn(text(holder), holder).images.map(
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

/** From the bottom up, with the layers of a group in its place. */
function layersIn(holder: XmlNode | undefined): Json[] {
  return childrenOf(holder).flatMap((node) => {
    const name = node[':@']?.name ?? '';
    if (node.objectgroup) return { name, objects: elementsNamed([node], 'object').length };
    if (node.imagelayer) return { name, image: elementsNamed([node], 'image')[0]?.[':@']?.source ?? null };
    return node.layer ? { name } : node.group ? layersIn(node) : [];
  });
}

function mapContents(content: Uint8Array, url: string): JsonObject {
  const map = withoutCells(new TextDecoder().decode(content), url).find((node) => node.map);
  if (!map) throw new ModelError('UNREADABLE_FILE', `${url} holds no map.`);
  const { orientation, width, height, tilewidth, tileheight } = map[':@'] ?? {};
  const [tiles, tileSize] = [[width, height].map(Number), [tilewidth, tileheight].map(Number)];
  return { orientation, tiles, tileSize, layers: layersIn(map) };
}

export const tiledMap: Kind = {
  ...plainKind('tiled-map', 'cc.TiledMapAsset', '1.0.2'),
  ...TILED,
  extensions: '.tmx',
  xml: 'always',
  import: importMap,
  contents: mapContents,
  savedTexts: textsOfMap,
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
