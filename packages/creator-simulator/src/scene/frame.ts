import { valueAt } from '../bag';
import type { LiveComponent, LiveNode } from './objects';
import {
  AXES,
  type Axis,
  anchorOf,
  componentOn,
  type Edge,
  extentOf,
  HORIZONTAL,
  isAligned,
  place,
  resize,
  VERTICAL,
  view,
  widgetSpan,
} from './ui-geometry';

/** Wraps each change that the engine makes to a node, so that the editor can record it. */
type NodeChange = (node: LiveNode, change: () => void) => void;

const LAYOUT = { none: 0, horizontal: 1, vertical: 2, grid: 3 };
const RESIZE = { container: 1, children: 2 };
const OVERFLOW = { none: 0, resizeHeight: 3 };
const BASELINE_RATIO = 0.26;

function enabledOn(node: LiveNode, type: string): LiveComponent | undefined {
  const component = componentOn(node, type);
  return component?._enabled ? component : undefined;
}

/** There are no fonts here: a wide character counts as one em and any other as a little over half. */
export function measureLabel(label: LiveComponent): void {
  const lines = String(label._string).split('\n');
  const ems = (line: string): number =>
    [...line].reduce((sum, char) => sum + (char > '\u2e7f' ? 1 : 0.556), 0);
  const width = Math.max(...lines.map(ems)) * Number(label._fontSize);
  const height = (lines.length + BASELINE_RATIO) * Number(label._lineHeight || label._fontSize);
  label._actualFontSize = label._fontSize;
  if (label._overflow === OVERFLOW.none) resize(label.node, { width, height });
  if (label._overflow === OVERFLOW.resizeHeight) resize(label.node, { height });
}

function alignWidget(widget: LiveComponent, axis: Axis): void {
  const { node } = widget;
  const { start, length } = widgetSpan(widget, axis);
  const margin = (side: Edge): number => Number(widget[side.margin]) * (widget[side.absolute] ? 1 : length);
  const [low, high] = [start + margin(axis.low), start + length - margin(axis.high)];
  const scale = Math.abs(node._lscale[axis.at]);
  const anchor = node._lscale[axis.at] < 0 ? 1 - anchorOf(node, axis) : anchorOf(node, axis);
  const stretched = isAligned(widget, axis.low) && isAligned(widget, axis.high);
  if (stretched && scale !== 0) resize(node, { [axis.extent]: (high - low) / scale });
  const size = extentOf(node, axis) * scale;
  if (!stretched && isAligned(widget, axis.middle)) {
    place(node, axis, start + length / 2 + margin(axis.middle) + (anchor - 0.5) * size);
  } else if (isAligned(widget, axis.low)) place(node, axis, low + anchor * size);
  else if (isAligned(widget, axis.high)) place(node, axis, high + (anchor - 1) * size);
}

function fitCanvas(node: LiveNode): void {
  resize(node, view.design);
  for (const axis of AXES) place(node, axis, view.design[axis.extent] * anchorOf(node, axis));
}

