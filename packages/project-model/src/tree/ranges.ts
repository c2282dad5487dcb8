import { engineClass } from '../classes/engine';
import { type Fields, isFields, type Value } from './objects';

export interface RangeShape {
  modeField: string;
  /** By mode: the members that it uses, which are all that the editor saves. */
  members: string[][];
}

const SHAPES = new Map<Value, RangeShape>([
  [
    'cc.CurveRange',
    {
      modeField: 'mode',
      members: [
        ['constant', 'multiplier'],
        ['spline', 'multiplier'],
        ['splineMin', 'splineMax', 'multiplier'],
        ['constantMin', 'constantMax', 'multiplier'],
      ],
    },
  ],
  [
    'cc.GradientRange',
    {
      modeField: '_mode',
      members: [
        ['color'],
        ['gradient'],
        ['colorMin', 'colorMax'],
        ['gradientMin', 'gradientMax'],
        ['gradient'],
      ],
    },
  ],
]);

/** For a particle's curve or gradient, whose mode decides which members count. */
export function rangeShapeOf(value: Value): RangeShape | undefined {
  return isFields(value) ? SHAPES.get(value.__type__) : undefined;
}

/** A curve or gradient with exactly the members of its mode; any other value as it is. */
export function inModeOnly<Kind extends Value>(value: Kind): Kind | Fields {
  const shape = rangeShapeOf(value);
  if (!shape) return value;
  const range = value as Fields;
  const members = shape.members[Number(range[shape.modeField] ?? 0)];
  if (!members) return value;
  const declared = engineClass(String(range.__type__))?.fields;
  const kept = [shape.modeField, ...members].map((key) => [key, range[key] ?? declared?.[key]?.default]);
  return { __type__: range.__type__, ...Object.fromEntries(kept) };
}
