import { AXES, type Axis, type Pair } from '../space/bounds';
import type { UiComponent, UiNode } from './ui-node';

/** Per axis: the alignment flag and the name in saved fields of its low edge, middle and high edge. */
const EDGES = [
  { low: [8, 'Left'], middle: [16, 'HorizontalCenter'], high: [32, 'Right'] },
  { low: [4, 'Bottom'], middle: [2, 'VerticalCenter'], high: [1, 'Top'] },
] as const;

export const ALL_EDGES = 45;

/** A Widget may name any ancestor; the engine falls back to the parent for anything else. */
export function widgetTarget(node: UiNode, widget: UiComponent): UiNode | undefined {
  const target = widget.node('_target');
  return target && node.isInside(target) ? target : node.parent;
}

/** Turns a coordinate in the target's space into one in the space of the node's parent. */
function intoParentSpace(node: UiNode, widget: UiComponent, axis: Axis): (coordinate: number) => number {
  const target = widget.node('_target');
  if (!target || !node.isInside(target)) return (coordinate) => coordinate;
  let [offset, scale] = [0, 1];
  for (let step: UiNode | undefined = node.parent; step && step !== target; step = step.parent) {
    offset = offset * step.scale[axis] + step.position[axis];
    scale *= step.scale[axis];
  }
  return (coordinate) => (coordinate - offset) / (scale || 1);
}

function alignAxis(node: UiNode, widget: UiComponent, axis: Axis, screen: Pair): void {
  const target = widgetTarget(node, widget);
  const box = target?.hasSize ? target : undefined;
  // Without a box the edges are the screen's, but only the scene itself lends its size to middles and percentages.
  const extent = box?.size[axis] ?? (target?.parent ? 0 : screen[axis]);
  const start = box ? -box.anchor[axis] * extent : 0;
  const margin = ([flag, name]: readonly [number, string]): number | undefined => {
    if (!(widget.number('_alignFlags') & flag)) return undefined;
    const value = widget.number(`_${name.charAt(0).toLowerCase()}${name.slice(1)}`);
    return widget.flag(`_isAbs${name}`) ? value : value * extent;
  };
  const [low, middle, high] = [margin(EDGES[axis].low), margin(EDGES[axis].middle), margin(EDGES[axis].high)];
  if (low === undefined && middle === undefined && high === undefined) return;

  const toParent = intoParentSpace(node, widget, axis);
  const from = toParent(start + (low ?? 0));
  const to = toParent(start + (box ? extent : screen[axis]) - (high ?? 0));
  const scale = Math.abs(node.scale[axis]);
  const anchor = node.scale[axis] < 0 ? 1 - node.anchor[axis] : node.anchor[axis];
  const stretched = low !== undefined && high !== undefined;
  if (stretched && scale !== 0) node.size[axis] = (to - from) / scale;
  const length = stretched ? to - from : node.size[axis] * scale;
  let lowEdge = low === undefined ? to - length : from;
  if (middle !== undefined && !stretched) lowEdge = toParent(start + extent / 2 + middle) - length / 2;
  node.position[axis] = lowEdge + anchor * length;

  if (box?.sizeEstimated && stretched) node.sizeEstimated = true;
  if (box?.sizeEstimated || node.sizeEstimated) node.placeEstimated = true;
}

export function alignWidget(node: UiNode, widget: UiComponent, screen: Pair): void {
  for (const axis of AXES) alignAxis(node, widget, axis, screen);
}
