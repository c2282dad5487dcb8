import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { type Diagnostics, Refusal } from '@cocos-mcp/contract';
import { append, type Project } from '@cocos-mcp/project-model';
import { ASSETS_URL, isUnder } from '@cocos-mcp/project-model/assets';
import { kindOfFile, typescript } from '@cocos-mcp/project-model/kinds';
import { CHECKER_FILE, type Checker, type Sources } from './checker/port';

type ScriptError = NonNullable<Diagnostics['errors']>[number];

const MAX_ERRORS_IN_A_WRITE = 20;

export function loadChecker(): Checker {
  const folder = import.meta.url.endsWith('.ts') ? '../../dist/' : './';
  const path = fileURLToPath(new URL(folder + CHECKER_FILE, import.meta.url));
  if (!existsSync(path)) throw new Error(`${CHECKER_FILE} is missing from this installation`);
  return createRequire(import.meta.url)(path);
}

/** The compiler does not take `.TS`. */
export function isChecked(url: string): boolean {
  return kindOfFile(url) === typescript && url.endsWith('.ts');
}

/** Texts that stand in for what is on disk, by url. */
export type Drafts = ReadonlyMap<string, string>;

/** What the checker may read, and the path of each script. */
export function sourcesOf(project: Project, texts: Drafts): Sources & { paths: Map<string, string> } {
  const drafts = [...texts].map(([url, text]) => [project.assets.pathOf(url), text] as const);
  const { assets, scripts } = drafts.length > 0 ? project.withFiles(drafts) : project;
  const paths = assets.files((name) => name.endsWith('.ts'));
  for (const url of paths.keys()) if (!scripts.mayBeShown(url)) paths.delete(url);
  const mounts = Object.fromEntries(project.assets.mounts().map(({ url, path }) => [url, path]));
  return {
    root: project.root,
    scripts: [...paths.values()],
    mounts,
    drafts: Object.fromEntries(drafts),
    paths,
  };
}

export function errorsIn(
  project: Project,
  urls: string[],
  drafts: Drafts = new Map(),
): { errors: ScriptError[]; untyped?: string[] } {
  const { paths, ...sources } = sourcesOf(project, drafts);
  const reported = new Map(
    urls.flatMap((url) =>
      paths.has(url) && (drafts.has(url) || project.assets.fileAt(url))
        ? [[paths.get(url) as string, url] as const]
        : [],
    ),
  );
  const { problems, untyped } = loadChecker().checkTypes({ ...sources, report: [...reported.keys()] });
  return {
    errors: problems.map(({ path, ...error }) => ({ file: reported.get(path) ?? path, ...error })),
    untyped: untyped.length > 0 ? untyped : undefined,
  };
}

export function outcomeOf(check: () => Diagnostics): Diagnostics {
  try {
    return check();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return { status: 'not_checked', reason: (error as Error).message };
  }
}

/** Scripts and those that import them, directly or not. Declarations can reach any script. */
function affectedBy(project: Project, urls: string[]): string[] {
  const scripts = project.scripts.urls().filter((other) => isChecked(other) && isUnder(other, ASSETS_URL));
  if (!urls.every(isChecked)) return scripts;
  const importers = new Map<string, string[]>();
  for (const script of scripts) {
    for (const imported of project.scripts.imports(script)) append(importers, imported, script);
  }
  const affected = new Set(urls);
  for (const reached of affected) for (const importer of importers.get(reached) ?? []) affected.add(importer);
  return [...affected];
}

/** Lines shift with an edit, so an old error is known by its text. */
function byText({ file, code, message }: ScriptError): string {
  return `${file} ${code} ${message}`;
}

/** The errors that writing these texts would bring in, there or in the scripts that depend on them. */
export function newErrors(project: Project, drafts: Drafts, keyOf: typeof byText = byText): Diagnostics {
  const urls = [...drafts.keys()].filter((url) => url.endsWith('.ts'));
  if (urls.length === 0) return { status: 'not_checked', reason: 'only TypeScript is checked' };
  return outcomeOf(() => {
    const { errors: after, untyped } = errorsIn(project, affectedBy(project, urls), drafts);
    const files = [...new Set(after.map(({ file }) => file))];
    const old = files.length > 0 ? errorsIn(project, files).errors.map(keyOf) : [];
    const errors = after.filter((error) => {
      const known = old.indexOf(keyOf(error));
      return known < 0 || old.splice(known, 1).length === 0;
    });
    const remaining = after.length - errors.length;
    const notes = { earlier: remaining || undefined, untyped };
    if (errors.length === 0) return { status: remaining > 0 ? 'no_new_errors' : 'clean', ...notes };
    return {
      status: 'errors',
      total: errors.length,
      errors: errors.slice(0, MAX_ERRORS_IN_A_WRITE),
      ...notes,
    };
  });
}
