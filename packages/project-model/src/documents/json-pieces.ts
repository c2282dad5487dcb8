// A long array is parsed in pieces, so that its next version needs only those pieces parsed whose text has changed.
import type { Json } from '../json';

/** Some items of an array, and the text between two of its commas that holds them. */
export interface Piece {
  text: string;
  items: Json[];
}

const PIECE_LENGTH = 8192;
const OPENING = /^\uFEFF?\[(?=\r?(\n[ \t]+)\{)/;
const CLOSING = /^\][ \t\r\n]*$/;

/**
 * The pieces of an indented array of objects; nothing for another text, or a broken one. Indentation only suggests
 * where to cut: a cut inside an item leaves a piece that does not parse.
 */
export function parsePieces(text: string, earlier: readonly Piece[] = []): Piece[] | undefined {
  const [opening, margin] = OPENING.exec(text) ?? [];
  const closing = text.lastIndexOf(']');
  if (!opening || !CLOSING.test(text.slice(closing))) return undefined;
  // What is left to parse. A piece gets a slice of the new text, as a slice keeps its whole text in memory.
  let rest = text.slice(opening.length, closing);
  const [head, tail]: [Piece[], Piece[]] = [[], []];
  for (const { text: known, items } of earlier) {
    const start = rest.slice(0, known.length);
    if (start !== known || rest[known.length] !== ',') break;
    head.push({ text: start, items });
    rest = rest.slice(known.length + 1);
  }
  for (const { text: known, items } of earlier.slice(head.length).reverse()) {
    const end = rest.slice(-known.length);
    if (end !== known || rest.at(-known.length - 1) !== ',') break;
    tail.push({ text: end, items });
    rest = rest.slice(0, -known.length - 1);
  }
  const middle = cut(rest, `${margin}},`).map((part) => ({ text: part, items: itemsIn(part) }));
  return middle.every(({ items }) => items.length > 0) ? [...head, ...middle, ...tail.reverse()] : undefined;
}

/** At the comma that ends a `separator`. */
function cut(text: string, separator: string): string[] {
  const parts: string[] = [];
  let start = 0;
  for (
    let at = text.indexOf(separator, PIECE_LENGTH);
    at >= 0;
    at = text.indexOf(separator, start + PIECE_LENGTH)
  ) {
    parts.push(text.slice(start, at + separator.length - 1));
    start = at + separator.length;
  }
  return [...parts, text.slice(start)];
}

/** None where the text is no list of values. */
function itemsIn(text: string): Json[] {
  try {
    return JSON.parse(`[${text}]`);
  } catch {
    return [];
  }
}

export function itemsOf(pieces: readonly Piece[]): Json[] {
  const all: Json[] = [];
  for (const { items } of pieces) for (const item of items) all.push(item);
  return all;
}
