import { type ActionOutput, Refusal } from '@cocos-mcp/contract';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import { findDocument, openDocument } from '../lookup/documents';
import type { ActionContext } from '../ports/context';
import type { LoadedDocument } from '../ports/editor';
import { requireEditor } from '../ports/host';

export async function activeDocument(context: ActionContext): Promise<ActionOutput<'scene_control.open'>> {
  context.project.refresh();
  const { mode, documents } = await requireEditor(context.host).overview();
  const asset = documents.find(({ active }) => active)?.asset;
  const revision = asset && revisionOf((await openDocument(context, asset)).tree);
  return { active: asset?.url ?? null, mode, revision };
}

/** Nothing when the editor does not have the document. */
export async function loadedDocument(
  context: ActionContext,
  asset: Asset | undefined,
): Promise<LoadedDocument | undefined> {
  const { documents } = await requireEditor(context.host).overview();
  const found = documents.find((document) => (asset ? document.asset?.uuid === asset.uuid : document.active));
  if (found?.asset || !found?.unsaved) return found;
  throw new Refusal(
    'DOCUMENT_DIRTY',
    'The active scene is untitled, and saving it would raise a dialog.',
    'Ask the person to save or close it.',
  );
}

export function openable({ project }: ActionContext, reference: string): Asset {
  const asset = findDocument(project, reference);
  if (asset.origin === 'builtin')
    throw new Refusal('PATH_OUTSIDE_PROJECT', `${asset.url} is one of Creator's own.`);
  // Creator would answer a broken file with a dialog.
  project.documents.saved(asset);
  return asset;
}
