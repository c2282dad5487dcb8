import { join } from 'node:path';
import globals from 'globals';
import { moduleOfExport } from '../classes/engine-exports';
import { attempt } from '../errors';
import type { FileSource } from '../files/source';
import { isTypeScript } from '../kinds/registry';
import type { Problem } from '../problem';
import { wholeName } from '../scripts/script-facts';
import { NAME_CHARACTER } from '../scripts/syntax';
import { oncePerCheck, type ScriptInput } from './rule';

/** Of Creator, and of the platforms that it builds for. */
const OF_PLATFORMS =
  /^(arguments|cc|jsb|System|Editor\w*|CC_\w+|GameGlobal|wx|tt|qq|qg|my|swan|ks|bl|jd|ral|FBInstant|mraid)$/;
const DECORATORS =
  /^(_decorator|ccclass|property|menu|requireComponent|executeInEditMode|disallowMultiple|executionOrder)$/;
const EXPORTED = new RegExp(
  `^export (?:default |abstract )*(?:class|enum|function|const) (${NAME_CHARACTER}+)`,
  'gm',
);
const NOT_SOURCE = /^(\..*|library|temp|local|build|native|profiles|node_modules|assets)$/;
const MAX_DEPTH = 3;

const exporters = oncePerCheck(({ project: { scripts } }) => {
  const urls = scripts.urls().filter((url) => isTypeScript(url) && !scripts.isLinked(url));
  return new Map(
    urls.flatMap((url) =>
      [...(scripts.text(url) ?? '').matchAll(EXPORTED)].map(([, name]) => [name, url] as const),
    ),
  );
});

function typingsIn(files: FileSource, folder: string, depth: number): string[] {
  return (files.entries(folder) ?? []).flatMap(({ name, kind }) => {
    if (kind === 'folder')
      return depth > 0 && !NOT_SOURCE.test(name) ? typingsIn(files, join(folder, name), depth - 1) : [];
    return name.endsWith('.d.ts') ? join(folder, name) : [];
  });
}

/** The texts that can bring a global: the project's declarations, and its JavaScript. */
const globalTexts = oncePerCheck(({ project: { assets, files, root } }) =>
  [
    ...assets.files((name) => /\.(d\.ts|[cm]?js)$/i.test(name)).values(),
    ...typingsIn(files, root, MAX_DEPTH),
  ].map((path) => String(attempt(() => files.text(path)))),
);

/** Names that a script uses and that nothing declares. One that neither the engine nor a script exports may be an SDK's. */
export function undeclaredNames(input: ScriptInput): Problem<'script_error'>[] {
  const { project, scripts, url, code } = input;
  if (!isTypeScript(url)) return [];
  return [...code.free].flatMap(([name, line]) => {
    if (
      [globals.builtin, globals.browser, globals.node].some((known) => Object.hasOwn(known, name)) ||
      OF_PLATFORMS.test(name)
    )
      return [];
    const word = wholeName(name);
    const home = moduleOfExport(name) !== undefined ? 'cc' : exporters(input).get(name);
    const isKnown = home !== undefined || DECORATORS.test(name);
    // Plugins and frameworks put names on the global object.
    const owner = isKnown ? String.raw`(?<!\bthis)` : String.raw`(window|global\w*|self|\))`;
    const global = String.raw`${owner}(\.|\[["'])${word}(["']\])?\s*=[^=]|declare (\w+ ${word}|global[^]*${word})|typeof ${word}\s*[!=]|defineProperty\([^,]+,\s*["']${word}["']|assign\((window|global\w*|self)\b[^{]*\{[^}]*${word}`;
    if (scripts.anyMatches(global)) return [];
    const isExcused = /@ts-(ignore|nocheck|expect)/.test(project.scripts.text(url) ?? '');
    const declaration = new RegExp(
      isKnown
        ? String.raw`declare global[^]*\b(var|let|const|class|enum|function|namespace) ${word}`
        : String.raw`(declare \w+|var|namespace|(window|self|exports)\.)\s*${word}|declare global[^]*${word}`,
    );
    if (isExcused && !isKnown) return [];
    if (globalTexts(input).some((text) => declaration.test(text))) return [];
    const cure = home
      ? `Import it from ${JSON.stringify(home)}.`
      : isKnown
        ? 'Take it from _decorator.'
        : 'Correct the name, or declare it.';
    const message = `${name} is neither declared nor imported.`;
    return { kind: 'script_error', line, message, cure, warning: isKnown ? undefined : true };
  });
}
