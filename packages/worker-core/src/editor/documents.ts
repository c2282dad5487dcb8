import { type ActionInput, type Change, jsonReply, Refusal, type Reply } from '@cocos-mcp/contract';
import { type Asset, revisionOf, type SceneNode } from '@cocos-mcp/project-model';
import type { ActionContext, Handlers } from '../context';
import { listText } from '../lists';
import { runWrite } from '../pipeline/run-write';
import { findNode } from '../scene/locate';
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

function openable({ project }: ActionContext, reference: string): Asset {
  const asset = findDocument(project, reference);
  if (asset.origin === 'builtin')
    throw new Refusal('PATH_OUTSIDE_PROJECT', `${asset.url} is one of Creator's own.`);
  // Creator would answer a broken file with a dialog.
  project.documents.tree(project.documents.read(asset));
  return asset;
}

async function select(input: ActionInput<'scene_control.select'>, context: ActionContext): Promise<Reply> {
  const editor = requireEditor(context.host);
  const { documents } = await editor.overview();
  const front = documents.find(({ active }) => active)?.asset;
  const asset = input.document === undefined ? front : findDocument(context.project, input.document);
  if (!asset)
    throw new Refusal('INVALID_ARGUMENT', 'Creator shows no saved document.', 'Name one as document.');
  const find = async (): Promise<SceneNode[]> => {
    const { tree } = await openDocument(context, asset);
    return input.nodes.map((reference) => findNode(tree, reference));
  };
  if (asset.uuid !== front?.uuid) {
    // A wrong name must not cost the person their place. A tab may be unreadable until it is in front.
    if (!documents.some((loaded) => loaded.asset?.uuid === asset.uuid && loaded.unsaved)) await find();
    await editor.open(openable(context, asset.uuid), input.dirtyPolicy ?? 'reject');
  }
  const wanted = await find();
  await editor.select(wanted);
  const selected = (await editor.selection()).nodes.map(({ id, path }) => ({ id, path }));
  const missed = wanted.filter((node) => !selected.some(({ id }) => id === node.id));
  const warning = `Creator did not select ${listText(missed, 10, ({ path }) => path)}.`;
  return jsonReply({ active: asset.url, selected, warnings: missed.length > 0 ? [warning] : undefined });
}

export const documentHandlers: Handlers = {
  async 'scene_control.open'({ document, dirtyPolicy = 'reject' }, context) {
    await requireEditor(context.host).open(openable(context, document), dirtyPolicy);
    return activeReply(context);
  },

  'scene_control.select': select,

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
