import { type Action, actionsOf, findAction, isWrite, splitActionName } from './catalog';
import { WriteResultSchema } from './manifest';

/** The answer to `system_control.describe`: one action in full, or the metadata of several. */
export function describeActions(name?: string): object {
  const listed = actionsOf(name);
  if (listed.length === 0) return describeAction(findAction(name ?? ''));
  const entries = listed.map(({ name, permission, effect, needsEditor, confirm }) => [
    name,
    [permission, effect, needsEditor && 'needs Creator', confirm && 'ask first'].filter(Boolean).join(', '),
  ]);
  return { legend: 'permission, effect', actions: Object.fromEntries(entries) };
}

export function exampleOf({ name, example }: Action): Record<string, unknown> {
  return { action: splitActionName(name).action, ...example };
}

function describeAction(action: Action): object {
  const { summary, output } = action;
  const fields = Object.keys(output.properties ?? {});
  const own = fields.filter((field) => !(field in WriteResultSchema.properties)).map((field) => `,${field}?`);
  const writeResult = `{status,revisions,verification:{status},manifest:{changes,notApplied},warnings?,error?${own.join('')}}`;
  return {
    ...action,
    summary: summary || undefined,
    // The same long schema would come with every write.
    output: isWrite(action) && fields.includes('manifest') ? writeResult : output,
    example: exampleOf(action),
  };
}
