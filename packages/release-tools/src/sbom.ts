import { sha256 } from '@cocos-mcp/contract';
import { type BundledPackage, type Contents, distinctPackages, packageUrl } from './bundled';
import type { Manifest } from './repository';

export interface Artifact {
  name: string;
  bytes: Buffer;
  contents: Contents;
}

/** CycloneDX 1.6. It has no time or serial number, so that two builds of a commit give the same bytes. */
export function sbomOf({ name, version, description, license }: Manifest, artifacts: Artifact[]): object {
  const { packages } = allContents(artifacts);
  return {
    $schema: 'http://cyclonedx.org/schema/bom-1.6.schema.json',
    bomFormat: 'CycloneDX',
    specVersion: '1.6',
    version: 1,
    metadata: {
      lifecycles: [{ phase: 'build' }],
      component: {
        type: 'application',
        'bom-ref': name,
        name,
        version,
        description,
        licenses: [{ expression: license }],
      },
    },
    components: [...artifacts.map(fileComponent), ...packages.map(libraryComponent)],
    dependencies: [
      { ref: name, dependsOn: artifacts.map((artifact) => artifact.name) },
      ...artifacts.map((artifact) => ({
        ref: artifact.name,
        dependsOn: artifact.contents.packages.map(packageUrl),
      })),
    ],
  };
}

function fileComponent({ name, bytes }: Artifact): object {
  return { type: 'file', 'bom-ref': name, name, hashes: [{ alg: 'SHA-256', content: sha256(bytes) }] };
}

function libraryComponent(entry: BundledPackage): object {
  return {
    type: 'library',
    'bom-ref': packageUrl(entry),
    name: entry.name,
    version: entry.version,
    purl: packageUrl(entry),
    licenses: [{ expression: entry.license }],
    hashes: entry.sha512 && [{ alg: 'SHA-512', content: entry.sha512 }],
  };
}

export function allContents(artifacts: Artifact[]): Contents {
  return {
    packages: distinctPackages(artifacts.flatMap(({ contents }) => contents.packages)),
    credits: [...new Set(artifacts.flatMap(({ contents }) => contents.credits))],
  };
}

export function noticesOf({ packages, credits }: Contents): Buffer {
  const licences = packages.map(
    ({ name, version, license, licenceText }) =>
      `${name} ${version} (${license})\n\n${licenceText || 'The package names this licence and holds no text of it.'}`,
  );
  const parts = ['This distribution includes the following work of others.', ...licences, ...credits];
  return Buffer.from(`${parts.join(`\n\n${'-'.repeat(78)}\n\n`)}\n`);
}
