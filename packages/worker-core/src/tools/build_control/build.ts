import { join } from 'node:path';
import { findScene } from '../../lookup/documents';
import { errorsSince } from '../../pipeline/editor-errors';
import { type Handler, requirePermission } from '../../ports/context';
import { requireEditor } from '../../ports/host';

export const build: Handler<'build_control.build'> = async (input, context) => {
  const { platform = 'web-mobile', debug, dirtyPolicy = 'reject' } = input;
  const editor = requireEditor(context.host);
  const startScene = findScene(context.project, input.scene);
  if (dirtyPolicy === 'save') requirePermission(context, 'scene');
  // An unsaved document stalls the builder. A write that is under way would look like one.
  const saveAll = (): Promise<string[]> => editor.keepingPlace(() => editor.saveAll(dirtyPolicy));
  const warnings = await (context.exclusively?.(saveAll) ?? saveAll());
  const startedAt = Date.now();
  const outcome = await editor.builder.build({ platform, debug, startScene }, (fraction) =>
    context.progress(Math.round(fraction * 100), 100),
  );
  let { status, message } = outcome;
  const output = join(context.project.root, 'build', outcome.outputName ?? '');
  context.project.refresh();
  if (status === 'succeeded' && !context.project.files.entries(output)?.length) {
    status = 'failed';
    message = `Creator reported success, but there is nothing in ${output}.`;
  }
  const errors = [
    ...new Set([
      ...(status === 'failed' && message ? [message] : []),
      ...(await errorsSince(editor, startedAt)),
    ]),
  ];
  return {
    status,
    output: status === 'succeeded' ? output : undefined,
    seconds: Math.round((Date.now() - startedAt) / 100) / 10,
    errors: errors.length > 0 ? errors : undefined,
    warnings: warnings.length > 0 ? warnings : undefined,
  };
};
