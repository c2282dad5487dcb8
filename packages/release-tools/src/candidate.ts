import { existsSync, readFileSync, unlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import {
  CANDIDATE_FOLDER,
  EVIDENCE_FOLDER,
  isMetafile,
  LICENCE_FILE,
  NOTICES_FILE,
  sha256,
} from '@cocos-mcp/contract';
import { npmTarballs, unpack, zip } from './archives';
import { BundleIndex } from './bundled';
import { type Files, jsonBytes, readFiles, writeFiles } from './files';
import { type Provenance, provenanceOf } from './provenance';
import { type Manifest, outputOf, type Repository } from './repository';
import { type Artifact, allContents, noticesOf, sbomOf } from './sbom';

const BUILT_EXTENSION = 'packages/worker-extension/dist/cocos-mcp-server';

/** Paths in the candidate's folder. An extension's folder must have its name, and unzipping gives it the zip's. */
export const EXTENSION_ZIP = 'cocos-mcp-server.zip';
const EVIDENCE = posix.relative(CANDIDATE_FOLDER, EVIDENCE_FOLDER);
export const evidencePath = (name: string): string => `${EVIDENCE}/${name}`;
export const CHECKSUMS = evidencePath('SHA256SUMS');
export const PROVENANCE = evidencePath('provenance.intoto.json');
export const GATE_REPORT = evidencePath('gate.json');

export function isLiveEvidence(path: string): boolean {
  return path.startsWith(evidencePath('live-')) && path.endsWith('.json');
}

export function isArchive(path: string): boolean {
  return /\.(zip|tgz)$/.test(path);
}

/** Packs what `npm run build` left, with its evidence. */
export async function assembleCandidate(repository: Repository): Promise<Files> {
  const { root, manifest } = repository;
  if (!existsSync(join(root, BUILT_EXTENSION, 'package.json'))) {
    throw new Error(`${BUILT_EXTENSION} is not built. Run npm run build.`);
  }
  const index = await BundleIndex.of(repository);
  const licence = readFileSync(join(root, LICENCE_FILE));
  const shipped = (built: Files): Files => {
    const files = new Map([...built].filter(([path]) => !isMetafile(path))).set(LICENCE_FILE, licence);
    const contents = index.contentsOf(files);
    const holdsOthersWork = contents.packages.length + contents.credits.length > 0;
    return holdsOthersWork ? files.set(NOTICES_FILE, noticesOf(contents)) : files;
  };

  const packages = (await publicPackages(repository)).map(shipped).map(listNotices);
  const files: Files = new Map([
    [EXTENSION_ZIP, zip(shipped(readFiles(join(root, BUILT_EXTENSION))))],
    ...(await npmTarballs(packages)),
  ]);
  const artifacts: Artifact[] = [];
  for (const [name, bytes] of files) {
    artifacts.push({ name, bytes, contents: index.contentsOf(await unpack(name, bytes)) });
  }
  files.set(evidencePath('sbom.cdx.json'), jsonBytes(sbomOf(manifest, artifacts)));
  files.set(evidencePath(NOTICES_FILE), noticesOf(allContents(artifacts)));

  const checksums = [...files].map(([path, bytes]) => `${sha256(bytes)}  ${path}\n`).join('');
  const provenance = provenanceOf(repository, files);
  return files.set(CHECKSUMS, Buffer.from(checksums)).set(PROVENANCE, jsonBytes(provenance));
}

/** The files that npm would pack for each package that is not private. */
async function publicPackages({ root, workspaces }: Repository): Promise<Files[]> {
  const published = workspaces.filter(({ manifest }) => !manifest.private);
  const selection = published.map(({ manifest }) => `--workspace=${manifest.name}`);
  const listing = await outputOf(
    root,
    'npm',
    'pack',
    '--dry-run',
    '--json',
    '--ignore-scripts',
    ...selection,
  );
  const packs = Object.values<{ name: string; files: { path: string }[] }>(JSON.parse(listing));
  return published.map(({ folder, manifest }) => {
    const paths = packs.filter(({ name }) => name === manifest.name).flatMap(({ files }) => files);
    return readFiles(
      folder,
      paths.map(({ path }) => path),
    );
  });
}

/** npm packs a licence unasked, but notices only when the manifest lists them. */
function listNotices(files: Files): Files {
  const manifest: Manifest = JSON.parse(String(files.get('package.json')));
  if (!files.has(NOTICES_FILE) || !manifest.files) return files;
  return files.set('package.json', jsonBytes({ ...manifest, files: [...manifest.files, NOTICES_FILE] }));
}

/** Replaces the stored candidate. Live evidence stays: it names its own candidate and takes long to get. */
export function storeCandidate({ root }: Repository, candidate: Files): void {
  const folder = join(root, CANDIDATE_FOLDER);
  for (const path of readFiles(folder).keys()) if (!isLiveEvidence(path)) unlinkSync(join(folder, path));
  writeFiles(folder, candidate);
}

export function hasCandidate({ root }: Repository): boolean {
  return existsSync(join(root, CANDIDATE_FOLDER, CHECKSUMS));
}

/** Everything in the candidate's folder. */
export function storedCandidate(repository: Repository): Files {
  if (!hasCandidate(repository)) {
    throw new Error(`There is no candidate in ${CANDIDATE_FOLDER}. Run npm run build:release.`);
  }
  return readFiles(join(repository.root, CANDIDATE_FOLDER));
}

export function fileOf(candidate: Files, path: string): Buffer {
  const bytes = candidate.get(path);
  if (!bytes) throw new Error(`The candidate has no ${path}. Run npm run build:release.`);
  return bytes;
}

export function provenanceIn(candidate: Files): Provenance {
  return JSON.parse(String(fileOf(candidate, PROVENANCE)));
}

/** SHA-256 by path, as the candidate records them. */
export function checksumsIn(candidate: Files): Map<string, string> {
  const lines = String(fileOf(candidate, CHECKSUMS)).matchAll(/^(\S+) {2}(.+)$/gm);
  return new Map([...lines].map(([, digest = '', path = '']) => [path, digest]));
}
