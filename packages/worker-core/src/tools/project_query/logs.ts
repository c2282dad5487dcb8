import { EDITOR_LOG_LEVELS, LIMITS, Refusal } from '@cocos-mcp/contract';
import { clipped, MAX_MESSAGE } from '../../pipeline/editor-errors';
import type { Handler } from '../../ports/context';
import type { LogEntry } from '../../ports/editor';
import { requireEditor } from '../../ports/host';

const MAX_STACK = 2000;

interface Group {
  level: LogEntry['level'];
  text: string;
  times?: number;
  stack?: string;
}

/** A cursor is a count of entries and the time of the last, as the person can clear the console. */
function startOf(entries: LogEntry[], cursor: string): number {
  const [, count, time = '0'] = /^(\d+)(?::(\d+))?$/.exec(cursor) ?? [];
  if (count === undefined)
    throw new Refusal('INVALID_ARGUMENT', `${JSON.stringify(cursor)} is not a cursor.`);
  if (entries[Number(count) - 1]?.time === Number(time)) return Number(count);
  const first = entries.findIndex((entry) => entry.time > Number(time));
  return first < 0 ? entries.length : first;
}

/** Groups entries until the page is full, and says how many it took. */
function fillPage(
  entries: LogEntry[],
  wanted: (entry: LogEntry) => boolean,
  stacks: boolean,
): [Group[], number] {
  const groups = new Map<string, Group>();
  let size = 0;
  for (const [index, entry] of entries.entries()) {
    if (!wanted(entry)) continue;
    const key = `${entry.level} ${entry.message}`;
    const known = groups.get(key);
    if (known) {
      known.times = (known.times ?? 1) + 1;
      continue;
    }
    const stack = stacks && entry.stack ? clipped(entry.stack, MAX_STACK) : undefined;
    const group = { level: entry.level, text: clipped(entry.message, MAX_MESSAGE), stack };
    size += JSON.stringify(group).length;
    if (size > LIMITS.pageCharacters && groups.size > 0) return [[...groups.values()], index];
    groups.set(key, group);
  }
  return [[...groups.values()], entries.length];
}

export const logs: Handler<'project_query.logs'> = async (input, { host }) => {
  const { level = 'log', stacks = false, cursor } = input;
  const entries = await requireEditor(host).logs(0);
  const wanted = (entry: LogEntry): boolean =>
    EDITOR_LOG_LEVELS.indexOf(entry.level) >= EDITOR_LOG_LEVELS.indexOf(level);
  const cursorAt = (count: number): string => `${count}:${entries[count - 1]?.time ?? 0}`;
  if (cursor === undefined) {
    const [groups, taken] = fillPage(entries.toReversed(), wanted, stacks);
    const skipped = entries.slice(0, entries.length - taken).filter(wanted).length;
    return {
      logs: groups.reverse(),
      cursor: cursorAt(entries.length),
      skipped: skipped || undefined,
    };
  }
  const start = startOf(entries, cursor);
  const [groups, taken] = fillPage(entries.slice(start), wanted, stacks);
  return {
    logs: groups,
    cursor: cursorAt(start + taken),
    more: entries.slice(start + taken).filter(wanted).length || undefined,
  };
};
