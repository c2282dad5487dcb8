import { moduleOfExport } from '../classes/engine-exports';
import type { Problem } from '../problem';
import { escaped } from '../scripts/script-facts';
import { oncePerCheck, type ScriptInput } from './rule';

/** Globals of a browser that Node lacks, and that the engine or a script may export too. */
const IN_BROWSERS =
  /^(Event|EventTarget|Touch|Screen|screen|Node|Animation|Scheduler|System|Profiler|WebSocket|Image|Audio|Text|Option|Storage|Range|Notification|cc|window|document|location|history|name|event|open|close|top|self|parent)$/;
const DECORATORS =
  /^(ccclass|property|menu|requireComponent|executeInEditMode|disallowMultiple|executionOrder)$/;
const EXPORTED = /^export (?:default |abstract )*(?:class|enum|function|const) ([\w$]+)/gm;

const exporters = oncePerCheck(({ project: { scripts } }) => {
  const urls = scripts.urls().filter((url) => url.endsWith('.ts') && !scripts.isLinked(url));
  return new Map(
    urls.flatMap((url) =>
      [...(scripts.text(url) ?? '').matchAll(EXPORTED)].map(([, name]) => [name, url] as const),
    ),
  );
});

/** Names of the engine or of another script that are used without an import. Any other may be a global. */
export function undeclaredNames(input: ScriptInput): Problem<'script_error'>[] {
  const { scripts, url, code } = input;
  if (!url.endsWith('.ts')) return [];
  return [...code.free].flatMap(([name, line]) => {
    if (name in globalThis || IN_BROWSERS.test(name)) return [];
    const home = moduleOfExport(name) !== undefined ? 'cc' : exporters(input).get(name);
    if (home === undefined && !DECORATORS.test(name)) return [];
    const word = escaped(name);
    // Plugins and frameworks put names on the global object.
    if (scripts.anyMatches(String.raw`(\.${word}|["']${word}["']\s*\])\s*=[^=]|\bvar ${word}\b`)) return [];
    const cure = home === undefined ? 'Take it from _decorator.' : `Import it from ${JSON.stringify(home)}.`;
    return { kind: 'script_error', line, message: `${name} is neither declared nor imported.`, cure };
  });
}
