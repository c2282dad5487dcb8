import { type Static, Type } from '@sinclair/typebox';
import { sha256 } from './digest';
import { dictionary, stringEnum } from './fields';

/** From the repository's root. */
export const CANDIDATE_FOLDER = 'dist/release';
export const EVIDENCE_FOLDER = `${CANDIDATE_FOLDER}/release`;

/** Texts that the release adds to each package. */
export const LICENCE_FILE = 'LICENSE';
export const NOTICES_FILE = 'THIRD_PARTY_NOTICES.txt';

const digest = (description: string): ReturnType<typeof Type.String> =>
  Type.String({ pattern: '^[0-9a-f]{64}$', description });

const LiveCaseResultSchema = Type.Object({
  id: Type.String({ description: 'Such as LIVE-SYS-001.' }),
  actions: Type.Array(Type.String({ description: 'An action that the case checks, as tool.action.' })),
  status: stringEnum(['passed', 'failed', 'skipped']),
  message: Type.Optional(Type.String({ description: 'Why it failed or was skipped.' })),
});

/** What a live run leaves for the release gate. It may hold further fields, and no personal path. */
export const LiveEvidenceSchema = Type.Object({
  formatVersion: Type.Literal(1),
  mode: stringEnum(['direct', 'dashboard', 'attach']),
  editor: Type.Object({ kind: stringEnum(['creator', 'simulator']), version: Type.String() }),
  platform: Type.String({ description: 'Such as darwin-arm64.' }),
  commit: Type.String({ description: 'The full hash of HEAD, or empty outside a Git checkout.' }),
  dirty: Type.Boolean({ description: 'Whether the tree had uncommitted changes.' }),
  candidateDigest: digest('candidateDigest() of the extension folder that the editor loaded.'),
  managerDigest: digest('sha256() of the program file of the Manager process that served the run.'),
  finishedAt: Type.String({ description: 'ISO 8601.' }),
  complete: Type.Boolean({ description: 'False when cases were left out or the run was interrupted.' }),
  cases: Type.Array(LiveCaseResultSchema),
  simulatorDifferences: Type.Optional(
    Type.Array(Type.Unknown(), { description: "Where real Creator's replies differ from the simulator's." }),
  ),
  switches: Type.Optional(
    dictionary('By switch of the simulator: whether the editor behaves as with it on.'),
  ),
});
export type LiveEvidence = Static<typeof LiveEvidenceSchema>;
export type LiveCaseResult = Static<typeof LiveCaseResultSchema>;

/** Its name in EVIDENCE_FOLDER. A run on the simulator never replaces one on Creator. */
export function liveEvidenceFile(mode: LiveEvidence['mode'], editor: LiveEvidence['editor']['kind']): string {
  return `live-${mode}-${editor}.json`;
}

/** A bundler's record of its inputs, which a build leaves beside its output and no package ships. */
export function isMetafile(path: string): boolean {
  return /(^|\/)metafile-[^/]*\.json$/.test(path);
}

/**
 * Identifies an extension by its files, given by their paths inside its folder. A fresh build, the release
 * zip and an installed copy of either all have the same digest.
 */
export function candidateDigest(files: Iterable<readonly [path: string, bytes: Uint8Array]>): string {
  const lines = [...files]
    .map(([path, bytes]) => [path.replaceAll('\\', '/'), bytes] as const)
    .filter(([path]) => !isMetafile(path) && path !== LICENCE_FILE && path !== NOTICES_FILE)
    .map(([path, bytes]) => `${path}\0${sha256(bytes)}\n`);
  return sha256(lines.sort().join(''));
}
