import type { ActionOutput } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import type { SceneNode } from '@cocos-mcp/project-model/tree';
import { openDocumentOrModel } from '../../lookup/documents';
import { className, shortClassName } from '../../lookup/names';
import { findNode } from '../../lookup/nodes';
import { pageOf } from '../../paging';
import type { Handler } from '../../ports/context';
import { instanceFields, ValuePrinter } from '../../values/show-value';

const MAX_NAME_CHARACTERS = 200;

interface Row {
  node: SceneNode;
  level: number;
  /** True when `depth` hides its children. */
  cut: boolean;
}

function rowsOf(node: SceneNode, level: number, depth: number, rows: Row[]): Row[] {
  const cut = level + 1 >= depth && node.children.length > 0;
  if (level >= 0) rows.push({ node, level, cut });
  if (!cut) for (const child of node.children) rowsOf(child, level + 1, depth, rows);
  return rows;
}

/** Quoted unless plain, so that a name cannot pass for an id, a mark or another line. */
function quoted(name: string): string {
  if (/^[\p{L}\p{N}_.-]{1,200}$/u.test(name)) return name;
  const text = JSON.stringify(
    name.length > MAX_NAME_CHARACTERS ? `${name.slice(0, MAX_NAME_CHARACTERS)}…` : name,
  );
  return text.replace(
    /[\u0085\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function outlineLine(project: Project, { node, level, cut }: Row): string {
  let line = `${' '.repeat(level * 2)}${quoted(node.name)} ${node.id}`;
  for (const { type } of node.components) {
    if (type === 'cc.UITransform') continue;
    line += project.classes.byId(type)
      ? ` ${quoted(shortClassName(project.classes, type))}`
      : ` ?${quoted(type)}`;
  }
  const { instance } = node;
  if (!node.active) line += ' [inactive]';
  if (instance) line += ` [prefab ${JSON.stringify(new ValuePrinter(project).asset(instance.prefabUuid))}]`;
  if (instance && instance.content !== 'expanded')
    line += instance.content === 'unknown' ? ' [contentUnknown]' : ' [missing]';
  return cut ? `${line} [+${node.subtree().length - 1} below]` : line;
}

function jsonEntry(project: Project, { node, cut }: Row): ActionOutput<'scene_query.tree'>['nodes'][number] {
  return {
    id: node.id,
    name: node.name,
    path: node.path,
    active: node.active,
    position: new ValuePrinter(project).value(node.fields._lpos) as number[],
    components: node.components.map(({ type }) => className(project.classes, type)),
    ...instanceFields(project, node),
    ...(cut && { below: node.subtree().length - 1 }),
  };
}

export const readTree: Handler<'scene_query.tree'> = async (input, context) => {
  const { project } = context;
  const { tree } = await openDocumentOrModel(context, input.document);
  const revision = revisionOf(tree);
  const root = input.root === undefined ? tree.root : findNode(tree, input.root);
  const rows = rowsOf(root, root.isScene ? -1 : 0, input.depth ?? Number.POSITIVE_INFINITY, []);
  if (input.format === 'json') {
    const { entries, cursor } = pageOf(rows, input.cursor, (row) => jsonEntry(project, row), revision);
    return { revision, nodes: entries, cursor };
  }
  const { entries, cursor } = pageOf(rows, input.cursor, (row) => outlineLine(project, row), revision);
  const footer = cursor ? [`cursor: ${cursor} (${rows.length} nodes in all)`] : [];
  return [`revision: ${revision}`, ...entries, ...footer].join('\n');
};
