import { revertOverrides } from '@cocos-mcp/project-model/prefabs';
import { openDocument } from '../../lookup/documents';
import { findNode } from '../../lookup/nodes';
import { runWrite } from '../../pipeline/run-write';
import type { Handler } from '../../ports/context';
import { chooseOverrides } from '../../prefabs/choose-overrides';
import { requireNoNewRivals } from '../../prefabs/rivals';
import { DocumentStep } from '../../scene/document-step';

export const revertToPrefab: Handler<'prefab_edit.revert'> = async (input, context) => {
  const { project } = context;
  const opened = await openDocument(context, input.document);
  const { tree } = opened;
  const chosen = chooseOverrides(project, tree, findNode(tree, input.node), input.overrides);
  const after = revertOverrides(tree.document, chosen, project.documents.prefabs);
  requireNoNewRivals(project, tree, project.documents.tree(after));
  return runWrite(context, input, [new DocumentStep(context, opened, after)]);
};
