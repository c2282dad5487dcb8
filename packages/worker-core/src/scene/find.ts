import { jsonReply, type NodeFilter } from '@cocos-mcp/contract';
import { ASSETS_URL, ModelError, revisionOf, type SceneNode } from '@cocos-mcp/project-model';
import { unsearched } from '../assets/blind-spots';
import type { ActionContext, Handler } from '../context';
import { pageOf } from '../paging';
import { NodeMatcher } from './node-filter';
import { type OpenDocument, openDocument } from './open-document';

const MAX_UNREADABLE_LISTED = 20;

export interface FoundNodes {
  found: (OpenDocument & { nodes: SceneNode[] })[];
  /** Why each broken document was passed over. */
  unreadable: string[];
}

/** The matching nodes of one document, or of all. */
export async function findNodes(
  context: ActionContext,
  filter: NodeFilter,
  document?: string,
  scope: string = ASSETS_URL,
): Promise<FoundNodes> {
  const matcher = new NodeMatcher(context.project, filter);
  const result: FoundNodes = {
    found: [],
    unreadable: document === undefined ? unsearched(context.project, scope) : [],
  };
  for (const reference of document === undefined ? context.project.documents.assets() : [document]) {
    try {
      const opened = await openDocument(context, reference);
      const nodes = matcher.select(opened.tree);
      if (nodes.length > 0) result.found.push({ ...opened, nodes });
    } catch (error) {
      if (document !== undefined || !(error instanceof ModelError)) throw error;
      result.unreadable.push(error.message);
    }
  }
  if (result.found.length === 0) matcher.explainEmpty();
  return result;
}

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
  return jsonReply({
    total: matches.length,
    matches: entries,
    revisions: Object.fromEntries(revisions),
    unreadable: unreadable.length > 0 ? [...new Set(unreadable)].slice(0, MAX_UNREADABLE_LISTED) : undefined,
    cursor,
  });
};
