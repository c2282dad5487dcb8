import { type PlayResult, sha256 } from '@cocos-mcp/contract';
import type { WatchChange } from '../facts';

const DEFAULT_SAMPLES = 12;

/** Evenly spread, with the first and the last. */
function thin(changes: WatchChange[], samples: number): WatchChange[] {
  if (changes.length <= samples) return changes;
  const spacing = (changes.length - 1) / (samples - 1);
  return Array.from({ length: samples }, (_, index) => changes[Math.round(index * spacing)] as WatchChange);
}

/** The least and greatest number, if thinning has dropped one of them, such as the peak of a jump. */
function hiddenRange(changes: WatchChange[], shown: WatchChange[]): number[] | undefined {
  const numbers = changes.map(([, value]) => value).filter((value) => typeof value === 'number');
  if (numbers.length === 0) return undefined;
  const range = [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];
  return range.every((end) => shown.some(([, value]) => value === end)) ? undefined : range;
}

/** The game sends every change of every watched value. The agent gets a few, and a digest of them all. */
export function compactPlay(result: PlayResult, samples: number = DEFAULT_SAMPLES): PlayResult {
  const whole = Object.entries(result.trace ?? {});
  if (whole.length === 0) return { ...result, trace: undefined };
  const trace: Record<string, WatchChange[]> = {};
  let ranges: PlayResult['ranges'];
  for (const [name, changes] of whole) {
    const shown = thin(changes, samples);
    const range = hiddenRange(changes, shown);
    trace[name] = shown;
    if (range) ranges = { ...ranges, [name]: range };
  }
  const digest = sha256(JSON.stringify(whole)).slice(0, 8);
  return { ...result, trace, ranges, digest };
}
