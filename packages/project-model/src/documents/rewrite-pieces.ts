// Rewrites a long array piece by piece, so that a small change prints little.
import type { Json } from '../json';
import { itemsOf, type Piece } from './json-pieces';
import { formOf, rewriteBody } from './json-text';

/** A piece that starts with the same item before and after a change, and that no other item moves past. */
interface Seam {
  piece: number;
  /** The index of that item in each version. */
  before: number;
  after: number;
}

function seamsOf(pieces: readonly Piece[], origins: readonly number[]): Seam[] {
  const pieceAt = new Map<number, number>();
  let count = 0;
  for (const [piece, { items }] of pieces.entries()) {
    pieceAt.set(count, piece);
    count += items.length;
  }
  const seams: Seam[] = [{ piece: 0, before: 0, after: 0 }];
  let highest = -1;
  origins.forEach((before, after) => {
    if (before < 0) return;
    while (before < (seams.at(-1) as Seam).before) seams.pop();
    const piece = before > highest && after > 0 && pieceAt.get(before);
    if (piece) seams.push({ piece, before, after });
    highest = Math.max(highest, before);
  });
  return seams;
}

/** As `rewriteJsonText`, for a text whose pieces are known. */
export function rewritePieces(
  text: string,
  pieces: readonly Piece[],
  after: Json[],
  origins: readonly number[] = after.map((_, index) => index),
): string {
  const form = formOf(text);
  const closing = `${form.lineEnd}]`;
  const parts = seamsOf(pieces, origins).map((seam, index, seams) => {
    const next = seams[index + 1];
    const stretch = pieces.slice(seam.piece, next?.piece);
    const [old, items] = [itemsOf(stretch), after.slice(seam.after, next?.after)];
    const source = stretch.map((piece) => piece.text).reduce((all, each) => `${all},${each}`);
    if (old.length === items.length && items.every((item, place) => item === old[place])) return source;
    const body = source.trimEnd();
    const from = origins.slice(seam.after, next?.after).map((origin) => Math.max(origin - seam.before, -1));
    const rewritten = rewriteBody(`[${body}${closing}`, form, old, items, from);
    return rewritten.slice(1, -closing.length) + source.slice(body.length);
  });
  return `${form.head}[${parts.join(',')}]${form.tail}`;
}
