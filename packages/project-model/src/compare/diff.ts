import type { SceneComponent, SceneNode, SceneObject } from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';
import { sameInstance } from './instances';
import { Matching } from './matching';
import { longestRisingRun } from './rising-run';
import { SavedComparer } from './saved';
import { differingKeys } from './values';

export type TreeChange =
  /** The top of a subtree, and how many of its nodes came or went. */
  | { kind: 'created' | 'deleted'; node: SceneNode; nodes: number }
  | { kind: 'moved'; before: SceneNode; after: SceneNode }
  | { kind: 'component_added' | 'component_removed'; component: SceneComponent }
  | { kind: 'set'; before: SceneObject; after: SceneObject; fields: string[] };

/** How two versions of a document differ once their instances are expanded. */
export function diffTrees(
  before: SceneTree,
  after: SceneTree,
  matching: Matching = new Matching(before, after),
): TreeChange[] {
  const changes: TreeChange[] = [];
  const saved = new SavedComparer(matching.same);
  const compare: Compare = (old, now) => {
    const fields = saved.alike(old, now) ? [] : differingKeys(old.fields, now.fields, matching);
    if (fields.length > 0) changes.push({ kind: 'set', before: old, after: now, fields });
  };
  const isNew = (node: SceneNode): boolean => !matching.earlier(node);
  const isGone = (node: SceneNode): boolean => !matching.later(node);
  const reordered = new Set<SceneNode>();
  const alike = new Set<SceneNode | undefined>();
  const isAlike = (node: SceneNode): unknown => {
    const old = node.instance && matching.earlier(node);
    return sameInstance(before, old, after, node) && alike.add(node).add(old);
  };
  for (const node of after.root.subtreeUntil(isAlike)) {
    const old = matching.earlier(node);
    if (!old) {
      if (node.parent && !isNew(node.parent))
        changes.push({ kind: 'created', node, nodes: count(node, isNew) });
      continue;
    }
    if (old.parent !== (node.parent && matching.earlier(node.parent)) || reordered.has(node))
      changes.push({ kind: 'moved', before: old, after: node });
    if (alike.has(node)) continue;
    compareNodes(old, node, matching, compare, changes);
    for (const child of displacedChildren(old, node, matching)) reordered.add(child);
  }
  for (const node of before.root.subtreeUntil((each) => alike.has(each))) {
    if (isGone(node) && node.parent && !isGone(node.parent))
      changes.push({ kind: 'deleted', node, nodes: count(node, isGone) });
  }
  return changes;
}

function count(node: SceneNode, counts: (node: SceneNode) => boolean): number {
  return counts(node) ? node.children.reduce((sum, child) => sum + count(child, counts), 1) : 0;
}

type Compare = (old: SceneObject, now: SceneObject) => void;

function compareNodes(
  before: SceneNode,
  after: SceneNode,
  matching: Matching,
  compare: Compare,
  changes: TreeChange[],
): void {
  const twin = (component: SceneComponent, node: SceneNode): SceneComponent | undefined =>
    node.components.find((other) => other.type === component.type && matching.same(other, component));
  compare(before, after);
  for (const component of before.components) {
    if (!twin(component, after)) changes.push({ kind: 'component_removed', component });
  }
  // Other components resize their node, so a size that is set back in this order has the last word.
  const transforms: [SceneComponent, SceneComponent][] = [];
  for (const component of after.components) {
    const old = twin(component, before);
    if (!old) changes.push({ kind: 'component_added', component });
    else if (component.type === 'cc.UITransform') transforms.push([old, component]);
    else compare(old, component);
  }
  for (const [old, component] of transforms) compare(old, component);
}

/** The fewest children whose moves explain the new order. */
function displacedChildren(before: SceneNode, after: SceneNode, matching: Matching): SceneNode[] {
  if (after.children.every((child, index) => child.key === before.children[index]?.key)) return [];
  const places = new Map(before.children.map((child, index) => [matching.later(child), index]));
  const stayed = after.children.filter((child) => places.has(child));
  const inOrder = longestRisingRun(stayed.map((child) => places.get(child) as number));
  return stayed.filter((_, index) => !inOrder.has(index));
}
