import { LIMITS, Refusal, sha256 } from '@cocos-mcp/contract';

export interface Page<Entry> {
  entries: Entry[];
  /** Absent on the last page. */
  cursor?: string;
}

/**
 * One page of a list; only its own items are rendered. A cursor into a list that has changed since is refused, as it
 * would skip or repeat items. `identity` tells: a revision of the whole list, or what each item is known by.
 */
export function pageOf<Item, Entry>(
  items: readonly Item[],
  cursor: string | undefined,
  render: (item: Item) => Entry,
  identity: string | ((item: Item) => unknown) = (item) => item,
): Page<Entry> {
  const version = (): string =>
    typeof identity === 'string' ? identity : sha256(JSON.stringify(items.map(identity))).slice(0, 10);
  const [offset = '', madeFor] = (cursor || '0').split(':');
  let next = Number(offset);
  if (!/^\d+$/.test(offset))
    throw new Refusal('INVALID_ARGUMENT', `${JSON.stringify(cursor)} is not a cursor.`);
  if (next > 0 && madeFor !== version()) {
    throw new Refusal(
      'REVISION_CONFLICT',
      'The list has changed since that cursor.',
      'Start again with no cursor.',
    );
  }
  const entries: Entry[] = [];
  for (let size = 0; next < items.length; next++) {
    const entry = render(items[next] as Item);
    size += (typeof entry === 'string' ? entry : JSON.stringify(entry)).length + 1;
    if (size > LIMITS.pageCharacters && entries.length > 0) break;
    entries.push(entry);
  }
  return { entries, cursor: next < items.length ? `${next}:${version()}` : undefined };
}