/** Lines up groups of nodes along an axis. A row or column has groups of one; a grid's lines have several. */
function lineUp(
  layout: LiveComponent,
  axis: Axis,
  groups: LiveNode[][],
  fit: boolean,
  change: NodeChange,
): void {
  const { node } = layout;
  const flat = axis === HORIZONTAL;
  const forward = flat ? layout._horizontalDirection === 0 : layout._verticalDirection === 0;
  const spacing = Number(flat ? layout._spacingX : layout._spacingY);
  const [low, high] = [
    Number(layout[`_padding${axis.low.name}`]),
    Number(layout[`_padding${axis.high.name}`]),
  ];
  const gaps = low + high + spacing * (groups.length - 1);
  if (layout._resizeMode === RESIZE.children && layout._layoutType !== LAYOUT.grid) {
    const share = (extentOf(node, axis) - gaps) / groups.length;
    for (const child of groups.flat()) change(child, () => resize(child, { [axis.extent]: share }));
  }
  const sizeOf = (child: LiveNode): number =>
    extentOf(child, axis) * (layout._affectedByScale ? Math.abs(child._lscale[axis.at]) : 1);
  const sizes = groups.map((group) => Math.max(...group.map(sizeOf)));
  if (fit && layout._resizeMode === RESIZE.container) {
    change(node, () => resize(node, { [axis.extent]: sizes.reduce((sum, size) => sum + size, gaps) }));
  }
  const start = -anchorOf(node, axis) * extentOf(node, axis);
  let cursor = forward ? start + low : start + extentOf(node, axis) - high;
  groups.forEach((group, index) => {
    const size = sizes[index] ?? 0;
    const near = forward ? cursor : cursor - size;
    for (const child of group) change(child, () => place(child, axis, near + anchorOf(child, axis) * size));
    cursor += (size + spacing) * (forward ? 1 : -1);
  });
}

function layGrid(layout: LiveComponent, children: LiveNode[], change: NodeChange): void {
  const [along, across] = layout._startAxis === 0 ? [HORIZONTAL, VERTICAL] : [VERTICAL, HORIZONTAL];
  if (layout._resizeMode === RESIZE.children) {
    const cell = (axis: Axis): number => Number(valueAt(layout, ['_cellSize', axis.extent]));
    for (const child of children)
      change(child, () => resize(child, { width: cell(HORIZONTAL), height: cell(VERTICAL) }));
  }
  const spacing = Number(along === HORIZONTAL ? layout._spacingX : layout._spacingY);
  const padding = Number(layout[`_padding${along.low.name}`]) + Number(layout[`_padding${along.high.name}`]);
  const widest = Math.max(...children.map((child) => extentOf(child, along)));
  const fitting = Math.floor((extentOf(layout.node, along) - padding + spacing) / (widest + spacing || 1));
  const fixed = Number(layout._constraintNum);
  const countsLines = (layout._constraint === 1) === (along === HORIZONTAL);
  const constrained = countsLines ? Math.ceil(children.length / fixed) : fixed;
  const perLine = Math.max(1, layout._constraint === 0 ? fitting : constrained);
  const lines = Array.from({ length: Math.ceil(children.length / perLine) }, (_, line) =>
    children.slice(line * perLine, (line + 1) * perLine),
  );
  for (const line of lines)
    lineUp(
      layout,
      along,
      line.map((child) => [child]),
      false,
      change,
    );
  lineUp(layout, across, lines, true, change);
}

function layOut(layout: LiveComponent, change: NodeChange): void {
  const children = layout.node._children.filter(
    (child) => child._active && componentOn(child, 'cc.UITransform'),
  );
  if (children.length === 0 || layout._layoutType === LAYOUT.none) return;
  if (layout._layoutType === LAYOUT.grid) {
    layGrid(layout, children, change);
    return;
  }
  const [along, across] =
    layout._layoutType === LAYOUT.horizontal ? [HORIZONTAL, VERTICAL] : [VERTICAL, HORIZONTAL];
  lineUp(
    layout,
    along,
    children.map((child) => [child]),
    true,
    change,
  );
  if (layout._isAlign) for (const child of children) change(child, () => place(child, across, 0));
}

/** One engine frame in edit mode: Canvas, Widget and Layout put active nodes where they want them. */
export function runFrame(node: LiveNode, change: NodeChange): void {
  if (!node._active) return;
  const widget = enabledOn(node, 'cc.Widget');
  if (widget) {
    change(node, () => {
      for (const axis of AXES) alignWidget(widget, axis);
    });
  } else if (enabledOn(node, 'cc.Canvas')) change(node, () => fitCanvas(node));
  for (const child of node._children) runFrame(child, change);
  const layout = enabledOn(node, 'cc.Layout');
  if (layout) layOut(layout, change);
}
