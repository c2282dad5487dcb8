import { activeDocument, loadedDocument } from '../../editor/documents';
import { findDocument } from '../../lookup/documents';
import type { Handler } from '../../ports/context';
import { requireEditor } from '../../ports/host';

export const closeInEditor: Handler<'scene_control.close'> = async (
  { document, dirtyPolicy = 'reject' },
  context,
) => {
  const asset =
    document === undefined
      ? (await loadedDocument(context, undefined))?.asset
      : findDocument(context.project, document);
  if (asset) await requireEditor(context.host).close(asset, dirtyPolicy);
  return activeDocument(context);
};
