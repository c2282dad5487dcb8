import type { LIMITS } from '@cocos-mcp/contract';
import { Failure } from './failure';

const PAGE_CHARACTERS: typeof LIMITS.pageCharacters = 8000;

export function parseCursor(cursor: string = '0'): number {
  if (/^\d+$/.test(cursor)) return Number(cursor);
  throw new Failure('INVALID_ARGUMENT', `"${cursor}" is not a cursor.`, 'Call again without cursor.');
}

/** Shows as many items as fit in one reply, and at least one. */
export function page<Item, Shown>(
  items: Item[],
  cursor: string | undefined,
  show: (item: Item) => Shown,
): { shown: Shown[]; cursor?: string } {
  const shown: Shown[] = [];
  let size = 0;
  for (let index = parseCursor(cursor); index < items.length; index++) {
    const entry = show(items[index] as Item);
    size += JSON.stringify(entry).length;
    if (size > PAGE_CHARACTERS && shown.length > 0) return { shown, cursor: String(index) };
    shown.push(entry);
  }
  return { shown };
}
