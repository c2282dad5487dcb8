import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent, Answer } from './agent';

type Caller = Pick<Agent, 'call' | 'ok'>;
type Body = Answer['body'];

export function fileOf(root: string, url: string): string {
  return join(root, url.slice('db://'.length));
}

export function textOf(root: string, url: string): string {
  return readFileSync(fileOf(root, url), 'utf8');
}

/** Every node of a document, across pages. */
export async function allNodes(agent: Caller, document: string): Promise<Body[]> {
  const nodes: Body[] = [];
  let cursor: string | undefined;
  do {
    const page = await agent.ok('scene_query.tree', { document, format: 'json', cursor });
    nodes.push(...page.nodes);
    cursor = page.cursor;
  } while (cursor);
  return nodes;
}

export async function revisionOf(agent: Caller, document: string): Promise<string> {
  return (await agent.ok('scene_query.tree', { document, format: 'json', depth: 1 })).revision;
}

/** A write with the document's current revision. */
export async function write(
  agent: Caller,
  action: string,
  document: string,
  args: Record<string, unknown>,
): Promise<Answer> {
  return agent.call(action, {
    document,
    expectedRevisions: { [document]: await revisionOf(agent, document) },
    ...args,
  });
}

export function batch(agent: Caller, document: string, ...ops: Record<string, unknown>[]): Promise<Answer> {
  return write(agent, 'scene_edit.batch', document, { ops });
}

export async function nodeOf(
  agent: Caller,
  document: string,
  node: string,
  defaults: boolean = false,
): Promise<Body> {
  return (await agent.ok('scene_query.get', { document, node, defaults })).node;
}
