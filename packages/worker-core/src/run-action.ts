import {
  ACTIONS,
  type ActionDeclaration,
  type ActionName,
  errorReply,
  isWrite,
  LIMITS,
  Refusal,
  type Reply,
} from '@cocos-mcp/contract';
import { withReferredImports } from './assets/unimported';
import type { ActionContext, Handler } from './context';
import { requireEditor } from './editor/require-editor';
import { HANDLERS } from './handlers';
import { requirePermission } from './permissions';

const declarations = new Map<string, ActionDeclaration>(ACTIONS.map((action) => [action.name, action]));

/** Reads page and shorten, but one monstrous name can outgrow that, and a client would cut the reply in silence. */
function withinLimit(reply: Reply): Reply {
  if (reply.text.length <= LIMITS.replyCharacters) return reply;
  throw new Refusal(
    'LIMIT_EXCEEDED',
    `The reply would have ${reply.text.length} characters, and the limit is ${LIMITS.replyCharacters}. It starts: ${reply.text.slice(0, 300)}`,
    'Ask for less, or shorten the long value in the file.',
  );
}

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
    return isWrite(declaration)
      ? await withReferredImports(context, input, run)
      : withinLimit(await run(context));
  } catch (error) {
    return errorReply(error);
  }
}
