import {
  ACTIONS,
  type ActionDeclaration,
  type ActionName,
  errorReply,
  isWrite,
  Refusal,
  type Reply,
  withinLimit,
} from '@cocos-mcp/contract';
import { withReferredImports } from './assets/unimported';
import type { ActionContext, Handler } from './context';
import { requireEditor } from './editor/require-editor';
import { HANDLERS } from './handlers';
import { requirePermission } from './permissions';
import { withoutContent } from './pipeline/without-read';

const declarations = new Map<string, ActionDeclaration>(ACTIONS.map((action) => [action.name, action]));

/** These work on a file with or without a meta, so naming it imports nothing. */
const TAKE_BARE_FILES = /^asset_edit\.(create|write|import|refresh)$/;

function referringPart(name: string, input: unknown): unknown {
  const { asset, ...others } = input as Record<string, unknown>;
  return TAKE_BARE_FILES.test(name) || others.force === true ? others : input;
}

/** The one call path. `input` has passed the contract's validation. Never throws. */
export async function runAction(context: ActionContext, name: string, input: unknown): Promise<Reply> {
  const declaration = declarations.get(name);
  const shown = (reply: Reply): Reply =>
    context.permissions.has('read') || declaration?.permission === 'build' ? reply : withoutContent(reply);
  try {
    const handler = declaration && (HANDLERS[name as ActionName] as Handler<ActionName> | undefined);
    if (!declaration || !handler) throw new Refusal('INVALID_ARGUMENT', `A Worker has no action ${name}.`);
    requirePermission(context, declaration.permission);
    if (declaration.needsEditor) requireEditor(context.host, name);
    context.project.refresh();
    if (!isWrite(declaration)) return withinLimit(await handler(input as never, context));
    return shown(await handler(input as never, withReferredImports(context, referringPart(name, input))));
  } catch (error) {
    return shown(errorReply(error));
  }
}
