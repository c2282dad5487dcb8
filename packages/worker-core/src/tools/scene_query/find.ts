import { revisionOf } from '@cocos-mcp/project-model/compare';
import { pageOf } from '../../paging';
import type { Handler } from '../../ports/context';
import { findNodes } from '../../scene/find';

const MAX_UNREADABLE_LISTED = 20;

export const findInDocuments: Handler<'scene_query.find'> = async (input, context) => {
  const { found, unreadable } = await findNodes(context, input, input.document);
  const matches = found.flatMap(({ tree, nodes }) => nodes.map((node) => ({ tree, node })));
  const { entries, cursor } = pageOf(matches, input.cursor, ({ tree, node }) => ({
    document: tree.document.url,
    id: node.id,
    path: node.path,
  }));
  const listed = new Set(entries.map(({ document }) => document));
  const revisions = found
    .filter(({ asset }) => listed.has(asset.url))
    .map(({ asset, tree }) => [asset.url, revisionOf(tree)]);
  return {
    total: matches.length,
    matches: entries,
    revisions: Object.fromEntries(revisions),
    unreadable: unreadable.length > 0 ? [...new Set(unreadable)].slice(0, MAX_UNREADABLE_LISTED) : undefined,
    cursor,
  };
};
