// This repository's own candidate, packed in memory from the current build.
import { fileURLToPath } from 'node:url';
import { candidateDigest } from '@cocos-mcp/contract';
import { Version } from '@cyclonedx/cyclonedx-library/Spec';
import { JsonStrictValidator } from '@cyclonedx/cyclonedx-library/Validation';
import { beforeAll, expect, it } from 'vitest';
import { unpack } from '../src/archives';
import { assembleCandidate, EXTENSION_ZIP, fileOf } from '../src/candidate';
import { scanProblems } from '../src/checks/scan';
import { type Files, readFiles } from '../src/files';
import { openRepository, type Repository } from '../src/repository';
import { EXTENSION } from './small-repository';

let repository: Repository;
let candidate: Files;

beforeAll(async () => {
  repository = await openRepository(fileURLToPath(new URL('.', import.meta.url)));
  candidate = await assembleCandidate(repository);
});

it('passes the scan', async () => {
  expect(await scanProblems(repository, candidate)).toEqual([]);
});

it('has an SBOM that the CycloneDX schema accepts', async () => {
  const sbom = String(fileOf(candidate, 'release/sbom.cdx.json'));
  const validator = new JsonStrictValidator(Version.v1dot6);
  expect(await validator.validate(sbom)).toBeNull();
  expect(await validator.validate(sbom.replace('"library"', '"no such type"'))).not.toBeNull();
});

it("lists the Manager's bundled packages under the extension, and none that only builds it", () => {
  const { dependencies } = JSON.parse(String(fileOf(candidate, 'release/sbom.cdx.json')));
  const bundled = dependencies.find(({ ref }) => ref === EXTENSION_ZIP).dependsOn.join(' ');
  expect(bundled).toContain('pkg:npm/fastify@');
  expect(bundled).not.toMatch(/pkg:npm\/(turbo|vitest|express)@/);
});

it('gives the zip the digest that a live run finds for the built extension', async () => {
  const zipped = await unpack(EXTENSION_ZIP, fileOf(candidate, EXTENSION_ZIP));
  expect(candidateDigest(zipped)).toBe(candidateDigest(readFiles(`${repository.root}/${EXTENSION}`)));
  expect(String(zipped.get('THIRD_PARTY_NOTICES.txt'))).toContain('Xiamen Yaji');
});
