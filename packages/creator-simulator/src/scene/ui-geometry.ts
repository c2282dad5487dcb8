import { valueAt } from '../bag';
import { classes } from './classes';
import { isNode, type LiveComponent, type LiveNode, nodesOf, vec3 } from './objects';

export interface Size {
  width: number;
  height: number;
}

/** One direction of the UI plane, with the Widget flags and fields that govern it. */
export interface Axis {
  at: 'x' | 'y';
  extent: 'width' | 'height';
  low: Edge;
  high: Edge;
  middle: Edge;
  original: string;
}

export interface Edge {
  name: string;
  flag: number;
  margin: string;
  absolute: string;
}

function edge(name: string, flag: number): Edge {
  return {
    name,
    flag,
    margin: `_${name.charAt(0).toLowerCase()}${name.slice(1)}`,
    absolute: `_isAbs${name}`,
  };
}

export const HORIZONTAL: Axis = {
  at: 'x',
  extent: 'width',
  low: edge('Left', 8),
  high: edge('Right', 32),
  middle: edge('HorizontalCenter', 16),
  original: '_originalWidth',
};
export const VERTICAL: Axis = {
  at: 'y',
  extent: 'height',
  low: edge('Bottom', 4),
  high: edge('Top', 1),
  middle: edge('VerticalCenter', 2),
  original: '_originalHeight',
};
export const AXES = [HORIZONTAL, VERTICAL];

/** What the scene process knows of the project: its design resolution and the sizes and sheets of frames. */
export const view = {
  design: { width: 1280, height: 720 } as Size,
  frameSize: (_uuid: string, _trimmed: boolean): Size | undefined => undefined,
  frameAtlas: (_uuid: string): unknown => undefined,
};

export function componentOn(node: LiveNode | null, type: string): LiveComponent | undefined {
  return node?._components.find((component) => classes.isA(component.__type__, type));
}

export function extentOf(node: LiveNode, axis: Axis): number {
  if (node.__type__ === 'cc.Scene') return view.design[axis.extent];
  return Number(valueAt(componentOn(node, 'cc.UITransform'), ['_contentSize', axis.extent]) ?? 0);
}

export function anchorOf(node: LiveNode, axis: Axis): number {
  return Number(valueAt(componentOn(node, 'cc.UITransform'), ['_anchorPoint', axis.at]) ?? 0);
}

export function spriteSize(sprite: LiveComponent): Size | undefined {
  const uuid = valueAt(sprite, ['_spriteFrame', '__uuid__']);
  return sprite._sizeMode !== 0 && typeof uuid === 'string'
    ? view.frameSize(uuid, sprite._sizeMode === 1)
    : undefined;
}

/** Sets the content size. A Sprite that sized the node gives that up, as it does in the editor. */
export function resize(node: LiveNode, size: Partial<Size>): void {
  const transform = componentOn(node, 'cc.UITransform');
  if (!transform) return;
  const { width = extentOf(node, HORIZONTAL), height = extentOf(node, VERTICAL) } = size;
  if (width === extentOf(node, HORIZONTAL) && height === extentOf(node, VERTICAL)) return;
  transform._contentSize = { __type__: 'cc.Size', width, height };
  const sprite = componentOn(node, 'cc.Sprite');
  const natural = sprite && spriteSize(sprite);
  if (natural && (natural.width !== width || natural.height !== height)) sprite._sizeMode = 0;
}

export function place(node: LiveNode, axis: Axis, value: number): void {
  if (Math.abs(node._lpos[axis.at] - value) < 1e-9) return;
  node._lpos = { ...vec3(node._lpos.x, node._lpos.y, node._lpos.z), [axis.at]: value };
}

export function isAligned(widget: LiveComponent, { flag }: Edge): boolean {
  return (Number(widget._alignFlags) & flag) !== 0;
}

/** The span that a Widget aligns to, in the coordinates of its node's parent. */
export function widgetSpan(widget: LiveComponent, axis: Axis): { start: number; length: number } {
  const target = isNode(widget._target) ? widget._target : widget.node._parent;
  if (!target) return { start: 0, length: 0 };
  const length = extentOf(target, axis);
  let start = -anchorOf(target, axis) * length;
  for (let step = widget.node._parent; step && step !== target; step = step._parent)
    start -= step._lpos[axis.at];
  return { start, length };
}

/** Rewrites one margin so that the node stays where it is. */
export function keepInPlace(widget: LiveComponent, axis: Axis, side: Edge): void {
  const { node } = widget;
  const { start, length } = widgetSpan(widget, axis);
  const size = extentOf(node, axis) * Math.abs(node._lscale[axis.at]);
  const near = node._lpos[axis.at] - anchorOf(node, axis) * size - start;
  const far = length - near - size;
  const pixels = side === axis.low ? near : side === axis.high ? far : (near - far) / 2;
  widget[side.margin] = widget[side.absolute] || length === 0 ? pixels : pixels / length;
}

/** Whether a subtree has UI anywhere, and no Canvas anywhere. */
export function needsCanvas(root: LiveNode): boolean {
  const has = (id: string): boolean => nodesOf(root).some((node) => componentOn(node, id));
  return has('cc.UITransform') && !has('cc.Canvas');
}
