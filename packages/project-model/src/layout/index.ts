export { layoutProblems } from './all-problems';
export { areaOf, boundsOf, cornersOf, intersection, type Pair, type Rect } from './geometry';
export { layOut, type UiLayout } from './lay-out';
export { projectPoint, type Sighting, sightingsOf } from './sightings';
export {
  DESCENT,
  estimateGlyph,
  type Glyph,
  type MeasureGlyph,
  OVERFLOW,
  type TextBlock,
  textOf,
  typeset,
} from './text';
export type { Rgba, UiComponent, UiNode } from './ui-node';
export { visibilityProblems } from './visibility-problems';
