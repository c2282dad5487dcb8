import { copyFileSync, lstatSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ACTIONS, type ActionDeclaration } from '@cocos-mcp/contract';
import type { Agent } from '../test-support/agent';
import { scratchFolder } from '../test-support/projects';
import { median, millisecondsOf } from './row';

type Args = Record<string, unknown>;

export interface Target extends Pick<Agent, 'call' | 'ok'> {
  root: string;
  projectId: string;
}

/** One call to time. */
export interface Call {
  /** What its row is called. */
  name: string;
  action: string;
  args: Args;
  /** Not timed; gives further arguments. */
  prepare?(target: Target): Promise<Args | undefined>;
  /** Not timed; undoes `prepare`. */
  finish?(target: Target): unknown;
  /** The error that is the right answer here. */
  refusal?: string;
}

export type Send = (name: string, args: Args) => Promise<{ isError: boolean; text: string }>;

export interface Timing {
  /** Of the first request, which for a write is its dry run. */
  first: number;
  /** Of the call itself, after that. */
  usual: number;
}

export const DECLARED: readonly ActionDeclaration[] = ACTIONS;

/** The same for a slow call as for a quick one, or a ratio would set cold code against warm. */
const ROUNDS = 5;

/** Puts back what a write has changed, so that each call is timed from the same start. No call writes to a `pack`. */
export function restorerOf(root: string): () => void {
  const saved = scratchFolder();
  const stamps = (paths = ['assets', 'settings'], found = new Map<string, number>()): Map<string, number> => {
    for (const path of paths.filter((each) => !/^assets.pack\d/.test(each))) {
      const stats = lstatSync(join(root, path));
      found.set(path, stats.isDirectory() ? 0 : stats.ctimeMs);
      const names = stats.isDirectory() ? readdirSync(join(root, path)) : [];
      stamps(
        names.map((name) => join(path, name)),
        found,
      );
    }
    return found;
  };
  const copy = (from: string, to: string, [path, stamp]: [string, number]): unknown =>
    stamp === 0 ? mkdirSync(join(to, path)) : copyFileSync(join(from, path), join(to, path));
  let known = stamps();
  for (const entry of known) copy(root, saved, entry);
  return () => {
    const now = stamps();
    for (const [path, stamp] of now)
      if (known.get(path) !== stamp) rmSync(join(root, path), { recursive: true, force: true });
    for (const entry of known) if (now.get(entry[0]) !== entry[1]) copy(saved, root, entry);
    known = stamps();
  };
}

/** A slow call answers with a job while it is still at work. */
async function toTheEnd(send: Send, name: string, args: Args): ReturnType<Send> {
  const reply = await send(name, args);
  const job = /^\{\s*"job":\s*"([^"]+)".*"status":\s*"running"/s.exec(reply.text)?.[1];
  return job ? toTheEnd(send, 'project_query.job', { projectId: args.projectId, job }) : reply;
}

/** The median of a few rounds. Throws on an error, so that no failure is timed as work. */
export async function timeCall(
  target: Target,
  call: Call,
  send: Send,
  restore?: () => void,
  rounds: number = ROUNDS,
): Promise<Timing> {
  const { properties } = (DECLARED.find(({ name }) => name === call.action) as ActionDeclaration).input;
  const writes = 'dryRun' in properties;
  const sent = async (args: Args): Promise<void> => {
    const { isError, text } = await toTheEnd(send, call.action, args);
    if (isError && !(call.refusal && text.includes(call.refusal)))
      throw new Error(`${call.name}: ${text.slice(0, 400)}`);
  };
  const times: number[] = [];
  let first: number | undefined;
  while (times.length < rounds) {
    const args = { ...call.args, ...(await call.prepare?.(target)) };
    if ('projectId' in properties) args.projectId = target.projectId;
    // The dry run also warms what the restore made cold.
    const plan = async (): Promise<void> => {
      const { isError, text } = await toTheEnd(target.call, call.action, { ...args, dryRun: true });
      if (isError) throw new Error(`${call.name}: ${text.slice(0, 400)}`);
      args.expectedRevisions = JSON.parse(text).revisions;
    };
    try {
      const planned = writes ? await millisecondsOf(plan) : undefined;
      const time = await millisecondsOf(() => sent(args));
      if (writes || first !== undefined || rounds === 1) times.push(time);
      first ??= planned ?? time;
    } finally {
      await call.finish?.(target);
      if (writes) restore?.();
    }
  }
  return { first: first ?? Number.NaN, usual: median(times) };
}
