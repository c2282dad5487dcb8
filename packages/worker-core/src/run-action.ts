import {
  type ActionName,
  errorReply,
  findAction,
  isWrite,
  jsonReply,
  Refusal,
  type Reply,
  splitActionName,
  toErrorBody,
  type WriteResult,
  withinLimit,
} from '@cocos-mcp/contract';
import { withReferredImports } from './assets/unimported';
import { isAboutMarkers, MERGE_ADVICE } from './merge/advice';
import { bareError, withoutContent } from './pipeline/without-read';
import { writeReply } from './pipeline/write-reply';
import { type ActionContext, type Handler, requirePermission } from './ports/context';
import { requireEditor } from './ports/host';
import * as tools from './tools';

type WorkerAction = Exclude<
  ActionName,
  `${'system_control' | 'game_query' | 'game_control'}.${string}` | 'project_query.job'
>;
type ToolOf<Name> = Name extends `${infer Tool}.${string}` ? Tool : never;

/** An action that is declared and has no handler, or a handler of another shape, does not compile. */
const HANDLERS: {
  [Tool in ToolOf<WorkerAction>]: {
    [Name in WorkerAction as Name extends `${Tool}.${infer Action}` ? Action : never]: Handler<Name>;
  };
} = tools;

type AnyHandler = (input: unknown, context: ActionContext) => Promise<object | string>;

const FAILED = ['failed', 'cancelled'];

function replyOf(output: object | string): Reply {
  if (typeof output === 'string') return { text: output };
  const { image, ...body } = output as Pick<Reply, 'image'> & { status?: string };
  return {
    ...jsonReply(body),
    ...(image && { image }),
    ...(FAILED.includes(body.status ?? '') && { isError: true }),
  };
}

/** These work on a file with or without a meta, so naming it imports nothing. */
const TAKE_BARE_FILES = /^asset_edit\.(create|write|import|refresh)$/;

function referringPart(name: string, input: unknown): unknown {
  const { asset, ...others } = input as Record<string, unknown>;
  return TAKE_BARE_FILES.test(name) || others.force === true ? others : input;
}

function withMergeAdvice(error: unknown): unknown {
  const { code, message } = toErrorBody(error);
  return isAboutMarkers(message) ? new Refusal(code, message, MERGE_ADVICE) : error;
}

/** The one call path. `input` has passed the contract's validation. Never throws. */
export async function runAction(context: ActionContext, name: string, input: unknown): Promise<Reply> {
  const { tool, action } = splitActionName(name);
  const mayShow = context.permissions.has('read') || tool === 'build_control';
  try {
    const declaration = findAction(name);
    const handler = (HANDLERS as unknown as Record<string, Record<string, AnyHandler>>)[tool]?.[action];
    if (!handler) throw new Refusal('INVALID_ARGUMENT', `A Worker has no action ${name}.`);
    requirePermission(context, declaration.permission);
    if (declaration.needsEditor) requireEditor(context.host, name);
    context.project.refresh();
    if (!isWrite(declaration)) return withinLimit(replyOf(await handler(input, context)));
    const result = (await handler(
      input,
      withReferredImports(context, referringPart(name, input)),
    )) as WriteResult;
    return writeReply(mayShow ? result : withoutContent(result));
  } catch (error) {
    return mayShow
      ? errorReply(withMergeAdvice(error))
      : { ...jsonReply({ error: bareError(toErrorBody(error)) }), isError: true };
  }
}
