import {
  actionsOf,
  candidateDigest,
  type LiveEvidence,
  LiveEvidenceSchema,
  liveEvidenceFile,
  sha256,
} from '@cocos-mcp/contract';
import { Ajv } from 'ajv';
import { unpack } from '../archives';
import { EXTENSION_ZIP, evidencePath, fileOf, provenanceIn } from '../candidate';
import type { Files } from '../files';

const REQUIRED_RUNS = { direct: 'test:live:release', dashboard: 'test:live:dashboard:release' } as const;
type RequiredMode = keyof typeof REQUIRED_RUNS;

/** What stands between the candidate and proof that it works in real Creator. */
export async function liveProblems(candidate: Files): Promise<string[]> {
  const extension = await unpack(EXTENSION_ZIP, fileOf(candidate, EXTENSION_ZIP));
  const { commit } = provenanceIn(candidate).predicate.buildDefinition.externalParameters;
  const problems: string[] = [];
  const proven = new Set<string>();

  for (const mode of Object.keys(REQUIRED_RUNS) as RequiredMode[]) {
    const evidence = readEvidence(candidate, mode);
    const fault = typeof evidence === 'string' ? evidence : faultOf(evidence, commit, extension);
    if (fault) problems.push(`${fault} Run npm run ${REQUIRED_RUNS[mode]} with Creator installed.`);
    if (typeof evidence === 'string') continue;
    for (const { status, actions } of evidence.cases) {
      if (status === 'passed') for (const action of actions) proven.add(action);
    }
  }
  const unproven = actionsOf().flatMap(({ name }) => (proven.has(name) ? [] : [name]));
  if (problems.length > 0 || unproven.length === 0) return problems;
  return [`Unproven actions: no case passed on Creator for ${unproven.join(', ')}.`];
}

/** The evidence of a run, or why there is none. */
function readEvidence(candidate: Files, mode: RequiredMode): LiveEvidence | string {
  const path = (['creator', 'simulator'] as const)
    .map((editor) => evidencePath(liveEvidenceFile(mode, editor)))
    .find((known) => candidate.has(known));
  if (!path) return `No evidence: there is no ${mode} run.`;
  let evidence: unknown;
  try {
    evidence = JSON.parse(String(candidate.get(path)));
  } catch {
    return `Unreadable evidence: ${path} is not JSON.`;
  }
  const ajv = new Ajv();
  if (!ajv.validate<LiveEvidence>(LiveEvidenceSchema, evidence)) {
    return `Unreadable evidence: ${path}: ${ajv.errorsText()}.`;
  }
  return evidence.mode === mode ? evidence : `Wrong mode: ${path} is of a ${evidence.mode} run.`;
}

function faultOf(evidence: LiveEvidence, commit: string, extension: Files): string | undefined {
  const run = `the ${evidence.mode} run`;
  const digest = candidateDigest(extension);
  if (evidence.editor.kind !== 'creator') return `Simulator evidence: ${run} did not use real Creator.`;
  if (evidence.commit !== commit) {
    return `Stale evidence: ${run} was on commit ${short(evidence.commit)}, and the candidate is of ${short(commit)}.`;
  }
  if (evidence.dirty) return `Stale evidence: ${run} was on a tree with uncommitted changes.`;
  if (evidence.candidateDigest !== digest) {
    return `Stale evidence: ${run} tested extension ${short(evidence.candidateDigest)}, and the candidate is ${short(digest)}.`;
  }
  if (![...extension.values()].some((bytes) => sha256(bytes) === evidence.managerDigest)) {
    return `Foreign Manager: ${run} was served by ${short(evidence.managerDigest)}, which is not the candidate's.`;
  }
  const failed = evidence.cases.filter(({ status }) => status === 'failed').map(({ id }) => id);
  if (failed.length > 0) return `Failed cases: ${run} failed ${failed.join(', ')}.`;
  if (!evidence.complete || !evidence.cases.some(({ status }) => status === 'passed')) {
    return `Partial evidence: ${run} did not go through all its cases.`;
  }
  return undefined;
}

function short(hash: string): string {
  return hash.slice(0, 12) || 'none';
}
