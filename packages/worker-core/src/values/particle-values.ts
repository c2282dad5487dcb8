// A particle's curves and gradients as people write them: 5, [1, 3], "#ff8800", {"spline": [[0, 1], [1, 0]]}.

import { isRecord } from '@cocos-mcp/contract';
import { engineDefaults } from '@cocos-mcp/project-model/classes';
import { sameValue } from '@cocos-mcp/project-model/compare';
import { type Fields, isFields, type RangeShape, type Value } from '@cocos-mcp/project-model/tree';
import { parseNumber, wrongValue } from './parse-scalars';

/** The members that were given, with the mode that they imply: in another mode they would do nothing. */
export function rangeMembers(input: unknown, current: Fields, shape: RangeShape): unknown {
  const { modeField, members } = shape;
  const single = members[0]?.[0] as string;
  if (Array.isArray(input) && input.length === 2)
    return rangeMembers({ [`${single}Min`]: input[0], [`${single}Max`]: input[1] }, current, shape);
  if (!isRecord(input) || 'r' in input) {
    return { mode: 0, [single]: input, ...('multiplier' in current && { multiplier: 1 }) };
  }
  const named = Object.keys(input).flatMap((key) =>
    key.split('.', 1).filter((name) => members.flat().includes(name)),
  );
  const fits = (used: string[] = []): boolean => named.every((name) => used.includes(name));
  if ('mode' in input || fits(members[Number(current[modeField] ?? 0)])) return input;
  return members.some(fits) ? { mode: members.findIndex(fits), ...input } : input;
}

/** Straight lines between `[time, value]` keys. */
export function parseSpline(keys: unknown[], label: string): Fields {
  const pairs = keys.map((key) => {
    if (!Array.isArray(key) || key.length !== 2) throw wrongValue(label, '[[time, value], …]', keys);
    return key.map((part) => parseNumber(part, label)) as [number, number];
  });
  pairs.sort(([a], [b]) => a - b);
  return {
    ...engineDefaults('cc.RealCurve'),
    _times: pairs.map(([time]) => time),
    _values: pairs.map(([, value]) => ({ ...engineDefaults('cc.RealKeyframeValue'), value })),
  };
}

/** The keys of a spline that `parseSpline` would give back whole. */
export function straightKeys(spline: Fields): Value[][] | undefined {
  const { _times: times, _values: values } = spline;
  if (!Array.isArray(times) || !Array.isArray(values)) return undefined;
  const keys = values.map((key, index) => [times[index] ?? 0, isFields(key) ? (key.value ?? 0) : 0]);
  return sameValue(parseSpline(keys, 'spline'), spline) ? keys : undefined;
}
