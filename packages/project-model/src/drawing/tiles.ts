// The tiles of a tiled map, where the engine puts them.
import { unzipSync } from 'node:zlib';
import { attempt, ModelError } from '../errors';
import type { Asset } from '../kinds/kind';
import { childrenOf, elementsNamed, parseXml, textIn, type XmlNode } from '../kinds/xml';
import type { UiNode } from '../layout/ui-node';
import { memoized } from '../maps';
import type { Project } from '../project/project';
import type { Pair, Rect } from '../space/bounds';
import { sizeOfImage } from './images';

export interface Tile {
  image: Asset;
  /** In the image, from its top left. */
  source: Rect;
  /** In the space of the node that draws it. */
  rect: Rect;
  /** Tiled's flags: 4 mirrors it across, 2 up and down, and 1 over the diagonal. */
  flips: number;
}

export interface TileLayer {
  /** The layer's own node, or the map's until Creator has saved one. */
  node: UiNode;
  opacity: number;
  /** From back to front. */
  tiles: Tile[];
}

type TileArt = Pick<Tile, 'image' | 'source'> & { offset: Pair };

const MAX_CELLS = 1_000_000;
const FLAG_SHIFT = 29;

const figure = (node: XmlNode | undefined, name: string, fallback: number = 0): number =>
  Number(node?.[':@']?.[name] ?? fallback);
const directly = (node: XmlNode | undefined, name: string): XmlNode[] =>
  childrenOf(node).filter((child) => name in child);

function unreadable(message: string): never {
  throw new ModelError('UNREADABLE_FILE', message);
}

function xmlOf({ files }: Project, { path = '', url }: Asset): XmlNode[] {
  return parseXml(new TextDecoder().decode(files.requireBytes(path, url)), url);
}

/** What a tile set shows for each of its ids. */
function tileSetOf(project: Project, map: Asset, entry: XmlNode): (id: number) => TileArt | undefined {
  const beside = ({ url }: Asset, node: XmlNode | undefined): Asset => {
    const path = String(node?.[':@']?.source).replaceAll('\\', '/');
    return project.references.namedBy(url, path) ?? unreadable(`${path} is missing`);
  };
  const file = entry[':@']?.source ? beside(map, entry) : map;
  const [set] = file === map ? [entry] : elementsNamed(xmlOf(project, file), 'tileset');
  const [[sheet], [shift]] = [directly(set, 'image'), directly(set, 'tileoffset')];
  const offset: Pair = [figure(shift, 'x'), -figure(shift, 'y')];
  const [width = 0, height = 0, margin = 0, spacing = 0] = [
    'tilewidth',
    'tileheight',
    'margin',
    'spacing',
  ].map((name) => figure(set, name));
  return (id) => {
    const picture =
      sheet ??
      directly(
        directly(set, 'tile').find((tile) => figure(tile, 'id') === id),
        'image',
      )[0];
    if (!picture) return undefined;
    const image = beside(file, picture);
    const [across, down] = sizeOfImage(project, image) ?? unreadable(`${image.url} is unreadable`);
    const columns = Math.max(1, Math.floor((across - 2 * margin + spacing) / (width + spacing)));
    const [x, y] = [
      margin + (id % columns) * (width + spacing),
      margin + Math.floor(id / columns) * (height + spacing),
    ];
    return { image, offset, source: sheet ? [x, y, width, height] : [0, 0, across, down] };
  };
}

/** A size that is negative, or no number, must not make room for another layer. */
function cellCount(layer: XmlNode): number {
  const sides = [figure(layer, 'width'), figure(layer, 'height')] as const;
  return sides.every((side) => Number.isInteger(side) && side > 0)
    ? sides[0] * sides[1]
    : unreadable('a layer with no size');
}

function cellsOf(layer: XmlNode): number[] {
  const [[data], count] = [directly(layer, 'data'), cellCount(layer)];
  const { encoding, compression } = data?.[':@'] ?? {};
  if (directly(data, 'chunk').length > 0) unreadable('an infinite map');
  if (encoding === 'csv') return String(textIn(data)).split(',', count).map(Number);
  if (encoding !== 'base64')
    return directly(data, 'tile')
      .slice(0, count)
      .map((tile) => figure(tile, 'gid'));
  let bytes = Buffer.from(textIn(data) ?? '', 'base64');
  try {
    if (compression) bytes = unzipSync(bytes, { maxOutputLength: 4 * count });
  } catch {
    unreadable(`unreadable ${compression} data`);
  }
  return Array.from({ length: Math.min(bytes.length >> 2, count) }, (_, cell) =>
    bytes.readUInt32LE(cell * 4),
  );
}

