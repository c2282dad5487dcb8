import {
  ACTIONS,
  type ActionDeclaration,
  type ActionName,
  errorReply,
  Refusal,
  type Reply,
} from '@cocos-mcp/contract';
import { withReferredImports } from './assets/unimported';
import type { ActionContext, Handler } from './context';
import { requireEditor } from './editor/require-editor';
import { HANDLERS } from './handlers';
import { requirePermission } from './permissions';

const declarations = new Map<string, ActionDeclaration>(ACTIONS.map((action) => [action.name, action]));

/** The one call path. `input` has passed the contract's validation. Never throws. */
export async function runAction(context: ActionContext, name: string, input: unknown): Promise<Reply> {
  try {
    const declaration = declarations.get(name);
    const handler = declaration && (HANDLERS[name as ActionName] as Handler<ActionName> | undefined);
    if (!declaration || !handler) throw new Refusal('INVALID_ARGUMENT', `A Worker has no action ${name}.`);
    requirePermission(context, declaration.permission);
    if (declaration.needsEditor) requireEditor(context.host, name);
    context.project.refresh();
    const run = (given: ActionContext): Promise<Reply> => handler(input as never, given);
    const writes = declaration.effect === 'write' || declaration.effect === 'destructive';
    return await (writes ? withReferredImports(context, input, run) : run(context));
  } catch (error) {
    return errorReply(error);
  }
}
