import { type Action, actionsOf, isWrite } from '@cocos-mcp/contract';
import type { Agent, Answer } from '@test/agent';

export const ACTIONS = actionsOf();
/** The actions that a project's Worker carries out. */
export const PROJECT_ACTIONS = ACTIONS.filter(({ scope }) => scope !== 'manager' && scope !== 'game');

/** An action's declared example, less the placeholders. */
export function exampleOf({ example }: Action): Record<string, unknown> {
  const { projectId: _id, expectedRevisions: _revisions, ...input } = structuredClone(example);
  return input;
}

/** Calls as an agent that has just read everything would: a write gets the revisions of its dry run. */
export async function callPrepared(
  agent: Pick<Agent, 'call'>,
  action: Action,
  input: Record<string, unknown>,
): Promise<Answer> {
  if (!isWrite(action) || 'expectedRevisions' in input) return agent.call(action.name, input);
  const plan = await agent.call(action.name, { ...input, dryRun: true });
  return agent.call(action.name, { ...input, expectedRevisions: plan.body?.revisions });
}

export type Path = (string | number)[];

/** Where each value inside is. */
export function pathsIn(value: unknown, path: Path = []): Path[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => {
    const inner = [...path, Array.isArray(value) ? Number(key) : key];
    return [inner, ...pathsIn(member, inner)];
  });
}

export function valueAt(value, path: Path) {
  return path.reduce((holder, key) => holder?.[key], value);
}

/** A copy with another value there. `__proto__` becomes a key like any other, as in parsed JSON. */
export function withValueAt(holder, [key, ...rest]: Path, value: unknown) {
  if (key === undefined) return value;
  const member = withValueAt(holder && Object.hasOwn(holder, key) ? holder[key] : undefined, rest, value);
  if (Array.isArray(holder) && typeof key === 'number') return holder.with(key, member);
  return { ...holder, [key]: member };
}
