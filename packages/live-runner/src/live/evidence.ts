import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type LiveEvidence, liveEvidenceFile } from '@cocos-mcp/contract';
import { x } from 'tinyexec';
import { REPOSITORY } from '../fixture/paths';

type Checkout = Pick<LiveEvidence, 'commit' | 'dirty'>;

async function git(...args: string[]): Promise<string | undefined> {
  try {
    return (await x('git', args, { nodeOptions: { cwd: REPOSITORY }, throwOnError: true })).stdout.trim();
  } catch {
    return undefined;
  }
}

/** Outside a Git checkout there is no commit, and the tree counts as dirty. */
export async function readCheckout(): Promise<Checkout> {
  return {
    commit: (await git('rev-parse', 'HEAD')) ?? '',
    dirty: (await git('status', '--porcelain')) !== '',
  };
}

export function writeEvidence(folder: string, evidence: LiveEvidence): string {
  const path = join(folder, liveEvidenceFile(evidence.mode, evidence.editor.kind));
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, `${JSON.stringify(evidence, null, 2)}\n`);
  return path;
}

export function summaryOf({
  mode,
  editor,
  cases,
  complete,
  commit,
  candidateDigest,
  managerDigest,
}: LiveEvidence): string[] {
  const count = (status: string): number => cases.filter((one) => one.status === status).length;
  const name =
    editor.kind === 'creator' ? `Cocos Creator ${editor.version}` : 'the simulator, not real Creator';
  return [
    `${count('passed')} passed, ${count('failed')} failed, ${count('skipped')} skipped${complete ? '' : ' (not a whole run)'}`,
    `Mode ${mode}, on ${name}`,
    `Commit ${commit.slice(0, 12) || 'unknown'}, extension ${candidateDigest.slice(0, 12)}, Manager ${managerDigest.slice(0, 12)}`,
  ];
}
