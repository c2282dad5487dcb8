import { join } from 'node:path';
import { CONTRACT_VERSION, candidateDigest, contractDigest, PACKAGE_VERSION } from '@cocos-mcp/contract';
import { EXTENSION_ZIP } from '../candidate';
import type { Files } from '../files';
import { type Manifest, type Repository, readJson } from '../repository';

const SNAPSHOT = 'packages/contract/contract.snapshot.json';
const CARRIED_EXTENSION = /^.*\/cocos-mcp-server\//;

export function driftProblems(repository: Repository, archives: Map<string, Files>): string[] {
  return [
    ...versionProblems(repository, archives),
    ...snapshotProblems(repository),
    ...copyProblems(archives),
  ];
}

function versionProblems({ manifest, workspaces }: Repository, archives: Map<string, Files>): string[] {
  const ours = new Set(workspaces.map((workspace) => workspace.manifest.name));
  const manifests = new Map<string, Manifest>([['package.json', manifest]]);
  for (const [archive, files] of archives) {
    for (const [path, bytes] of files) {
      if (/(^|\/)package\.json$/.test(path)) manifests.set(`${archive}/${path}`, JSON.parse(String(bytes)));
    }
  }
  return [...manifests].flatMap(([place, { name, version, dependencies = {} }]) => {
    const siblings = Object.entries(dependencies).filter(([dependency]) => ours.has(dependency));
    return [[name, version], ...siblings]
      .filter(([, stated]) => stated !== undefined && stated !== PACKAGE_VERSION)
      .map(([what, stated]) => `Version drift: ${place} has ${what} at ${stated}, not ${PACKAGE_VERSION}.`);
  });
}

function snapshotProblems({ root }: Repository): string[] {
  const { contractVersion, digest } = readJson<Record<string, string>>(join(root, SNAPSHOT));
  if (contractVersion === CONTRACT_VERSION && digest === contractDigest()) return [];
  return [
    `Contract drift: ${SNAPSHOT} records ${contractVersion} (${digest}), and the declarations give ${CONTRACT_VERSION} (${contractDigest()}). Run npm run contract:update.`,
  ];
}

/** Live runs prove the zip's extension, so a tarball must carry that one. */
function copyProblems(archives: Map<string, Files>): string[] {
  const expected = candidateDigest(archives.get(EXTENSION_ZIP) ?? []);
  return [...archives].flatMap(([archive, files]) => {
    const carried = [...files]
      .filter(([path]) => CARRIED_EXTENSION.test(path))
      .map(([path, bytes]) => [path.replace(CARRIED_EXTENSION, ''), bytes] as const);
    if (carried.length === 0 || candidateDigest(carried) === expected) return [];
    return [`Extension drift: ${archive} carries another build of the extension than ${EXTENSION_ZIP}.`];
  });
}
