import { posix } from 'node:path';
import type { Change } from '@cocos-mcp/contract';
import { attempt, ModelError, type Project, withNewMetas } from '@cocos-mcp/project-model';
import { ASSETS_URL, importedMeta, isUnder, metaText } from '@cocos-mcp/project-model/assets';
import { isCode, type Meta } from '@cocos-mcp/project-model/kinds';
import { Seen } from '../disk/seen';
import { writeProjectFile } from '../disk/write-file';
import type { ActionContext } from '../ports/context';
import type { WriteStep } from '../ports/write-step';
import { importWarnings } from './content-steps';
import { entryAt, permissionsFor } from './entries';
import { neighboursOf } from './reimport';

/** The import of files that other programs wrote. */
interface PlannedImport {
  /** As it will be afterwards. */
  project: Project;
  step: WriteStep;
  imported: string[];
}

/** The metas are written first, so that an editor takes up the uuids that the rest of the write was planned with. */
export function planImport(context: ActionContext, wanted: string[]): PlannedImport {
  const { project, host } = context;
  // An editor imports a new folder whole.
  const taken = new Set(wanted);
  for (const url of project.assets.unimported()) if (taken.has(posix.dirname(url))) taken.add(url);
  const metas = new Map<string, Meta>();
  const warnings = project.assets
    .problems('meta_case')
    .filter(({ url }) => isUnder(url, ASSETS_URL))
    .map(({ message }) => `Not imported: ${message} Rename one of them.`);
  const orphans = new Map(
    project.assets.problems('orphan_meta').map(({ url }) => [posix.basename(url), url]),
  );
  const uuidAt = (url: string): string | undefined => metas.get(url)?.uuid ?? project.assets.uuidAt(url);
  // A sheet needs the uuid of its image.
  const bare = new Set(project.assets.unimported());
  const needed = [...taken].flatMap((url) => neighboursOf(project, url)).filter((url) => bare.has(url));
  const folders = [...taken].filter((url) => entryAt(project, url)?.isFolder);
  const order = new Set(needed.length > 0 ? [...folders, ...needed, ...taken] : taken);
  for (const { url, path, isFolder } of [...order].flatMap((url) => entryAt(project, url) ?? [])) {
    const read = (): Buffer | null => (isFolder ? null : project.files.requireBytes(path, url));
    const meta = attempt(() => importedMeta(url, read(), undefined, uuidAt));
    if (meta instanceof ModelError) {
      warnings.push(`Not imported: ${meta.message}`);
      continue;
    }
    const orphan = orphans.get(posix.basename(url));
    metas.set(url, meta);
    if (!meta.imported) warnings.push(...importWarnings(context, url, meta, read()));
    if (orphan)
      warnings.push(
        `If ${url} was moved from ${orphan}, its meta stayed behind: references need that meta in place of the new one.`,
      );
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
      const seen = new Seen(project.root);
      for (const [url, meta] of metas) {
        const path = `${project.assets.pathOf(url)}.meta`;
        if (!project.files.info(path))
          writeProjectFile(project.root, path, metaText(meta), seen.absent(path));
      }
      for (const url of imported) if (!metas.has(posix.dirname(url))) await host.assets.refresh(url);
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
  return { project: withNewMetas(project, metas), step, imported };
}

/** These hold free text, node names and limits of a search, none of which needs a meta. */
const NO_REFERENCES = new Set([
  'name',
  'node',
  'parent',
  'string',
  'under',
  'content',
  'source',
  'base64',
  'expectedRevisions',
]);

function wordsOf(value: unknown, words: Set<string> = new Set()): Set<string> {
  if (typeof value === 'string') words.add(value);
  if (typeof value !== 'object' || value === null) return words;
  for (const [key, member] of Object.entries(value))
    if (!NO_REFERENCES.has(key)) wordsOf(member, words.add(key));
  return words;
}

/**
 * The context for a write that names files without a meta, by url or class: it is planned as if they and what they
 * need were imported. The import is then a step of the write, so a refusal or a dry run still changes nothing.
 */
export function withReferredImports(context: ActionContext, request: unknown): ActionContext {
  const { assets, classes, scripts } = context.project;
  const waiting = assets.unimported();
  if (waiting.length === 0) return context;
  const words = new Set([...wordsOf(request)].map((word) => word.replace(/#\d+$|\/$/, '')));
  const urls = [...words].filter((word) => word.startsWith('db://'));
  const declaresOne = (url: string): boolean => {
    const names = attempt(() => classes.namesIn(url));
    return [posix.parse(url).name, ...(Array.isArray(names) ? names : [])].some((name) => words.has(name));
  };
  const holdsOne = (url: string): boolean =>
    urls.some((word) => isUnder(word, url)) && entryAt(context.project, url)?.isFolder === false;
  const inFrames = (url: string): boolean => words.has('frames') && words.has(posix.dirname(url));
  const named = new Set(
    waiting.filter(
      (url) => words.has(url) || holdsOne(url) || inFrames(url) || (isCode(url) && declaresOne(url)),
    ),
  );
  for (const url of named) for (const imported of scripts.imports(url)) named.add(imported);
  const needed = waiting.filter((url) => [...named].some((wanted) => isUnder(wanted, url)));
  if (needed.length === 0) return context;
  const { project, step } = planImport(context, needed);
  return { ...context, project, importStep: step };
}

/** The project as if its scripts without a meta were imported, so that their classes can be seen. */
export function withAllScripts(context: ActionContext): Project {
  const waiting = context.project.assets.unimported().filter(isCode);
  return waiting.length === 0 ? context.project : planImport(context, waiting).project;
}
