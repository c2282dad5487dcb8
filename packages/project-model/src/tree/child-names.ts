// Finds children by name without a pass over their siblings, which thousands of ops under one parent would each make.
import type { SceneNode } from './objects';

const FEW = 32;

const indexes = new WeakMap<SceneNode, Map<string, Set<SceneNode>>>();

/** For a node that has joined its parent, or has a new name. */
export function noteName(node: SceneNode): void {
  const index = node.parent && indexes.get(node.parent);
  index?.set(node.name, (index.get(node.name) ?? new Set<SceneNode>()).add(node));
}

/** For a node that is about to leave its parent, or to lose its name. */
export function forgetName(node: SceneNode): void {
  if (node.parent) indexes.get(node.parent)?.get(node.name)?.delete(node);
}

/** In no order. */
export function childrenNamed(parent: SceneNode, name: string): ReadonlySet<SceneNode> {
  if (!indexes.has(parent)) {
    indexes.set(parent, new Map());
    parent.children.forEach(noteName);
  }
  return indexes.get(parent)?.get(name) ?? new Set();
}

/** In order, the children whose name is a path, or its start up to a slash. A name may hold slashes itself. */
export function childrenOnPath(parent: SceneNode, path: string): SceneNode[] {
  // Each start of a long path is a long text to look up.
  if (parent.children.length > FEW + path.length) {
    const starts = [...path.matchAll(/\/|$/g)].map(({ index }) => path.slice(0, index));
    const found = starts.flatMap((name) => [...childrenNamed(parent, name)]);
    if (found.length <= 1) return found;
  }
  return parent.children.filter(
    ({ name }) => path === name || (path[name.length] === '/' && path.startsWith(name)),
  );
}
