export { bitmapFigure } from './fonts';
export { estimateGlyph, type Glyph, INVISIBLE, ITALIC_SLANT, type MeasureGlyph } from './glyphs';
export { type Insets, layOut, type UiLayout } from './lay-out';
export { type InlineImage, runsOf } from './runs';
export { seesLayerOf, type UiCamera } from './screen';
export { projectPoint, type ScreenNode, screenNodesOf } from './screen-nodes';
export { Cameras } from './sight';
export { DESCENT, OVERFLOW, type TextBlock, textOf, typeset } from './text';
export { type Rgba, UiComponent, UiNode } from './ui-node';
