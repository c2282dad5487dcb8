export { layOut, type UiLayout } from './lay-out';
export { projectPoint, type ScreenNode, screenNodesOf } from './screen-nodes';
export { Cameras } from './sight';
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
export { type Rgba, UiComponent, UiNode } from './ui-node';
