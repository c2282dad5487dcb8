import { activeDocument, openable } from '../../editor/documents';
import type { Handler } from '../../ports/context';
import { requireEditor } from '../../ports/host';

export const openInEditor: Handler<'scene_control.open'> = async (
  { document, dirtyPolicy = 'reject' },
  context,
) => {
  await requireEditor(context.host).open(openable(context, document), dirtyPolicy);
  return activeDocument(context);
};
