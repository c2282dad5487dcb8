import { join } from 'node:path';
import type { LiveEvidence } from '@cocos-mcp/contract';

/** A second extension in each fixture. It and the runner talk through files, so the product needs no test door. */
export const PROBE_NAME = 'cocos-mcp-live-probe';

export type EditorFacts = LiveEvidence['editor'];
/** What the editor answered, by the name of the probe. */
export type ProbeReplies = Record<string, unknown>;

export function probeFile(project: string, name: 'editor' | 'request' | 'replies'): string {
  return join(project, 'temp', PROBE_NAME, `${name}.json`);
}

/** Starts the name of a probe that settles one of the simulator's switches. */
export const SWITCH = 'switch ';

/** By switch: true or false, or why its probe failed. */
export function switchesIn(replies: ProbeReplies): ProbeReplies {
  const settled = Object.entries(replies).filter(([name]) => name.startsWith(SWITCH));
  return Object.fromEntries(settled.map(([name, reply]) => [name.slice(SWITCH.length), reply]));
}
