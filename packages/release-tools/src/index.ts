import { join } from 'node:path';
import { CANDIDATE_FOLDER, candidateDigest } from '@cocos-mcp/contract';
import { program } from 'commander';
import { unpack } from './archives';
import {
  assembleCandidate,
  CHECKSUMS,
  EXTENSION_ZIP,
  fileOf,
  GATE_REPORT,
  provenanceIn,
  storeCandidate,
} from './candidate';
import { type Files, jsonBytes, writeFiles } from './files';
import { type CheckResult, ciStages, inspection, liveStage, releaseStages, runStages } from './gate';
import { openRepository } from './repository';

async function printCandidate(candidate: Files): Promise<void> {
  const { version, commit, dirty } = provenanceIn(candidate).predicate.buildDefinition.externalParameters;
  const extension = await unpack(EXTENSION_ZIP, fileOf(candidate, EXTENSION_ZIP));
  console.log(
    `Candidate ${version} in ${CANDIDATE_FOLDER}, of ${commit}${dirty ? ' with uncommitted changes' : ''}`,
  );
  console.log(`Extension digest ${candidateDigest(extension)}\n\n${fileOf(candidate, CHECKSUMS)}`);
}

function printResults(results: CheckResult[]): void {
  for (const { name, status, messages } of results) {
    console.log([`${status.padEnd(8)} ${name}`, ...messages].join(`\n${' '.repeat(11)}`));
  }
}

function noneFailed(results: CheckResult[]): boolean {
  return results.every(({ status }) => status !== 'failed');
}

async function build(): Promise<void> {
  const repository = await openRepository(process.cwd());
  const candidate = await assembleCandidate(repository);
  storeCandidate(repository, candidate);
  await printCandidate(candidate);
}

async function scan(): Promise<void> {
  const results = await runStages([inspection(await openRepository(process.cwd()))]);
  printResults(results);
  if (!noneFailed(results)) process.exitCode = 1;
}

async function evidence(): Promise<void> {
  await build();
  const [live] = await runStages([liveStage(await openRepository(process.cwd()))]);
  const gaps = live?.messages ?? [];
  console.log(
    gaps.length > 0 ? `A release still needs:\n${gaps.join('\n')}` : 'Its live evidence is complete.',
  );
}

async function verify({ ci }: { ci?: boolean }): Promise<void> {
  const repository = await openRepository(process.cwd());
  const checks = await runStages(ci ? ciStages(repository) : releaseStages(repository));
  const notRun = checks.filter(({ status }) => status === 'not run').map(({ name }) => name);
  const passed = noneFailed(checks) && (ci === true || notRun.length === 0);
  const gate = ci ? 'CI' : 'release';
  const report = { formatVersion: 1, gate, commit: repository.commit, passed, checks };
  writeFiles(join(repository.root, CANDIDATE_FOLDER), new Map([[GATE_REPORT, jsonBytes(report)]]));

  printResults(checks);
  const caveat = notRun.length > 0 ? ` Not run: ${notRun.join(', ')}.` : '';
  console.log(`\nThe ${gate} gate ${passed ? 'passed' : 'failed'}.${caveat}`);
  if (!passed) process.exitCode = 1;
}

program.name('release-tools').description('Builds and checks a release candidate. It publishes nothing.');
program
  .command('build')
  .description('pack the built packages, with SBOM, checksums and provenance')
  .action(build);
program
  .command('scan')
  .description('check the stored candidate for changes, leaks, stray files and drift')
  .action(scan);
program
  .command('evidence')
  .description('build, and say which live evidence a release still needs')
  .action(evidence);
program
  .command('verify')
  .description('run the release gate')
  .option('--ci', 'ask for no clean tree, completed audit or evidence from Creator')
  .action(verify);

program.parseAsync().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
