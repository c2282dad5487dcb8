import type { Condition, Expectation } from '@cocos-mcp/contract';
import type { WatchChange } from '../facts';
import { same } from '../values';
import type { Watch } from './watch';

/** Watched numbers are rounded to four places, and an expectation may be written with more. */
const ROUNDING = 0.00005;

export function holds(
  { equals, within = ROUNDING, above, below, exists }: Condition,
  value: unknown,
): boolean {
  const number = typeof value === 'number' ? value : Number.NaN;
  return (
    (exists === undefined || exists === (value !== undefined && value !== null)) &&
    (equals === undefined || same(value, equals, within)) &&
    (above === undefined || number > above) &&
    (below === undefined || number < below)
  );
}

/** How an expectation failed, or undefined if it held. */
export function judge(
  expectation: Expectation,
  watch: Watch,
  lastFrame: number,
): Record<string, unknown> | undefined {
  const { when, frame = lastFrame } = expectation;
  const { changes } = watch;
  const good = ([, value]: WatchChange): boolean => holds(expectation, value);
  if (frame > lastFrame || changes.length === 0)
    return { ...expectation, reason: 'The play ended before this.' };
  const atFrame: WatchChange = [frame, changes.filter(([since]) => since <= frame).pop()?.[1]];
  // A misspelt property is absent too, but must not pass for a node that is gone.
  const misspelt = !watch.existed && watch.absence?.code === 'UNKNOWN_PROPERTY';
  const passed =
    when === 'always' ? changes.every(good) : when === 'ever' ? changes.some(good) : good(atFrame);
  if (passed && !misspelt) return undefined;
  const [failedAt, actual] = (when === 'always' && changes.find((change) => !good(change))) || atFrame;
  return {
    ...expectation,
    frame: failedAt,
    actual: actual ?? null,
    reason: watch.existed ? undefined : watch.absence?.message,
  };
}
