import type { SceneNode } from '@cocos-mcp/project-model/tree';

/** Fewer nodes than this are cheaper to show than to ask for. */
const FEWEST_FOLDED = 4;

export interface Row {
  node: SceneNode;
  level: number;
  /** Its children are left out. */
  cut: boolean;
  /** The next siblings that it stands for. */
  copies: SceneNode[];
}

function sameOutline(a: SceneNode, b: SceneNode): boolean {
  return (
    a.active === b.active &&
    a.instance?.prefabUuid === b.instance?.prefabUuid &&
    a.components.length === b.components.length &&
    a.components.every(({ type }, place) => type === b.components[place]?.type) &&
    a.children.length === b.children.length &&
    a.children.every((child, place) => {
      const other = b.children[place] as SceneNode;
      return child.name === other.name && sameOutline(child, other);
    })
  );
}

/** `Tree`, `Tree-001` and `Tree (2)` have one. */
function stemOf({ name }: SceneNode): string {
  return name.replace(/[\d\s()_.-]{1,20}$/, '');
}

function isBare(node: SceneNode): boolean {
  return node.components.length === 0 && !node.instance && node.children.every(isBare);
}

/** The nodes that skinned meshes find their bones under. */
function rigsIn(nodes: SceneNode[]): Set<unknown> {
  return new Set(
    nodes.flatMap(({ components }) => components.flatMap(({ fields }) => fields._skinningRoot ?? [])),
  );
}

/**
 * Depth-first. `folds` leaves out bones that carry nothing, and what an earlier instance has already shown. The
 * node that was `asked` for keeps its bones, and a row for each child.
 */
export function outlineRows(root: SceneNode, depth: number, folds: boolean, asked?: SceneNode): Row[] {
  const rows: Row[] = [];
  const rigs = folds ? rigsIn(root.subtree()) : new Set();
  rigs.delete(root);
  const firsts = new Map<string, SceneNode>();

  const isRepeated = (node: SceneNode): boolean => {
    if (!node.instance) return false;
    const first = firsts.get(node.instance.prefabUuid);
    if (!first) firsts.set(node.instance.prefabUuid, node);
    return first !== undefined && sameOutline(first, node);
  };

  const add = (node: SceneNode, level: number, inRig: boolean, copies: SceneNode[]): void => {
    const cut =
      node.children.length > 0 &&
      (level + 1 >= depth ||
        (folds && (isRepeated(node) || (inRig && isBare(node))) && node.subtree().length > FEWEST_FOLDED));
    if (level >= 0) rows.push({ node, level, cut, copies });
    for (let place = 0; !cut && place < node.children.length; ) {
      const run = folds && node !== asked ? runAt(node.children, place) : [];
      add(node.children[place] as SceneNode, level + 1, inRig || rigs.has(node), run);
      place += run.length + 1;
    }
  };

  add(root, root.isScene ? -1 : 0, false, []);
  return rows;
}

/** The instances after one that differ from it only by the number in their name. */
function runAt(siblings: SceneNode[], place: number): SceneNode[] {
  const first = siblings[place] as SceneNode;
  if (!first.instance) return [];
  const isCopy = (other?: SceneNode): boolean =>
    other !== undefined && stemOf(other) === stemOf(first) && sameOutline(first, other);
  let end = place + 1;
  while (isCopy(siblings[end])) end++;
  return end - place > FEWEST_FOLDED ? siblings.slice(place + 1, end) : [];
}
