import { whyNoContent } from '../files/text';
import { type Fault, type Inspection, missingBeside } from './faults';

// What is never closed matches to the end, or each such start would search the rest again.
const COMMENTS = /\/\/.*|\/\*[\s\S]*?(\*\/|$)/g;
const HEADER = /CCEffect\s*%\{([\s\S]*?)(\}%|%\})/;
const PROGRAM = /CCProgram\s+([\w-]+)\s*%\{([\s\S]*?)(\}%|%\}|$)/g;
const STAGE = /^[ \t-]*(?:vert|frag|compute):[ \t]*([\w./-]+)(?::(\w+))?/gm;
const RELATIVE_INCLUDE = /^[ \t]*#\s*include\s*[<"](\.\.?\/[^>"\n]+?)(?:\.chunk)?[>"]/gm;
/** The engine's chunks that older effects name without their folder. */
const BUILT_IN =
  /^(general-vs|outline-[vf]s|particle-vs-\w+|particle-trail|tinted-fs|deferred-fs|forward-fs)$/;

export function withoutComments(source: string): string {
  return source.replace(COMMENTS, (comment, end) => (end === '' ? comment : ''));
}

/** Programs and chunks that an effect names and that are not there. Whether its GLSL compiles is not known. */
export function effectFaults({ text, hasBeside, asset }: Inspection): Fault[] {
  const whole = text();
  const source = withoutComments(whole);
  const header = HEADER.exec(source)?.[1];
  if (header === undefined) return [{ message: `It ${whyNoContent(whole) ?? 'has no CCEffect block'}.` }];
  const programs = new Map(
    [...source.matchAll(PROGRAM)].flatMap(([, name, body = '', end]) => (end ? [[name, body]] : [])),
  );
  const chunks = `${'../'.repeat(asset.url.split('/').length - 4)}chunks/`;
  const faults = [...header.matchAll(STAGE)].flatMap(([, name = '', entry]): Fault | [] => {
    const body = programs.get(name);
    if (body === undefined) {
      const isChunk =
        name.includes('/') ||
        BUILT_IN.test(name) ||
        ['', chunks].some((folder) => hasBeside(`${folder}${name}.chunk`));
      const cure =
        programs.size > 0 ? `Name one of ${[...programs.keys()].join(', ')}.` : 'Add that CCProgram.';
      return isChunk ? [] : { message: `A pass names the program ${name}, which it does not have.`, cure };
    }
    // A chunk that the program includes may have the function.
    const lacksEntry = entry !== undefined && !body.includes(entry) && !/#\s*include/.test(body);
    return lacksEntry
      ? { message: `The program ${name} has no function ${entry}.`, cure: 'Correct the pass.' }
      : [];
  });
  const includes = [...source.matchAll(RELATIVE_INCLUDE)].map(([, path]) => `${path}.chunk`);
  return [...faults, ...includes.filter((path) => !hasBeside(path)).map(missingBeside)];
}
