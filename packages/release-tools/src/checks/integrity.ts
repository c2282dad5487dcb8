import { sha256 } from '@cocos-mcp/contract';
import { checksumsIn, provenanceIn } from '../candidate';
import type { Files } from '../files';
import type { Repository } from '../repository';

const SHOWN_PATHS = 5;

export function treeProblems({ uncommitted }: Repository): string[] {
  if (uncommitted.length === 0) return [];
  const more = uncommitted.length > SHOWN_PATHS ? ` and ${uncommitted.length - SHOWN_PATHS} more` : '';
  return [
    `Dirty tree: commit or remove the changes to ${uncommitted.slice(0, SHOWN_PATHS).join(', ')}${more}.`,
  ];
}

/** A release comes from HEAD and from nothing else. */
export function sourceProblems(repository: Repository, candidate: Files): string[] {
  const { commit, dirty } = provenanceIn(candidate).predicate.buildDefinition.externalParameters;
  if (commit === repository.commit && !dirty) return [];
  const source = dirty
    ? 'a tree with uncommitted changes'
    : `commit ${commit.slice(0, 12)}, which is not HEAD`;
  return [`Stale candidate: it was built from ${source}. Run npm run build:release.`];
}

export function checksumProblems(candidate: Files): string[] {
  const recorded = checksumsIn(candidate);
  const attested = new Map(provenanceIn(candidate).subject.map(({ name, digest }) => [name, digest.sha256]));
  return [...new Set([...recorded.keys(), ...attested.keys()])].flatMap((path) => {
    const bytes = candidate.get(path);
    if (!bytes) return [`Missing file: ${path} is on record but not in the candidate.`];
    const digest = sha256(bytes);
    if (digest !== recorded.get(path)) return [`Checksum mismatch: ${path} has changed since it was built.`];
    return digest === attested.get(path) ? [] : [`Provenance mismatch: it names other bytes for ${path}.`];
  });
}

export function rebuildProblems(candidate: Files, rebuilt: Files): string[] {
  return [...checksumsIn(rebuilt)]
    .filter(([path, digest]) => sha256(candidate.get(path) ?? '') !== digest)
    .map(
      ([path]) =>
        `Not reproduced: ${path} differs from a fresh build of this tree. Run npm run build:release.`,
    );
}
