import { ModelError } from '../errors';
import type { JsonObject } from '../json';
import { elementsNamed, parseXml, requireParsable } from './xml';

type Line = Record<string, string | undefined>;

/** The lines of a BMFont file that start with a word, or the elements of that name if it is XML. */
function linesOf(text: string, url: string): (word: string) => Line[] {
  if (/^\s*</.test(text)) {
    // Font tools write letters such as & into attributes as they are.
    const nodes = parseXml(text, url, true);
    return (word) => elementsNamed(nodes, word).map((node) => node[':@'] ?? {});
  }
  requireParsable(text, url, 'lines');
  return (word) =>
    (text.match(new RegExp(`^[ \\t]*${word}[ \\t].*`, 'gm')) ?? []).map((line) =>
      Object.fromEntries(
        [...line.matchAll(/(\w+)=(?:"([^"]*)"|(\S+))/g)].map(([, key, quoted, bare]) => [
          key,
          quoted ?? bare,
        ]),
      ),
    );
}

/** The glyphs as Creator keeps them in the meta. Like the engine, it knows one page. */
export function readBitmapFont(content: Uint8Array, url: string): JsonObject {
  const lines = linesOf(new TextDecoder().decode(content), url);
  const [info, common, page] = ['info', 'common', 'page'].map((word) => lines(word)[0]);
  const fontSize = Math.trunc(Number(info?.size));
  if (!fontSize || !Number.isFinite(fontSize) || !common || !page?.file) {
    throw new ModelError(
      'UNREADABLE_FILE',
      `${url} is no bitmap font that Creator reads: it lacks a size, a common line or a page.`,
      'Export it as text or XML.',
    );
  }
  const figure = (line: Line, key: string): number => {
    const number = Number(line[key] ?? 0) + 0;
    if (Number.isFinite(number)) return number;
    const value = JSON.stringify(line[key]?.slice(0, 40));
    throw new ModelError('UNREADABLE_FILE', `${url} has ${value} as a ${key}, which is no number.`);
  };
  const glyphs = lines('char').map((line) => {
    const keys = ['id', 'x', 'y', 'width', 'height', 'xoffset', 'yoffset', 'xadvance'];
    const [id, x, y, width, height, xOffset, yOffset, xAdvance] = keys.map((key) => figure(line, key));
    return [id, { rect: { x, y, width, height }, xOffset, yOffset, xAdvance }];
  });
  const pairs = lines('kerning').map((line) => [
    (figure(line, 'first') << 16) | (figure(line, 'second') & 0xffff),
    figure(line, 'amount'),
  ]);
  return {
    commonHeight: figure(common, 'lineHeight'),
    fontSize,
    atlasName: page.file,
    fontDefDictionary: Object.fromEntries(glyphs),
    kerningDict: Object.fromEntries(pairs),
  };
}
