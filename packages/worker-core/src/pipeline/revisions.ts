import { createHash } from 'node:crypto';
import { Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { LRUCache } from 'lru-cache';
import { listText } from '../lists';
import type { WriteOptions, WriteStep } from '../ports/write-step';

type Revised = Pick<WriteStep, 'url' | 'revision' | 'unchanged'>;

const ALL_FILES = '*';
const KEPT_LISTS = 32;

export function revisionOfContent(...parts: (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part).update('\0');
  return `r${hash.digest('hex').slice(0, 10)}`;
}

function existing(steps: readonly Revised[]): [string, string][] {
  return steps.flatMap(({ url, revision }) =>
    revision === undefined ? [] : [[url, revision] as [string, string]],
  );
}

function combined(revisions: [string, string][]): string {
  return revisionOfContent(
    revisions
      .map((entry) => entry.join('\0'))
      .sort()
      .join('\0'),
  );
}

/** The latest lists of revisions that were too long for a reply, by the one revision that stood for each. */
const folded = new LRUCache<string, [string, string][]>({ max: KEPT_LISTS });

/** One revision in place of many. A later write to any of those files can pass it. */
export function foldedRevisions(revisions: Record<string, string>): Record<string, string> {
  const entries = Object.entries(revisions);
  const revision = combined(entries);
  folded.set(revision, entries);
  return { [ALL_FILES]: revision };
}

export function currentRevisions(steps: readonly Revised[]): Record<string, string> {
  return Object.fromEntries(existing(steps));
}

/** What the real write must be given: one revision stands for all the files of a many-file write. */
export function dryRunRevisions(steps: readonly Revised[]): Record<string, string> {
  return existing(steps).length > 1 ? { [ALL_FILES]: combined(existing(steps)) } : currentRevisions(steps);
}

export function compareRevisions(project: Project, steps: readonly Revised[], options: WriteOptions): void {
  const given = new Map(Object.entries(options.expectedRevisions ?? {}));
  const forAll = given.get(ALL_FILES);
  if (forAll !== undefined) {
    if (forAll === combined(existing(steps))) return;
    if (!folded.has(forAll)) {
      throw new Refusal(
        'REVISION_CONFLICT',
        'The files have changed since the call that gave the revision for "*", or are other files.',
        'Repeat the dry run.',
      );
    }
  }
  const listed = new Map(folded.peek(forAll ?? ''));
  const missing = new Set<string>();
  for (const { url, revision, unchanged } of steps) {
    if (revision === undefined) continue;
    const expected = given.get(url) ?? revisionByOtherName(project, given, url) ?? listed.get(url);
    if (expected === undefined) {
      if (!unchanged) missing.add(url);
    } else if (expected !== revision) {
      throw new Refusal(
        'REVISION_CONFLICT',
        `${url} has changed since revision ${expected}.`,
        'Read it again (scene_query tree, asset_query info), and repeat the write if it still makes sense.',
      );
    }
  }
  if (missing.size === 0 || options.dryRun) return;
  throw new Refusal(
    'REVISION_REQUIRED',
    `expectedRevisions lacks ${listText([...missing], 1)}.`,
    'Pass the revision from your last read or write as expectedRevisions, or the revisions of this call with dryRun.',
  );
}

/** An asset may be named by its uuid too. */
function revisionByOtherName(project: Project, given: Map<string, string>, url: string): string | undefined {
  const uuid = given.size > 0 && url.startsWith('db://') ? project.assets.byUrl(url)?.uuid : undefined;
  return uuid === undefined ? undefined : given.get(uuid);
}
