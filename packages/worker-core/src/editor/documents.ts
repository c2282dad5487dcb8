import { type ActionInput, type Change, jsonReply, Refusal, type Reply } from '@cocos-mcp/contract';
import { type Asset, revisionOf } from '@cocos-mcp/project-model';
import type { ActionContext, Handlers } from '../context';
import { runWrite } from '../pipeline/run-write';
import { findDocument, openDocument } from '../scene/open-document';
import type { LoadedDocument } from './port';
import { requireEditor } from './require-editor';

async function activeReply(context: ActionContext): Promise<Reply> {
  context.project.refresh();
  const { mode, documents } = await requireEditor(context.host).overview();
  const asset = documents.find(({ active }) => active)?.asset;
  const revision = asset && revisionOf((await openDocument(context, asset)).tree);
  return jsonReply({ active: asset?.url ?? null, mode, revision });
}

/** Nothing when the editor does not have the document. */
async function loaded(context: ActionContext, asset: Asset | undefined): Promise<LoadedDocument | undefined> {
  const { documents } = await requireEditor(context.host).overview();
  const found = documents.find((document) => (asset ? document.asset?.uuid === asset.uuid : document.active));
  if (found?.asset || !found?.unsaved) return found;
  throw new Refusal(
    'DOCUMENT_DIRTY',
    'The active scene is untitled, and saving it would raise a dialog.',
    'Ask the person to save or close it.',
  );
}

async function save(input: ActionInput<'scene_control.save'>, context: ActionContext): Promise<Reply> {
  const editor = requireEditor(context.host);
  const named = input.document === undefined ? undefined : findDocument(context.project, input.document);
  const document = await loaded(context, named);
  const asset = named ?? document?.asset;
  if (!asset)
    throw new Refusal('INVALID_ARGUMENT', 'Creator shows no saved document.', 'scene_control create');
  const { url } = asset;
  const written: Change[] = [{ kind: 'written', asset: url }];
  const revision = async (): Promise<string> => revisionOf((await openDocument(context, asset)).tree);
  const unchanged = !document?.unsaved;
  return runWrite(context, input, [
    {
      url,
      revision: unchanged || input.expectedRevisions ? await revision() : undefined,
      unchanged,
      planned: () => written,
      preflight: (policy) => editor.preflightSave(asset, policy),
      execute: async (policy) => ({ saved: await editor.save(asset, policy) }),
      async observe() {
        const saved = !(await loaded(context, asset))?.unsaved;
        return {
          changes: saved ? written : [],
          notApplied: saved ? [] : written,
          revisions: { [url]: await revision() },
        };
      },
    },
  ]);
}

export const documentHandlers: Handlers = {
  async 'scene_control.open'({ document, dirtyPolicy = 'reject' }, context) {
    const asset = findDocument(context.project, document);
    if (asset.origin === 'builtin')
      throw new Refusal('PATH_OUTSIDE_PROJECT', `${asset.url} is one of Creator's own.`);
    // Creator would answer a broken file with a dialog.
    context.project.documents.tree(context.project.documents.read(asset));
    await requireEditor(context.host).open(asset, dirtyPolicy);
    return activeReply(context);
  },

  'scene_control.save': save,

  async 'scene_control.close'({ document, dirtyPolicy = 'reject' }, context) {
    const asset =
      document === undefined
        ? (await loaded(context, undefined))?.asset
        : findDocument(context.project, document);
    if (asset) await requireEditor(context.host).close(asset, dirtyPolicy);
    return activeReply(context);
  },
};
