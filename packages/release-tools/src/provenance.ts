import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@cocos-mcp/contract';
import type { Files } from './files';
import type { Repository } from './repository';

/** The parts of the statement that the gate reads. */
export interface Provenance {
  subject: { name: string; digest: { sha256: string } }[];
  predicate: { buildDefinition: { externalParameters: { version: string; commit: string; dirty: boolean } } };
}

/** An in-toto statement with a SLSA v1 predicate. */
export function provenanceOf({ root, manifest, commit, uncommitted }: Repository, subjects: Files): object {
  const { GITHUB_SERVER_URL, GITHUB_WORKFLOW_REF } = process.env;
  const builder = GITHUB_WORKFLOW_REF
    ? `${GITHUB_SERVER_URL}/${GITHUB_WORKFLOW_REF}`
    : 'urn:cocos-mcp:builder:local';
  return {
    _type: 'https://in-toto.io/Statement/v1',
    subject: [...subjects].map(([name, bytes]) => ({ name, digest: { sha256: sha256(bytes) } })),
    predicateType: 'https://slsa.dev/provenance/v1',
    predicate: {
      buildDefinition: {
        buildType: 'urn:cocos-mcp:build:release:v1',
        externalParameters: { version: manifest.version, commit, dirty: uncommitted.length > 0 },
        internalParameters: { node: process.version, platform: `${process.platform}-${process.arch}` },
        resolvedDependencies: [
          { name: 'source', digest: { gitCommit: commit } },
          {
            name: 'package-lock.json',
            digest: { sha256: sha256(readFileSync(join(root, 'package-lock.json'))) },
          },
        ],
      },
      runDetails: { builder: { id: builder } },
    },
  };
}
