import type * as cc from 'cc';
import { idOf, namedComponents } from './nodes';

/** Fewer equal siblings than this are parts of a design, and each is listed. */
const POOL_SIZE = 4;

export interface Row {
  node: cc.Node;
  level: number;
  /** The node's components and marks. */
  text: string;
  /** How many siblings it stands for. */
  copies?: number;
}

function textOf(node: cc.Node, isCut: boolean): string {
  const components = namedComponents(node)
    .map(([name]) => name)
    .filter((name) => name !== 'UITransform');
  const cut = isCut ? node.children.length : 0;
  const marks = [node.active ? '' : 'inactive', cut ? `${cut} children` : ''].filter(Boolean).join(', ');
  return [components.join(','), marks && `[${marks}]`].filter(Boolean).join(' ');
}

/** Depth-first. Of siblings whose rows differ only in their ids, the first stands for all. */
export function outlineRows(nodes: readonly cc.Node[], depth?: number, level: number = 0): Row[] {
  const groups = new Map<string, Row[][]>();
  const isCut = level + 1 === depth;
  const subtrees = nodes.map((node) => {
    const below = isCut ? [] : outlineRows(node.children, depth, level + 1);
    const rows = [{ node, level, text: textOf(node, isCut) } as Row].concat(below);
    const key = JSON.stringify(rows.map((row) => [row.node.name, row.level, row.text, row.copies]));
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(rows);
    return { rows, group };
  });
  return subtrees.flatMap(({ rows, group }) => {
    if (group.length < POOL_SIZE) return rows;
    (rows[0] as Row).copies = group.length;
    return rows === group[0] ? rows : [];
  });
}

export function outlineLine({ node, level, text, copies }: Row): string {
  const name = /^[^\s"[\]#]+$/.test(node.name) ? node.name : JSON.stringify(node.name);
  return ' '.repeat(level) + [name, idOf(node), text, copies && `×${copies}`].filter(Boolean).join(' ');
}
