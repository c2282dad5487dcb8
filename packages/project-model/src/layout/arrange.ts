// What a Layout component does to its node and children.
import type { Axis, Pair } from '../space/bounds';
import type { UiComponent, UiNode } from './ui-node';

const [HORIZONTAL, VERTICAL, GRID] = [1, 2, 3];
const [RESIZE_CONTAINER, RESIZE_CHILDREN] = [1, 2];
const [FIXED_ROWS, FIXED_COLUMNS] = [1, 2];

interface Flow {
  /** 1 towards higher coordinates, -1 towards lower ones. */
  sign: number;
  spacing: number;
  /** The padding at the side where the flow starts, and at the other. */
  before: number;
  after: number;
}

function flowAlong(layout: UiComponent, axis: Axis): Flow {
  const reversed = layout.number(axis === 0 ? '_horizontalDirection' : '_verticalDirection') === 1;
  const low = layout.number(axis === 0 ? '_paddingLeft' : '_paddingBottom');
  const high = layout.number(axis === 0 ? '_paddingRight' : '_paddingTop');
  const spacing = layout.number(axis === 0 ? '_spacingX' : '_spacingY');
  return reversed
    ? { sign: -1, spacing, before: high, after: low }
    : { sign: 1, spacing, before: low, after: high };
}

function scaleOf(layout: UiComponent, child: UiNode, axis: Axis): number {
  return layout.flag('_affectedByScale') ? Math.abs(child.scale[axis]) : 1;
}

/** The coordinate of the side where a flow starts. */
function startOf(node: UiNode, axis: Axis, { sign }: Flow): number {
  return ((sign > 0 ? 0 : 1) - node.anchor[axis]) * node.size[axis];
}

/** The share of a child that lies before its anchor. */
function leadOf(child: UiNode, axis: Axis, { sign }: Flow): number {
  return Math.abs((sign > 0 ? 0 : 1) - child.anchor[axis]);
}

function arrangeLine(node: UiNode, layout: UiComponent, children: UiNode[], axis: Axis): void {
  const flow = flowAlong(layout, axis);
  const gaps = flow.before + flow.after + (children.length - 1) * flow.spacing;
  const lengthOf = (child: UiNode): number => child.size[axis] * scaleOf(layout, child, axis);
  const resize = layout.number('_resizeMode');
  if (resize === RESIZE_CONTAINER)
    node.size[axis] = children.reduce((sum, child) => sum + lengthOf(child), gaps);
  let edge = startOf(node, axis, flow) + flow.sign * flow.before;
  for (const child of children) {
    if (resize === RESIZE_CHILDREN) {
      child.size[axis] = (node.size[axis] - gaps) / children.length / (scaleOf(layout, child, axis) || 1);
    }
    child.position[axis] = edge + flow.sign * leadOf(child, axis, flow) * lengthOf(child);
    if (layout.flag('_isAlign')) child.position[axis === 0 ? 1 : 0] = 0;
    edge += flow.sign * (lengthOf(child) + flow.spacing);
  }
}

/** How many cells a grid's constraint puts in a line, or 0 where the room decides. */
function cellsPerLine(layout: UiComponent, axis: Axis, count: number): number {
  const [constraint, number] = [layout.number('_constraint'), layout.number('_constraintNum')];
  if (constraint === 0 || number <= 0) return 0;
  return constraint === (axis === 0 ? FIXED_ROWS : FIXED_COLUMNS) ? Math.ceil(count / number) : number;
}

/**
 * How far a finished line pushes the next one. The engine has already counted the next line's first cell
 * by then, and takes it out again only roughly; this gives the same results.
 */
class LineThickness {
  private thickest = 0;
  private runnerUp = 0;
  private thickestEver = 0;

  add(thickness: number): void {
    if (thickness <= this.thickest) return;
    this.thickestEver = Math.max(this.thickestEver, this.thickest);
    this.runnerUp = this.thickest || thickness;
    this.thickest = thickness;
  }

  finishBefore(thickness: number, heightIfConstrained: number): number {
    const finished =
      thickness !== this.thickest || this.thickest > heightIfConstrained ? this.thickest : this.runnerUp;
    this.thickest = this.runnerUp = thickness;
    return finished;
  }

  total(lastLineOffset: number): number {
    return Math.max(this.thickestEver, lastLineOffset + this.thickest);
  }
}

function arrangeGrid(node: UiNode, layout: UiComponent, children: UiNode[]): void {
  const [along, across]: [Axis, Axis] = layout.number('_startAxis') === 0 ? [0, 1] : [1, 0];
  const [flow, lines] = [flowAlong(layout, along), flowAlong(layout, across)];
  const resize = layout.number('_resizeMode');
  const perLine = cellsPerLine(layout, along, children.length);
  const lineStart = startOf(node, along, flow) + flow.sign * flow.before;
  const farSide = Math.abs(startOf(node, along, flow) + flow.sign * node.size[along]);
  const thickness = new LineThickness();
  let [edge, lineOffset, wraps] = [lineStart, 0, false];
  children.forEach((child, index) => {
    const scale: Pair = [scaleOf(layout, child, 0), scaleOf(layout, child, 1)];
    if (resize === RESIZE_CHILDREN) {
      const cell = layout.pair('_cellSize');
      child.size = [cell[0] / (scale[0] || 1), cell[1] / (scale[1] || 1)];
    }
    const box: Pair = [child.size[0] * scale[0], child.size[1] * scale[1]];
    thickness.add(box[across]);
    if (perLine > 0) wraps = index > 0 && index % perLine === 0;
    else if (box[along] > node.size[along] - flow.before - flow.after) wraps ||= edge > lineStart;
    else wraps = Math.abs(edge + flow.sign * (box[along] + flow.after)) > farSide;
    if (wraps) {
      edge = lineStart;
      lineOffset += thickness.finishBefore(box[across], perLine > 0 ? box[1] : Infinity) + lines.spacing;
    }
    child.position[along] = edge + flow.sign * leadOf(child, along, flow) * box[along];
    child.position[across] =
      lines.sign * (lines.before + lineOffset + (1 - child.anchor[across]) * box[across]);
    edge += flow.sign * (box[along] + flow.spacing);
  });
  if (resize === RESIZE_CONTAINER)
    node.size[across] = thickness.total(lineOffset) + lines.before + lines.after;
  for (const child of children) child.position[across] += startOf(node, across, lines);
}

export function arrangedChildren(node: UiNode): UiNode[] {
  return node.children.filter((child) => child.active && child.hasSize);
}

export function arrange(node: UiNode, layout: UiComponent): void {
  const children = arrangedChildren(node);
  const type = layout.number('_layoutType');
  if (type === GRID) arrangeGrid(node, layout, children);
  else if (type === HORIZONTAL || type === VERTICAL)
    arrangeLine(node, layout, children, type === HORIZONTAL ? 0 : 1);
  else return;
  const fromText = children.some((child) => child.sizeEstimated);
  if (fromText && layout.number('_resizeMode') === RESIZE_CONTAINER) node.sizeEstimated = true;
  if (fromText || node.sizeEstimated) for (const child of children) child.placeEstimated = true;
}
