import type { TObject } from '@sinclair/typebox';
import type { ActionDeclaration } from './action';
import { ACTIONS, type ActionName } from './actions';
import { Refusal } from './errors';
import { didYouMean } from './nearest';

export type Action = ActionDeclaration<ActionName, TObject>;

const ALL: readonly Action[] = ACTIONS;
const BY_NAME = new Map<string, Action>(ALL.map((action) => [action.name, action]));

/** Fields that most actions share. Signatures leave them out, and each tool's description names them once. */
const SHARED_FIELDS = new Set(['projectId', 'expectedRevisions', 'dryRun', 'dirtyPolicy', 'cursor']);

export function splitActionName(name: string): { tool: string; action: string } {
  const [tool = '', ...rest] = name.split('.');
  return { tool, action: rest.join('.') };
}

export function actionsOf(tool?: string): Action[] {
  return ALL.filter(({ name }) => tool === undefined || name.startsWith(`${tool}.`));
}

/** The declaration of `tool.action`, or a refusal with the nearest right name. */
export function findAction(name: string): Action {
  const found = BY_NAME.get(name);
  if (found) return found;
  const { tool, action } = splitActionName(name);
  const siblings = actionsOf(tool).map((known) => splitActionName(known.name).action);
  if (siblings.length === 0) {
    const tools = [...new Set(ALL.map((known) => splitActionName(known.name).tool))];
    throw new Refusal(
      'INVALID_ARGUMENT',
      `There is no tool ${quote(tool)}.${didYouMean(tool, tools)}`,
      `Use one of: ${tools.join(', ')}.`,
    );
  }
  const elsewhere = ALL.filter((known) => known.name.endsWith(`.${action}`)).map((known) => known.name);
  const hint =
    elsewhere.length > 0 ? ` Did you mean ${elsewhere.join(' or ')}?` : didYouMean(action, siblings);
  throw new Refusal(
    'INVALID_ARGUMENT',
    action === '' ? `${tool} needs an action.` : `${tool} has no action ${quote(action)}.${hint}`,
    `Set action to one of: ${siblings.join(', ')}.`,
  );
}

/** Whether the action goes through the write pipeline. */
export function isWrite({ effect }: Pick<Action, 'effect'>): boolean {
  return effect === 'write' || effect === 'destructive';
}

/** Such as `get(document,node,component?)`. */
export function signatureOf({ name, input }: Action, fields: 'own' | 'all' = 'own'): string {
  const shown = Object.keys(input.properties)
    .filter((field) => fields === 'all' || !SHARED_FIELDS.has(field))
    .map((field) => (input.required?.includes(field) ? field : `${field}?`));
  return `${splitActionName(name).action}(${shown.join(',')})`;
}

/** A bad value as an error shows it: whole when short. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > 80 ? `${text.slice(0, 77)}...` : text;
}
