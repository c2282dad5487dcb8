import type { Change } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import type { CocosDocument } from '@cocos-mcp/project-model/documents';
import {
  changedAddresses,
  documentsUsing,
  pinned,
  readdress,
  unreadDocuments,
} from '@cocos-mcp/project-model/prefabs';
import { requireNoBlindSpots } from '../assets/blind-spots';
import { type OpenDocument, openDocument } from '../lookup/documents';
import type { ActionContext } from '../ports/context';
import type { WriteStep } from '../ports/write-step';
import { DocumentStep } from '../scene/document-step';

const FOLLOWED: Change = {
  kind: 'written',
  after: 'Its overrides and references follow the change in the prefab.',
};

/**
 * Linking or unlinking inside a prefab changes the addresses of its objects, so the documents that override or
 * refer to them are rewritten too. `start` has the new prefab, if there is one.
 */
export async function followerSteps(
  context: ActionContext,
  { asset, tree }: OpenDocument,
  after: CocosDocument,
  start: Project = context.project,
): Promise<{ steps: WriteStep[]; planned: Project }> {
  if (after.kind !== 'prefab') return { steps: [], planned: start };
  const { project } = context;
  requireNoBlindSpots(unreadDocuments(project));
  const changed = changedAddresses(tree, after, pinned(start.documents.prefabs));
  const followers: [OpenDocument, CocosDocument][] = [];
  for (const user of documentsUsing(project, asset)) {
    const opened = await openDocument(context, user);
    const document = readdress(opened.tree, asset.uuid, changed);
    if (document !== opened.tree.document) followers.push([opened, document]);
  }
  const planned = start.withDocuments([after, ...followers.map(([, document]) => document)]);
  const steps = followers.map(
    ([opened, document]) => new DocumentStep(context, opened, document, { summary: [FOLLOWED], planned }),
  );
  return { steps, planned };
}
