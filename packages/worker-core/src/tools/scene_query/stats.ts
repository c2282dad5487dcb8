import { revisionOf } from '@cocos-mcp/project-model/compare';
import { openDocumentOrModel } from '../../lookup/documents';
import { findNode } from '../../lookup/nodes';
import type { Handler } from '../../ports/context';
import { costReport } from '../../scene/cost';

export const readStats: Handler<'scene_query.stats'> = async (input, context) => {
  const { tree } = await openDocumentOrModel(context, input.document);
  const shown = input.root === undefined ? tree.root : findNode(tree, input.root);
  return { revision: revisionOf(tree), ...costReport(context.project, tree, shown, input.limit) };
};
