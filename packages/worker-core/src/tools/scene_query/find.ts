import { revisionOf } from '@cocos-mcp/project-model/compare';
import { shortList, tally } from '../../lists';
import { pageOf } from '../../paging';
import type { Handler } from '../../ports/context';
import { findNodes } from '../../scene/find';
import { selector } from '../../scene/selection';

const MAX_UNREADABLE_LISTED = 20;

export const findInDocuments: Handler<'scene_query.find'> = async (input, context) => {
  const valuesOf = input.select && selector(context.project, input.select, input.component);
  const { found, unreadable } = await findNodes(context, input, input.document);
  const matches = found.flatMap(({ tree, nodes }) => nodes.map((node) => ({ tree, node })));
  const totals = {
    total: matches.length,
    unreadable: shortList([...new Set(unreadable)], MAX_UNREADABLE_LISTED),
  };
  if (input.count) {
    const counts = tally(
      matches.map(({ tree, node }) =>
        valuesOf ? { values: valuesOf(node) } : { document: tree.document.url },
      ),
    );
    const { entries, cursor } = pageOf(counts, input.cursor, ([group, count]) => ({ ...group, count }));
    return { ...totals, counts: entries, cursor };
  }
  const { entries, cursor } = pageOf(
    matches,
    input.cursor,
    ({ tree, node }) => ({
      document: tree.document.url,
      id: node.id,
      path: node.path,
      values: valuesOf?.(node),
    }),
    ({ tree, node }) => [tree.document.url, node.key],
  );
  const listed = new Set(entries.map(({ document }) => document));
  const revisions = found
    .filter(({ asset }) => listed.has(asset.url))
    .map(({ asset, tree }) => [asset.url, revisionOf(tree)]);
  return { ...totals, matches: entries, revisions: Object.fromEntries(revisions), cursor };
};
