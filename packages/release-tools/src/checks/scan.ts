import { isUtf8 } from 'node:buffer';
import { isMetafile } from '@cocos-mcp/contract';
import { unpack } from '../archives';
import { BundleIndex, isScript } from '../bundled';
import { CHECKSUMS, checksumsIn, GATE_REPORT, isArchive, isLiveEvidence, PROVENANCE } from '../candidate';
import type { Files } from '../files';
import type { Repository } from '../repository';
import { driftProblems } from './drift';
import { localPathProblems, secretProblems } from './leaks';

const SHIPPED_KINDS = /(\.([cm]?js|d\.[cm]?ts|json|md|txt|html|css|svg|png|wasm|ttf|otf)|(^|\/)LICENSE)$/;
const NEVER_SHIPPED = /(^|\/)(\.|(node_modules|src|tests?|fixtures|coverage)\/)|\.test\./;

/** Looks through the candidate's folder and inside each archive. */
export async function scanProblems(repository: Repository, candidate: Files): Promise<string[]> {
  const expected = new Set([...checksumsIn(candidate).keys(), CHECKSUMS, PROVENANCE, GATE_REPORT]);
  const index = await BundleIndex.of(repository);
  const archives = new Map<string, Files>();
  const texts: Files = new Map();
  const problems: string[] = [];

  for (const [path, bytes] of candidate) {
    if (!expected.has(path) && !isLiveEvidence(path))
      problems.push(`Stray file: ${path} is no part of the candidate.`);
    if (!isArchive(path)) {
      // The gate's report quotes what earlier scans found.
      if (path !== GATE_REPORT) texts.set(path, bytes);
      continue;
    }
    try {
      archives.set(path, await unpack(path, bytes));
    } catch (error) {
      problems.push(`Unreadable archive: ${path}: ${(error as Error).message}`);
    }
  }
  for (const [archive, files] of archives) {
    for (const [path, bytes] of files) {
      const place = `${archive}/${path}`;
      texts.set(place, bytes);
      if (isMetafile(path) || NEVER_SHIPPED.test(path) || !SHIPPED_KINDS.test(path)) {
        problems.push(`Stray file: ${place} is not of a kind that packages ship.`);
      } else if (isScript(path) && !index.knows(bytes)) {
        problems.push(
          `Unknown origin: ${place} is neither a tracked file nor an output that a metafile of the current build names, so the SBOM cannot cover it.`,
        );
      }
    }
  }
  for (const [place, bytes] of texts) {
    const text = bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');
    problems.push(...(await secretProblems(place, text)), ...localPathProblems(place, text, repository.root));
  }
  return [...problems, ...driftProblems(repository, archives)];
}
