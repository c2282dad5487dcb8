import type { NodeFilter } from '@cocos-mcp/contract';
import { ModelError } from '@cocos-mcp/project-model';
import { ASSETS_URL } from '@cocos-mcp/project-model/assets';
import type { SceneNode } from '@cocos-mcp/project-model/tree';
import { unsearched } from '../assets/blind-spots';
import { type OpenDocument, openDocument } from '../lookup/documents';
import type { ActionContext } from '../ports/context';
import { NodeMatcher } from './node-filter';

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
