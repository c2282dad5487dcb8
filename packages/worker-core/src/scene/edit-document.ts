import type { WriteResult } from '@cocos-mcp/contract';
import { openDocument } from '../lookup/documents';
import { runWrite } from '../pipeline/run-write';
import type { ActionContext } from '../ports/context';
import type { WriteOptions } from '../ports/write-step';
import { DocumentStep } from './document-step';
import { SceneEdit } from './scene-edit';

export async function editDocument(
  context: ActionContext,
  input: WriteOptions & { document: string },
  plan: (edit: SceneEdit) => void,
): Promise<WriteResult> {
  const opened = await openDocument(context, input.document);
  const edit = new SceneEdit(context.project, opened.tree.document);
  plan(edit);
  return runWrite(context, input, [new DocumentStep(context, opened, edit)]);
}
