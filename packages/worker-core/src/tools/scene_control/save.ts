import { type Change, Refusal } from '@cocos-mcp/contract';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { loadedDocument } from '../../editor/documents';
import { findDocument, openDocument } from '../../lookup/documents';
import { runWrite } from '../../pipeline/run-write';
import type { Handler } from '../../ports/context';
import { requireEditor } from '../../ports/host';

export const save: Handler<'scene_control.save'> = async (input, context) => {
  const editor = requireEditor(context.host);
  const named = input.document === undefined ? undefined : findDocument(context.project, input.document);
  const document = await loadedDocument(context, named);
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
      revision: unchanged || input.dryRun || input.expectedRevisions ? await revision() : undefined,
      unchanged,
      planned: () => written,
      preflight: (policy) => editor.preflightSave(asset, policy),
      execute: async (policy) => ({ saved: await editor.save(asset, policy) }),
      async observe() {
        const saved = !(await loadedDocument(context, asset))?.unsaved;
        return {
          changes: saved ? written : [],
          notApplied: saved ? [] : written,
          revisions: { [url]: await revision() },
        };
      },
    },
  ]);
};