/** A layer's size, and the lower left corner of each cell. */
function gridOf(
  map: XmlNode,
  columns: number,
  rows: number,
): { size: Pair; cornerOf(column: number, row: number): Pair } {
  const { orientation, staggeraxis, staggerindex } = map[':@'] ?? {};
  const [width, height] = [figure(map, 'tilewidth'), figure(map, 'tileheight')];
  if (orientation === 'orthogonal')
    return {
      size: [columns * width, rows * height],
      cornerOf: (column, row) => [column * width, (rows - row - 1) * height],
    };
  if (orientation === 'isometric')
    return {
      size: [((columns + rows) * width) / 2, ((columns + rows) * height) / 2],
      cornerOf: (column, row) => [
        ((rows + column - row - 1) * width) / 2,
        ((rows + columns - column - row - 2) * height) / 2,
      ],
    };
  if (orientation !== 'hexagonal') unreadable(`a map that is ${orientation}`);
  const [byColumn, side, sign] = [
    staggeraxis === 'x',
    figure(map, 'hexsidelength'),
    staggerindex === 'odd' ? 1 : -1,
  ];
  // The engine sizes the layer by even tiles, and places them by their real size.
  const [across, up] = [width & ~1, height & ~1];
  const step: Pair = byColumn ? [width - (across - side) / 2, height] : [width, height - (up - side) / 2];
  const staggered = (length: number, count: number): number => ((length + side) * (count + 1)) / 2 - side;
  return {
    size: byColumn
      ? [staggered(across, columns), up * (rows + 0.5)]
      : [across * (columns + 0.5), staggered(up, rows)],
    cornerOf: (column, row) => [
      column * step[0] + (byColumn ? 0 : ((row % 2) * sign * width) / 2),
      (rows - row - 1) * step[1] - (byColumn ? ((column % 2) * sign * height) / 2 : 0),
    ],
  };
}

function layersOf(project: Project, node: UiNode, asset: Asset): TileLayer[] {
  const [map = unreadable('not a map')] = elementsNamed(xmlOf(project, asset), 'map');
  const sets = directly(map, 'tileset').map((set) => ({
    first: figure(set, 'firstgid'),
    artOf: tileSetOf(project, asset, set),
  }));
  const artOf = memoized((id: number) => {
    const set = sets.findLast(({ first }) => first <= id);
    return set?.artOf(id - set.first);
  });
  const layers = elementsNamed([map], 'layer').filter((layer) => figure(layer, 'visible', 1) !== 0);
  if (layers.reduce((sum, layer) => sum + cellCount(layer), 0) > MAX_CELLS)
    unreadable('more than 1,000,000 cells');
  return layers.map((layer) => {
    const columns = figure(layer, 'width');
    const { size, cornerOf } = gridOf(map, columns, figure(layer, 'height'));
    const origin: Pair = [
      figure(layer, 'offsetx') - size[0] * node.anchor[0],
      -figure(layer, 'offsety') - size[1] * node.anchor[1],
    ];
    const tiles = cellsOf(layer).flatMap((cell, place): Tile | [] => {
      const art = artOf(cell & 0x0fffffff);
      if (!art) return [];
      const { image, source, offset } = art;
      const [x, y] = cornerOf(place % columns, Math.floor(place / columns));
      return {
        image,
        source,
        flips: cell >>> FLAG_SHIFT,
        rect: [x + origin[0] + offset[0], y + origin[1] + offset[1], source[2], source[3]],
      };
    });
    const own = node.children.find(
      (child) => child.active && child.name === layer[':@']?.name && child.component('cc.TiledLayer'),
    );
    return { node: own ?? node, opacity: figure(layer, 'opacity', 1), tiles };
  });
}

/** The tile layers that each node draws, or why a map's cannot be read. */
export function tileLayersOf(project: Project, nodes: UiNode[]): Map<UiNode, TileLayer[] | string> {
  const drawn = new Map<UiNode, TileLayer[] | string>();
  for (const node of nodes) {
    const map = node.component('cc.TiledMap');
    if (!map) continue;
    const asset = project.assets.byUuid(map.asset('_tmxFile') ?? '');
    const layers = attempt(() => (asset ? layersOf(project, node, asset) : unreadable('no map')));
    for (const each of [node, ...node.children.filter((child) => child.component('cc.TiledLayer'))])
      drawn.set(
        each,
        layers instanceof ModelError
          ? each === node
            ? layers.message
            : []
          : layers.filter((layer) => layer.node === each),
      );
  }
  return drawn;
}
