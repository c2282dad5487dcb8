import type { SceneComponent, SceneNode, SceneObject } from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';
import { sameValue } from '../tree/values';

export type TreeChange =
  /** The top of a subtree, and how many of its nodes came or went. */
  | { kind: 'created' | 'deleted'; node: SceneNode; nodes: number }
  | { kind: 'moved'; before: SceneNode; after: SceneNode }
  | { kind: 'component_added' | 'component_removed'; component: SceneComponent }
  | { kind: 'set'; before: SceneObject; after: SceneObject; fields: string[] };

/** How two versions of a document differ once their instances are expanded. */
export function diffTrees(before: SceneTree, after: SceneTree): TreeChange[] {
  const changes: TreeChange[] = [];
  const earlier = (node: SceneNode): SceneNode | undefined => before.byKey(node.key) as SceneNode | undefined;
  const reordered = new Set<SceneNode>();
  for (const node of after.root.subtree()) {
    const old = earlier(node);
    if (!old) {
      if (node.parent && earlier(node.parent))
        changes.push({ kind: 'created', node, nodes: countAbsent(node, before) });
      continue;
    }
    if (old.parent?.key !== node.parent?.key || reordered.has(node)) {
      changes.push({ kind: 'moved', before: old, after: node });
    }
    compareFields(old, node, changes);
    compareComponents(old, node, changes);
    for (const child of displacedChildren(old, node)) reordered.add(child);
  }
  for (const node of before.root.subtree()) {
    if (after.byKey(node.key) || !node.parent || !after.byKey(node.parent.key)) continue;
    changes.push({ kind: 'deleted', node, nodes: countAbsent(node, after) });
  }
  return changes;
}

function countAbsent(node: SceneNode, other: SceneTree): number {
  return other.byKey(node.key)
    ? 0
    : node.children.reduce((count, child) => count + countAbsent(child, other), 1);
}

function compareFields(before: SceneObject, after: SceneObject, changes: TreeChange[]): void {
  const [old, now] = [before.fields, after.fields];
  const fields: string[] = [];
  for (const field in now) if (!sameValue(old[field], now[field])) fields.push(field);
  for (const field in old) if (!(field in now) && !sameValue(old[field], null)) fields.push(field);
  if (fields.length > 0) changes.push({ kind: 'set', before, after, fields });
}

function compareComponents(before: SceneNode, after: SceneNode, changes: TreeChange[]): void {
  const twin = (component: SceneComponent, node: SceneNode): SceneComponent | undefined =>
    node.components.find((other) => other.key === component.key && other.type === component.type);
  for (const component of before.components) {
    if (!twin(component, after)) changes.push({ kind: 'component_removed', component });
  }
  // Other components resize their node, so a size that is set back in this order has the last word.
  const transforms: [SceneComponent, SceneComponent][] = [];
  for (const component of after.components) {
    const old = twin(component, before);
    if (!old) changes.push({ kind: 'component_added', component });
    else if (component.type === 'cc.UITransform') transforms.push([old, component]);
    else compareFields(old, component, changes);
  }
  for (const [old, component] of transforms) compareFields(old, component, changes);
}

/** The fewest children whose moves explain the new order. */
function displacedChildren(before: SceneNode, after: SceneNode): SceneNode[] {
  if (after.children.every((child, index) => child.key === before.children[index]?.key)) return [];
  const places = new Map(before.children.map((child, index) => [child.key, index]));
  const stayed = after.children.filter((child) => places.has(child.key));
  const inOrder = longestRisingRun(stayed.map((child) => places.get(child.key) as number));
  return stayed.filter((_, index) => !inOrder.has(index));
}

/** The positions of a longest increasing subsequence. */
function longestRisingRun(values: number[]): Set<number> {
  const ends: number[] = [];
  const previous = values.map((value, position) => {
    let length = ends.length;
    while (length > 0 && (values[ends[length - 1] as number] as number) > value) length--;
    ends[length] = position;
    return ends[length - 1];
  });
  const run = new Set<number>();
  for (let position = ends.at(-1); position !== undefined; position = previous[position]) run.add(position);
  return run;
}
