import type { Handler } from '../../ports/context';
import { editDocument } from '../../scene/edit-document';
import { runOps } from '../../scene/run-ops';

export const batch: Handler<'scene_edit.batch'> = (input, context) =>
  editDocument(context, input, (edit) => runOps(edit, input.ops));
