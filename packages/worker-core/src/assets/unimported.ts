import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { type Change, type ErrorCode, type Reply, toErrorBody } from '@cocos-mcp/contract';
import {
  ASSETS_URL,
  importedMeta,
  isUnder,
  type Meta,
  ModelError,
  metaText,
  type Project,
} from '@cocos-mcp/project-model';
import type { ActionContext } from '../context';
import { writeProjectFile } from '../hosts/write-file';
import type { WriteStep } from '../pipeline/write-step';
import { importWarnings } from './content-steps';
import { entryAt, isScript, permissionsFor } from './entries';
import { readBytes } from './text-files';

/** Metas for files that other programs wrote, with the step that stores them. */
interface PlannedImport {
  metas: Map<string, Meta>;
  step: WriteStep;
}

export function unimportedUrls(project: Project): string[] {
  const problems = project.assets.problems();
  return problems
    .filter(({ kind, url }) => kind === 'missing_meta' && isUnder(url, ASSETS_URL))
    .map(({ url }) => url);
}

/** The metas are written first, so that an editor takes up the uuids that the rest of the write was planned with. */
export function planImport(context: ActionContext, wanted: string[]): PlannedImport {
  const { project, host } = context;
  // An editor imports a new folder whole.
  const taken = new Set(wanted);
  for (const url of unimportedUrls(project)) if (taken.has(posix.dirname(url))) taken.add(url);
  const urls = [...taken];
  const metas = new Map<string, Meta>();
  const warnings: string[] = [];
  const orphans = new Map(
    project.assets
      .problems()
      .filter(({ kind }) => kind === 'orphan_meta')
      .map(({ url }) => [posix.basename(url), url]),
  );
  for (const entry of urls.flatMap((url) => entryAt(project, url) ?? [])) {
    try {
      const meta = importedMeta(entry.url, entry.isFolder ? null : readBytes(entry));
      const orphan = orphans.get(posix.basename(entry.url));
      metas.set(entry.url, meta);
      warnings.push(...importWarnings(context, entry.url, meta));
      if (orphan)
        warnings.push(
          `If ${entry.url} was moved from ${orphan}, its meta stayed behind: references need that meta in place of the new one.`,
        );
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      warnings.push(`Not imported: ${error.message}`);
    }
  }
  const imported = [...metas.keys()];
  const created = (asset: string): Change => ({ kind: 'created', asset: `${asset}.meta` });
  const step: WriteStep = {
    url: imported[0] ?? ASSETS_URL,
    unchanged: metas.size === 0,
    permissions: permissionsFor(imported),
    warnings,
    planned: () => imported.map(created),
    async execute() {
      project.assets.assume(new Map());
      for (const [url, meta] of metas) {
        const path = `${project.assets.pathOf(url)}.meta`;
        if (!existsSync(path)) writeProjectFile(project.root, path, metaText(meta));
      }
      for (const url of imported) if (!metas.has(posix.dirname(url))) await host.assets.refresh(url);
      return undefined;
    },
    async observe() {
      const landed = (url: string): boolean => project.assets.byUrl(url)?.uuid === metas.get(url)?.uuid;
      return {
        changes: imported.filter(landed).map((url) => ({ ...created(url), id: metas.get(url)?.uuid })),
        notApplied: imported
          .filter((url) => !landed(url))
          .map((url) => ({ ...created(url), reason: 'it has no meta, or another program gave it one' })),
        revisions: {},
      };
    },
  };
  return { metas, step };
}

function wordsOf(value: unknown, words: Set<string> = new Set()): Set<string> {
  if (typeof value === 'string') words.add(value);
  if (typeof value !== 'object' || value === null) return words;
  for (const [key, member] of Object.entries(value)) wordsOf(member, words.add(key));
  return words;
}

/** The import of the files without a meta that a request names by url or class, and of what those need. */
function planReferredImport(context: ActionContext, input: unknown): PlannedImport | undefined {
  const { project } = context;
  const waiting = unimportedUrls(project);
  if (waiting.length === 0) return undefined;
  const words = [...wordsOf(input)];
  const classNames = new Set(words.map((word) => word.replace(/#\d+$/, '')));
  const urls = words.filter((word) => word.startsWith('db://'));
  const named = new Set(
    waiting.filter(
      (url) =>
        urls.some((word) => isUnder(word, url)) ||
        (isScript(url) &&
          [posix.parse(url).name, ...project.classes.namesIn(url)].some((name) => classNames.has(name))),
    ),
  );
  for (const url of named) for (const imported of project.scripts.imports(url)) named.add(imported);
  const needed = waiting.filter((url) => [...named].some((wanted) => isUnder(wanted, url)));
  return needed.length > 0 ? planImport(context, needed) : undefined;
}

const MAYBE_UNIMPORTED: ErrorCode[] = [
  'ASSET_NOT_FOUND',
  'UNKNOWN_CLASS',
  'COMPONENT_NOT_FOUND',
  'INVALID_VALUE',
];

/**
 * Runs a write, and when it is refused over a file that only lacks its meta, plans it again as if that file were
 * imported. The import is then a step of the write, so a refusal or a dry run still changes nothing.
 */
export async function withReferredImports(
  context: ActionContext,
  input: unknown,
  write: (context: ActionContext) => Promise<Reply>,
): Promise<Reply> {
  try {
    return await write(context);
  } catch (error) {
    const planned = MAYBE_UNIMPORTED.includes(toErrorBody(error).code)
      ? planReferredImport(context, input)
      : undefined;
    if (!planned) throw error;
    context.project.assets.assume(planned.metas);
    context.project.refresh();
    try {
      return await write({ ...context, firstStep: planned.step });
    } finally {
      context.project.assets.assume(new Map());
    }
  }
}

/** Reads the project as if its scripts without a meta were imported, so that their classes can be seen. */
export async function withAllScripts<Result>(
  context: ActionContext,
  read: () => Promise<Result>,
): Promise<Result> {
  const { project } = context;
  const waiting = unimportedUrls(project).filter(isScript);
  if (waiting.length === 0) return read();
  project.assets.assume(planImport(context, waiting).metas);
  project.refresh();
  try {
    return await read();
  } finally {
    project.assets.assume(new Map());
  }
}
