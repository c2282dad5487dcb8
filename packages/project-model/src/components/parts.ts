// Reading the parts that a control refers to.
import type { Pair } from '../space/bounds';
import {
  type Fields,
  nodeOf,
  type SceneComponent,
  type SceneNode,
  SceneObject,
  type Value,
} from '../tree/objects';
import type { Edit, Overwrite } from './behaviour';
import { keepCustomSize } from './sprite-frame';

export const SIDES = ['width', 'height'] as const;
export const COORDINATES = ['x', 'y'] as const;

/** The node that a reference leads to, or that holds the component which it leads to. */
export function partAt(reference: Value): SceneNode | undefined {
  return reference instanceof SceneObject && !reference.removed ? nodeOf(reference) : undefined;
}

/** Those of a node, and then those of its ancestors. */
export function componentsAbove(node: SceneNode | undefined): SceneComponent[] {
  return node ? [...node.components, ...componentsAbove(node.parent)] : [];
}

function pairOf(value: Value, keys: readonly [string, string]): Pair {
  return keys.map((key) => Number((value as Fields | undefined)?.[key] ?? 0)) as Pair;
}

export function rectOf(node: SceneNode): { position: Pair; size: Pair; anchor: Pair } {
  const { _contentSize: size, _anchorPoint: anchor } = node.component('cc.UITransform')?.fields ?? {};
  return {
    position: pairOf(node.fields._lpos, COORDINATES),
    size: pairOf(size, SIDES),
    anchor: pairOf(anchor, COORDINATES),
  };
}

export function moveTo(node: SceneNode, [x, y]: Pair, edit: Edit): void {
  edit.set(node, 'position', { ...(node.fields._lpos as Fields), x, y });
}

export function resizeTo(node: SceneNode, size: Pair, edit: Edit): void {
  const transform = node.component('cc.UITransform');
  if (!transform) return;
  const [width, height] = size.map((length) => Math.max(0, length));
  edit.set(transform, 'contentSize', { __type__: 'cc.Size', width, height });
  keepCustomSize(transform, edit);
}

/** A control works these out for a part: any of `x`, `y`, `width` and `height`. */
export function placing(part: SceneNode | undefined, members: string[], cure: string): Overwrite[] {
  return [
    { target: part, field: '_lpos', members, cure },
    { target: part?.component('cc.UITransform'), field: '_contentSize', members, cure },
  ];
}

export function anchoring(part: SceneNode | undefined, [x, y]: Pair, cure: string): Overwrite {
  const value = { __type__: 'cc.Vec2', x, y };
  return { target: part?.component('cc.UITransform'), field: '_anchorPoint', value, cure };
}
