import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '@cocos-mcp/contract';
import type { Json, JsonObject, Project } from '@cocos-mcp/project-model';
import { isImage, pictureSize, plistText, readSheet } from '@cocos-mcp/project-model/kinds';
import { findAsset } from '../../lookup/assets';
import { parseString, unquoted, wrongValue } from '../../values/parse-scalars';
import { requireKnown, savedValue, type ValueFormat } from './format';

type Pair = [number, number];

/** Equal cells, row by row from the top left. */
interface Grid {
  grid: Pair;
  cell: Pair;
  margin: number;
  spacing: number;
  count: number;
  prefix: string;
}

const MAX_FRAMES = 4096;

function cellsOf({ grid, cell, margin, spacing, count, prefix }: Grid): [name: string, box: number[]][] {
  return Array.from({ length: count }, (_, index) => {
    const places: Pair = [index % grid[0], Math.floor(index / grid[0])];
    const corner = places.map((place, axis) => margin + place * (Number(cell[axis]) + spacing));
    return [`${prefix}${index}`, [...corner, ...cell]];
  });
}

/** Nothing for a sheet that a packer laid out. */
function gridOf(frames: Map<string, JsonObject>): Grid | undefined {
  const cells = [...frames].map(([name, { trimX, trimY, width, height }]) => [
    name,
    [trimX, trimY, width, height],
  ]);
  const [[name = '', first = {}] = [], [, second] = []] = frames;
  const cell: Pair = [Number(first.width), Number(first.height)];
  const margin = Number(first.trimX);
  const columns = [...frames.values()].filter(({ trimY }) => trimY === margin).length || 1;
  const spacing = !second
    ? 0
    : Number(columns > 1 ? second.trimX : second.trimY) - margin - cell[columns > 1 ? 0 : 1];
  const count = frames.size;
  const grid: Grid = {
    grid: [columns, Math.ceil(count / columns)],
    cell,
    margin,
    spacing,
    count,
    prefix: name.slice(0, -1),
  };
  const isPlain = [...frames.values()].every(
    (one) => !one.rotated && one.rawWidth === cell[0] && one.rawHeight === cell[1],
  );
  return count > 0 && isPlain && isDeepStrictEqual(cells, cellsOf(grid)) ? grid : undefined;
}

function parsePair(input: Json | undefined, label: string, expected: string): Pair | undefined {
  const pair = unquoted(input);
  const isPair =
    Array.isArray(pair) && pair.length === 2 && pair.every((part) => Number.isInteger(part) && part > 0);
  if (pair === undefined || isPair) return pair as Pair | undefined;
  throw wrongValue(label, `${expected}, as whole numbers`, input);
}

function parseGrid(project: Project, values: JsonObject, size: Pair, stem: string): Grid {
  const whole = (name: string, fallback: number, min: number, max?: number): number =>
    Number(savedValue(project, values[name] ?? fallback, { type: 'integer', min, max }, name));
  const [margin, spacing] = [whole('margin', 0, 0), whole('spacing', 0, 0)];
  const room = size.map((length) => length - 2 * margin + spacing);
  const given = parsePair(values.grid, 'grid', '[columns, rows]');
  const cell =
    parsePair(values.cell, 'cell', '[width, height]') ??
    (given?.map((number, axis) => Number(room[axis]) / number - spacing) as Pair | undefined);
  if (!cell)
    throw new Refusal('INVALID_VALUE', 'A sheet needs grid as [columns, rows], or cell as [width, height].');
  const most = cell.map((length, axis) =>
    Math.floor((Number(room[axis]) + margin) / (length + spacing)),
  ) as Pair;
  const grid = given ?? most;
  const fits = (length: number, axis: number): boolean =>
    Number.isInteger(length) && length > 0 && Number(most[axis]) >= Math.max(1, Number(grid[axis]));
  if (!cell.every(fits)) {
    throw new Refusal(
      'INVALID_VALUE',
      `The image is ${size.join(' by ')}, which does not hold ${given?.join(' by ') ?? 'any'} cells of ${cell.map((length) => Number(length.toFixed(2))).join(' by ')} pixels.`,
      'Check grid, or give cell, margin and spacing.',
    );
  }
  const prefix = parseString(values.prefix ?? `${stem}_`, 'prefix');
  if (/[\\/@]|^\s/.test(prefix)) throw wrongValue('prefix', 'a name without slashes or @', prefix);
  const all = grid[0] * grid[1];
  return { grid, cell, margin, spacing, prefix, count: whole('count', all, 1, Math.min(all, MAX_FRAMES)) };
}

export const sheet: ValueFormat = {
  isText: true,
  blank: () => '',

  show(_project, stored, url) {
    const { image, frames } = readSheet(String(stored), url);
    const shown = { image: `${posix.dirname(url)}/${image.replace(/.*[\\/]/, '')}` };
    const found = gridOf(frames);
    if (!found) return shown;
    const { grid, cell, margin, spacing, count, prefix } = found;
    return {
      ...{ ...shown, grid, cell, margin: margin || undefined, spacing: spacing || undefined },
      count: count === grid[0] * grid[1] ? undefined : count,
      prefix: prefix === `${posix.parse(url).name}_` ? undefined : prefix,
    };
  },

  apply(project, stored, given, url) {
    requireKnown(given, ['image', 'grid', 'cell', 'margin', 'spacing', 'count', 'prefix'], 'A sprite sheet');
    const before = stored === '' ? {} : sheet.show(project, stored, url);
    if (
      stored !== '' &&
      Object.entries(given).every(([name, value]) => isDeepStrictEqual(value, before[name]))
    )
      return stored;
    if (before.image && !before.grid)
      throw new Refusal(
        'INVALID_VALUE',
        `${url} is no grid, so slicing it would lose its frames.`,
        'Create another sheet.',
      );
    const resliced = (given.grid ?? given.cell) ? { grid: undefined, cell: undefined, count: undefined } : {};
    const values: JsonObject = { ...before, ...resliced, ...given };
    const { dir, name } = posix.parse(url);
    const image = findAsset(project, parseString(values.image ?? `${dir}/${name}.png`, 'image'));
    // Creator looks for it nowhere else.
    if (
      !isImage(image) ||
      posix.dirname(image.url) !== dir ||
      !image.subAssets.some((part) => part.url.endsWith('/texture'))
    )
      throw wrongValue('image', `an image in ${dir}, of the type sprite-frame or texture`, image.url);
    const { width, height } = pictureSize(
      project.files.requireBytes(String(image.path), image.url),
      image.url,
    );
    const frames = cellsOf(parseGrid(project, values, [width, height], name)).map(
      ([frame, [x, y, ...cell]]) => [
        `${frame}.png`,
        {
          ...{ spriteOffset: '{0,0}', spriteSize: `{${cell}}`, spriteSourceSize: `{${cell}}` },
          ...{ textureRect: `{{${x},${y}},{${cell}}}`, textureRotated: false },
        },
      ],
    );
    const metadata = { format: 3, size: `{${width},${height}}`, textureFileName: posix.basename(image.url) };
    return plistText({ frames: Object.fromEntries(frames), metadata });
  },
};
