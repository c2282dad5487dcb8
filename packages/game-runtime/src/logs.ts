import type { GameInput } from '@cocos-mcp/contract';
import type { Engine } from './engine';
import { describeError } from './failure';
import { page, parseCursor } from './paging';
import { plain } from './values';

const LEVELS = ['log', 'warn', 'error', 'uncaught'] as const;
type Level = (typeof LEVELS)[number];

interface Line {
  /** Counts up. A repeat takes a new one, so that it shows after a cursor. */
  serial: number;
  level: Level;
  text: string;
  times: number;
}

const KEPT_LINES = 500;
const LINE_CHARACTERS = 1000;

/** Each level is kept apart, so that what a game says on every frame pushes out nothing worse. */
const kept: Record<Level, Line[]> = { log: [], warn: [], error: [], uncaught: [] };
let serial = 0;
let muted = false;
let capturing = false;
let engine: Engine | undefined;

function show(part: unknown): string {
  if (typeof part === 'string') return part;
  if (part instanceof Error) return describeError(part);
  return String(JSON.stringify(plain(part, { brief: true, simplify: engine?.simplify })));
}

function format(parts: unknown[]): string {
  const rest = parts.map(show);
  const first = (rest.shift() ?? '').replace(/%[sdifoOc]/g, (slot) => {
    const filler = rest.shift() ?? slot;
    return slot === '%c' ? '' : filler;
  });
  return [first].concat(rest).join(' ').slice(0, LINE_CHARACTERS);
}

/** Runs work whose console output is no news, such as the engine's warning when we read a deprecated property. */
export function unrecorded<Result>(work: () => Result): Result {
  const before = muted;
  muted = true;
  try {
    return work();
  } finally {
    muted = before;
  }
}

export function record(level: Level, parts: unknown[]): void {
  let text: string;
  try {
    text = unrecorded(() => format(parts));
  } catch {
    text = '[a value that cannot be shown]';
  }
  const lines = kept[level];
  const last = lines[lines.length - 1];
  if (last?.text === text) {
    last.times++;
    last.serial = ++serial;
  } else if (lines.push({ serial: ++serial, level, text, times: 1 }) > KEPT_LINES) {
    lines.shift();
  }
}

export function captureLogs(current?: Engine): void {
  engine = current;
  if (capturing) return;
  capturing = true;
  for (const method of ['log', 'info', 'warn', 'error'] as const) {
    const original = console[method];
    console[method] = (...parts: unknown[]): void => {
      if (!muted) record(method === 'info' ? 'log' : method, parts);
      original.apply(console, parts);
    };
  }
  globalThis.addEventListener?.('error', (event) => record('uncaught', [event.error ?? event.message]));
  globalThis.addEventListener?.('unhandledrejection', (event) => record('uncaught', [event.reason]));
}

/** Returns a function that lists the first few uncaught errors from now on. */
export function noteUncaught(): () => string[] {
  const start = serial;
  return () =>
    kept.uncaught
      .filter((line) => line.serial > start)
      .slice(0, 3)
      .map(({ text }) => text);
}

/** Without a cursor, the newest page. With one, the page that follows it. */
export function readLogs({ level = 'log', cursor }: GameInput<'game_query.logs'>): object {
  // A cursor from before the page was reloaded would hide everything.
  const after = parseCursor(cursor) > serial ? 0 : parseCursor(cursor);
  const lines = LEVELS.slice(LEVELS.indexOf(level))
    .flatMap((each) => kept[each])
    .filter((line) => line.serial > after)
    .sort((a, b) => (cursor ? a.serial - b.serial : b.serial - a.serial));
  const { shown } = page(lines, undefined, ({ level, text, times }) => ({
    level,
    text,
    times: times > 1 ? times : undefined,
  }));
  const left = lines.length - shown.length;
  if (!cursor) return { logs: shown.reverse(), skipped: left || undefined, cursor: String(serial) };
  return {
    logs: shown,
    more: left || undefined,
    cursor: String(left ? lines[shown.length - 1]?.serial : serial),
  };
}
