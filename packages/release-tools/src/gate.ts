import { assembleCandidate, hasCandidate, provenanceIn, storeCandidate, storedCandidate } from './candidate';
import { auditProblems, NotRun } from './checks/audit';
import { checksumProblems, rebuildProblems, sourceProblems, treeProblems } from './checks/integrity';
import { liveProblems } from './checks/live';
import { scanProblems } from './checks/scan';
import { openRepository, type Repository, run } from './repository';

export interface CheckResult {
  name: string;
  status: 'passed' | 'failed' | 'not run';
  messages: string[];
}

/** Checks by name. Each gives its problems. */
type Stage = Record<string, () => string[] | Promise<string[]>>;

/** Runs every check of a stage, and no stage after one that has failed. */
export async function runStages(stages: Stage[]): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const stage of stages) {
    const blocked = results.some(({ status }) => status === 'failed');
    for (const [name, check] of Object.entries(stage)) {
      results.push(blocked ? { name, status: 'not run', messages: [] } : await runCheck(name, check));
    }
  }
  return results;
}

async function runCheck(name: string, check: Stage[string]): Promise<CheckResult> {
  try {
    const messages = await check();
    return { name, status: messages.length > 0 ? 'failed' : 'passed', messages };
  } catch (error) {
    return {
      name,
      status: error instanceof NotRun ? 'not run' : 'failed',
      messages: [(error as Error).message],
    };
  }
}

export function inspection(repository: Repository): Stage {
  return {
    checksums: () => checksumProblems(storedCandidate(repository)),
    scan: () => scanProblems(repository, storedCandidate(repository)),
  };
}

export function liveStage(repository: Repository): Stage {
  return { 'live evidence': () => liveProblems(storedCandidate(repository)) };
}

export function ciStages(repository: Repository): Stage[] {
  return [
    ...buildStages(repository),
    { candidate: () => buildUnlessCurrent(repository) },
    { ...inspection(repository), ...proofStage(repository) },
  ];
}

/** The quick checks come first, so that nobody waits for the tests to learn that evidence is missing. */
export function releaseStages(repository: Repository): Stage[] {
  return [
    {
      'clean tree': () => treeProblems(repository),
      candidate: () => sourceProblems(repository, storedCandidate(repository)),
      ...inspection(repository),
      ...liveStage(repository),
    },
    ...buildStages(repository),
    {
      ...proofStage(repository),
      'tree still clean': async () => treeProblems(await openRepository(repository.root)),
    },
  ];
}

function buildStages({ root }: Repository): Stage[] {
  return [
    { 'clean install': () => npm(root, ['ci', '--no-audit', '--ignore-scripts']) },
    // Turbo's cache would hand back the very build that the gate is to repeat.
    { build: () => npm(root, ['run', 'build', '--', '--force']) },
  ];
}

function proofStage(repository: Repository): Stage {
  const { root } = repository;
  return {
    reproducible: async () =>
      rebuildProblems(storedCandidate(repository), await assembleCandidate(repository)),
    lint: () => npm(root, ['run', 'lint']),
    types: () => npm(root, ['run', 'typecheck', '--', '--force']),
    tests: () => npm(root, ['test']),
    contract: () => npm(root, ['run', 'contract:check']),
    audit: () => auditProblems(root),
  };
}

/** A candidate of this commit is left as it is, or the gate would paper over a changed byte. */
async function buildUnlessCurrent(repository: Repository): Promise<string[]> {
  const source = hasCandidate(repository)
    ? provenanceIn(storedCandidate(repository)).predicate.buildDefinition.externalParameters
    : undefined;
  if (source?.commit !== repository.commit) storeCandidate(repository, await assembleCandidate(repository));
  return [];
}

async function npm(root: string, args: string[]): Promise<string[]> {
  const { exitCode } = await run(root, 'npm', args, 'inherit');
  return exitCode === 0
    ? []
    : [`npm ${args.join(' ')} failed with exit code ${exitCode}. Its output is above.`];
}
