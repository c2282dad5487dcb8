import { jsonReply, LIMITS } from '@cocos-mcp/contract';
import { revisionOf } from '@cocos-mcp/project-model';
import type { Handler } from '../context';
import { ValuePrinter } from '../values/show-value';
import { findComponent, findNode } from './locate';
import { componentLabel } from './names';
import { openDocument } from './open-document';
import { instanceFields } from './tree';

type Values = Record<string, unknown>;

/** Replaces the longest values with their size until the reply fits, and says which. */
function shorten(holders: Values[], excess: number): void {
  const values = holders.flatMap((holder) =>
    Object.keys(holder).map((key) => ({ holder, key, size: JSON.stringify(holder[key]).length })),
  );
  let left = excess;
  for (const { holder, key, size } of values.sort((a, b) => b.size - a.size)) {
    if (left <= 0 || size < 100) return;
    holder[key] = { omittedCharacters: size };
    left -= size - 40;
  }
}

export const readNode: Handler<'scene_query.get'> = async (input, context) => {
  const { project } = context;
  const { tree } = await openDocument(context, input.document);
  const node = findNode(tree, input.node);
  const printer = new ValuePrinter(project, input.defaults);
  const chosen =
    input.component === undefined ? node.components : [findComponent(project.classes, node, input.component)];
  const components = chosen.map(
    (component) => [componentLabel(project.classes, component), printer.object(component)] as const,
  );
  const shown: Values = {
    id: node.id,
    name: node.name,
    path: node.path,
    ...instanceFields(project, node),
    ...printer.object(node),
  };
  const body = (): unknown => ({
    revision: revisionOf(tree),
    node: { ...shown, components: Object.fromEntries(components) },
  });
  const reply = jsonReply(body());
  if (reply.text.length <= LIMITS.replyCharacters) return reply;
  shorten([shown, ...components.map(([, values]) => values)], reply.text.length - LIMITS.replyCharacters);
  return jsonReply(body());
};
