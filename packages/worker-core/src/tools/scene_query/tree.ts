import type { ActionOutput } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { openDocumentOrModel } from '../../lookup/documents';
import { className, shortClassName } from '../../lookup/names';
import { findNode } from '../../lookup/nodes';
import { pageOf } from '../../paging';
import type { Handler } from '../../ports/context';
import { outlineRows, type Row } from '../../scene/outline-rows';
import { instanceFields, ValuePrinter } from '../../values/show-value';

const MAX_NAME_CHARACTERS = 200;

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

function outlineLine(project: Project, { node, level, cut, copies }: Row): string {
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
  if (cut) line += ` [+${node.subtree().length - 1} below]`;
  const last = copies.at(-1);
  return last ? `${line} [+${copies.length} like it, to ${quoted(last.name)}]` : line;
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
  const asked = input.root === undefined ? undefined : findNode(tree, input.root);
  const depth = input.depth ?? Number.POSITIVE_INFINITY;
  const rows = outlineRows(asked ?? tree.root, depth, input.format !== 'json', asked);
  if (input.format === 'json') {
    const { entries, cursor } = pageOf(rows, input.cursor, (row) => jsonEntry(project, row), revision);
    return { revision, nodes: entries, cursor };
  }
  const { entries, cursor } = pageOf(rows, input.cursor, (row) => outlineLine(project, row), revision);
  const footer = cursor ? [`cursor: ${cursor} (${rows.length} lines in all)`] : [];
  if (rows.some(({ cut, level, copies }) => copies.length > 0 || (cut && level + 1 < depth)))
    footer.unshift('To unfold, give the node as root, or the parent of those like it.');
  return [`revision: ${revision}`, ...entries, ...footer].join('\n');
};
