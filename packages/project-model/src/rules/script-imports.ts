import { dirname, join, posix, resolve } from 'node:path';
import { foldName, isUnder, urlFrom } from '../assets/paths';
import { moduleOfExport } from '../classes/engine-exports';
import { parseJsonText } from '../documents/json-text';
import { attempt, ModelError } from '../errors';
import { jsonAt } from '../json';
import { isTypeScript } from '../kinds/registry';
import type { Problem } from '../problem';
import type { Project } from '../project/project';
import type { ScriptImport } from '../scripts/names';
import { NAME_CHARACTER } from '../scripts/syntax';
import { oncePerCheck, type ScriptInput } from './rule';

type Found = Problem<'script_error'>;

const ENDINGS = ['.ts', '', '.js', '.mjs', '/index.ts', '/index.js'];
const PACKAGE_NAME = new RegExp(
  String.raw`^(?:@[\w.-]+/)?${NAME_CHARACTER}(?:${NAME_CHARACTER}|[.-])*(?=/|$)`,
);

/** Imports of a script, a package or a name that is not there. */
export function scriptImports(script: ScriptInput): Found[] {
  const { project, url, code } = script;
  return code.imports.flatMap((imported): Found[] => {
    const { specifier, line } = imported;
    const target = specifier === 'cc' ? specifier : project.scripts.resolve(specifier, url, false);
    if (target !== undefined) return missingNames(project, target, imported);
    const absence = /^(\.|db:)/.test(specifier) ? missingScript : missingPackage;
    const found = absence(script, specifier);
    return found ? [{ kind: 'script_error', line, group: specifier, ...found }] : [];
  });
}

function missingNames(project: Project, target: string, { specifier, values }: ScriptImport): Found[] {
  const has = (name: string): boolean =>
    target === 'cc'
      ? name === 'default' || moduleOfExport(name) !== undefined
      : mayExport(project, target, name);
  return values.flatMap(({ name, line }) =>
    name === undefined || has(name)
      ? []
      : {
          kind: 'script_error',
          line,
          message: `${JSON.stringify(specifier)} does not export ${name}, which is undefined here.`,
          cure:
            target === 'cc'
              ? 'Use its name in Creator 3.8.'
              : `Export it from ${target}, or correct the import.`,
        },
  );
}

function mayExport(project: Project, url: string, name: string, seen: Set<string> = new Set()): boolean {
  const { scripts } = project;
  if (seen.has(url)) return false;
  seen.add(url);
  const code = isTypeScript(url) && !scripts.isLinked(url) ? scripts.code(url) : undefined;
  if (!code || code.exports.has(name)) return true;
  return (scripts.module(url)?.scope.reexports ?? []).some((specifier) => {
    const next = scripts.resolve(specifier, url);
    return name !== 'default' && (next === undefined || mayExport(project, next, name, seen));
  });
}

type Absence = Pick<Found, 'message' | 'cure' | 'warning'> | undefined;

const byFoldedUrl = oncePerCheck(
  ({ project }) => new Map(project.scripts.urls().map((url) => [foldName(url), url])),
);

function missingScript(script: ScriptInput, specifier: string): Absence {
  const { project, scripts: facts, url } = script;
  const { assets, files, scripts } = project;
  const named = JSON.stringify(specifier);
  const isRelative = specifier.startsWith('.');
  const wanted = isRelative ? urlFrom(url, specifier) : specifier;
  if (wanted.startsWith('db://internal/') || assets.sourceAt(wanted)?.endsWith('.json')) return undefined;
  const twin = ENDINGS.map((end) => byFoldedUrl(script).get(foldName(wanted + end))).find(Boolean);
  if (ENDINGS.some((end) => wanted + end === twin))
    return {
      message: `It imports ${named}, and Creator finds JavaScript only by the whole name of its file.`,
      warning: true,
      cure: `Import it from ${twin}.`,
    };
  if (twin) {
    const message = `It imports ${named}, which differs in letter case from ${twin}.`;
    return {
      message,
      warning: true,
      cure: 'Spell it as the file is spelt: not every disk finds it otherwise.',
    };
  }
  if (!assets.mounts().some((mount) => isUnder(wanted, mount.url))) {
    const path = resolve(dirname(assets.sourceAt(url) ?? ''), specifier);
    if (isRelative && ENDINGS.some((end) => files.info(path + end))) return undefined;
    if (!isRelative) {
      // An extension may be installed with Creator.
      facts.foreignFolders.add(wanted.split('/', 3).join('/'));
      return undefined;
    }
  }
  const stem = posix.parse(wanted).name;
  const namesakes = scripts.urls().filter((other) => other !== url && posix.parse(other).name === stem);
  const cure =
    namesakes.length === 1 ? `Import it from ${namesakes[0]}.` : 'Restore the script, or correct the path.';
  return { message: `It imports ${named}, and no script is there.`, cure };
}

/** Only when a package is neither installed nor asked for: a fresh checkout has none installed. */
function missingPackage({ project: { files, root, settings } }: ScriptInput, specifier: string): Absence {
  const name = PACKAGE_NAME.exec(specifier)?.[0];
  if (name === undefined || name === 'cc') return undefined;
  const listed = attempt(() => {
    if (jsonAt(settings.stored('project'), 'script', 'importMap')) return true;
    const manifest = parseJsonText(files.text(join(root, 'package.json')) ?? '{}', 'package.json');
    return ['dependencies', 'devDependencies'].some((list) => jsonAt(manifest, list, name) !== undefined);
  });
  if (listed instanceof ModelError || listed) return undefined;
  for (let folder = root, last = ''; folder !== last; [last, folder] = [folder, dirname(folder)])
    if (files.info(join(folder, 'node_modules', name))) return undefined;
  return {
    message: `It imports the package ${JSON.stringify(name)}, which is neither installed nor in package.json.`,
    cure: 'Install it with npm. A script of the project needs a path that starts with ./ or db://.',
  };
}
