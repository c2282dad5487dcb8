import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { type Diagnostics, Refusal } from '@cocos-mcp/contract';
import { append, type Project } from '@cocos-mcp/project-model';
import { ASSETS_URL, isUnder } from '@cocos-mcp/project-model/assets';
import { kindOfFile, typescript } from '@cocos-mcp/project-model/kinds';
import { CHECKER_FILE, type CheckTypes } from './checker/port';

type ScriptError = NonNullable<Diagnostics['errors']>[number];

const MAX_ERRORS_IN_A_WRITE = 20;

function loadChecker(): CheckTypes {
  const folder = import.meta.url.endsWith('.ts') ? '../../dist/' : './';
  const path = fileURLToPath(new URL(folder + CHECKER_FILE, import.meta.url));
  if (!existsSync(path)) throw new Error(`${CHECKER_FILE} is missing from this installation`);
  return createRequire(import.meta.url)(path).checkTypes;
}

export function isChecked(url: string): boolean {
  return kindOfFile(url) === typescript;
}

/** The errors in these scripts, with `draft` in place of what is on disk. */
export function errorsIn(
  project: Project,
  urls: string[],
  draft?: { url: string; text: string },
): { errors: ScriptError[]; untyped?: string[] } {
  const { assets, scripts } = draft
    ? project.withFiles([[project.assets.pathOf(draft.url), draft.text]])
    : project;
  const paths = assets.files((name) => name.endsWith('.ts'));
  for (const url of paths.keys()) if (!scripts.mayBeShown(url)) paths.delete(url);
  const drafts = draft && { [assets.pathOf(draft.url)]: draft.text };
  const reported = new Map(
    urls.flatMap((url) =>
      paths.has(url) && assets.fileAt(url) ? [[paths.get(url) as string, url] as const] : [],
    ),
  );
  const mounts = Object.fromEntries(project.assets.mounts().map(({ url, path }) => [url, path]));
  const request = {
    root: project.root,
    scripts: [...paths.values()],
    report: [...reported.keys()],
    mounts,
    drafts,
  };
  const { problems, untyped } = loadChecker()(request);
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

/** A script and those that import it, directly or not. Declarations can reach any script. */
function affectedBy(project: Project, url: string): string[] {
  const scripts = project.scripts.urls().filter((other) => isChecked(other) && isUnder(other, ASSETS_URL));
  if (!isChecked(url)) return scripts;
  const importers = new Map<string, string[]>();
  for (const script of scripts) {
    for (const imported of project.scripts.imports(script)) append(importers, imported, script);
  }
  const affected = new Set([url]);
  for (const reached of affected) for (const importer of importers.get(reached) ?? []) affected.add(importer);
  return [...affected];
}

/** The errors that writing this text would bring in, there or in the scripts that depend on it. */
export function newErrors(project: Project, url: string, text: string): Diagnostics {
  if (!url.endsWith('.ts')) return { status: 'not_checked', reason: 'only TypeScript is checked' };
  return outcomeOf(() => {
    const { errors: after, untyped } = errorsIn(project, affectedBy(project, url), { url, text });
    const files = [...new Set(after.map(({ file }) => file))];
    // Lines shift with an edit, so an old error is known by its text.
    const keyOf = ({ file, code, message }: ScriptError): string => `${file} ${code} ${message}`;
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
