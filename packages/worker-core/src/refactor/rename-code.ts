import { type Diagnostics, didYouMean, Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { ASSETS_URL, isUnder } from '@cocos-mcp/project-model/assets';
import type { ClassInfo } from '@cocos-mcp/project-model/classes';
import { wholeName } from '@cocos-mcp/project-model/scripts';
import { listText } from '../lists';
import { findClass } from '../lookup/nodes';
import { isChecked, loadChecker, newErrors, sourcesOf } from '../scripts/diagnostics';
import { scriptsWith } from './mentions';
import { lineOf, type ScriptEdits } from './script-edits';

/** A class of a script. One without `@ccclass` has no `info`. */
export interface Subject {
  url: string;
  /** An offset inside it. */
  at: number;
  /** The one in the code, which need not be the one that the engine knows it by. */
  identifier?: string;
  info?: ClassInfo;
}

export interface Names {
  member?: string;
  to: string;
}

export function findSubject(project: Project, name: string): Subject {
  const { scripts, classes } = project;
  const declaredIn = (url: string): Subject[] =>
    (scripts.module(url)?.classes ?? []).map(({ node }) => ({
      url,
      at: Number(node.body.start),
      identifier: node.id?.name,
      info: classes.declaredBy(url, node),
    }));
  if (!classes.find(name).some(({ script }) => script)) {
    const declared = scriptsWith(project, name).flatMap(declaredIn);
    const [first, ...others] = declared.filter(({ identifier }) => identifier === name);
    if (first && others.length === 0) return first;
    if (first)
      throw new Refusal(
        'UNKNOWN_CLASS',
        `${listText([first, ...others], 5, ({ url }) => url)} each declare ${name}.`,
      );
  }
  const { id, script } = findClass(classes, name);
  if (!script) throw new Refusal('INVALID_VALUE', `${name} is the engine's class, not a script's.`);
  const subject = isChecked(script.url) && declaredIn(script.url).find(({ info }) => info?.id === id);
  if (subject) return subject;
  throw new Refusal(
    'UNREADABLE_FILE',
    `${script.url} is no .ts script that parses.`,
    'project_query diagnostics',
  );
}

/** Adds what the language service would change, and answers with the places that it is not sure of. */
export function renameInCode(
  project: Project,
  subject: Subject,
  { member, to }: Names,
  edits: ScriptEdits,
): { doubts: { url: string; line: number; start: number }[]; declaredIn?: string } {
  const { scripts } = project;
  const from = member ?? subject.identifier;
  if (from === undefined) return { doubts: [] };
  const broken = scriptsWith(project, from).find((url) => scripts.module(url)?.error);
  if (broken)
    throw new Refusal(
      'UNREADABLE_FILE',
      `${broken} has ${from} in it, and does not parse: ${scripts.module(broken)?.error}`,
      'Mend it first.',
    );
  // The checker would drop a byte order mark, and so count from elsewhere.
  const marked = scripts
    .urls()
    .filter(
      (url) => isUnder(url, ASSETS_URL) && !scripts.isLinked(url) && scripts.text(url)?.startsWith('\uFEFF'),
    );
  const { paths, ...sources } = sourcesOf(
    project,
    new Map(marked.map((url) => [url, String(scripts.text(url))])),
  );
  const urls = new Map([...paths].map(([url, path]) => [path.replaceAll('\\', '/'), url]));
  const urlOf = (path: string): string => urls.get(path) ?? path;
  const request = { ...sources, path: paths.get(subject.url) ?? '', at: subject.at, member, to };
  const { edits: found, doubts, declaredIn, obstacle } = loadChecker().findRename(request);
  if (obstacle?.kind === 'unknown')
    throw new Refusal(
      'UNKNOWN_PROPERTY',
      `${subject.url} has no member ${JSON.stringify(from)}.${didYouMean(from, obstacle.members)}`,
    );
  if (obstacle?.kind === 'foreign')
    throw new Refusal(
      'INVALID_VALUE',
      `${from} is declared by the engine or a package, which goes on using that name.`,
    );
  if (obstacle)
    throw new Refusal(
      'ALREADY_EXISTS',
      `${to} is taken in ${urlOf(obstacle.where)}.`,
      'Choose another name.',
    );
  for (const { path, ...edit } of found) {
    const url = urlOf(path);
    edits.add(url, edit);
    if (!scripts.text(url)?.startsWith(from, edit.start))
      throw new Refusal('REVISION_CONFLICT', `${url} changed during the call.`, 'Call again.');
  }
  const inJavaScript = scriptsWith(project, from).flatMap((url) => {
    const start = url.endsWith('.ts') ? -1 : String(scripts.text(url)).search(wholeName(from));
    return start < 0 ? [] : { url, start };
  });
  const places = [...doubts.map(({ path, start }) => ({ url: urlOf(path), start })), ...inJavaScript].map(
    (doubt) => ({
      ...doubt,
      line: lineOf(project, doubt.url, doubt.start),
    }),
  );
  return { doubts: places, declaredIn: declaredIn && urlOf(declaredIn) };
}

/** The type check of the renamed scripts. A new error means that the code no longer does what it did. */
export function requireNoNewErrors(project: Project, texts: Map<string, string>): Diagnostics {
  // A rename keeps each line in its place, and changes the names in an old error's message.
  const diagnostics = newErrors(project, texts, ({ file, line, code }) => `${file} ${line} ${code}`);
  if (!diagnostics.errors) return diagnostics;
  const errors = listText(diagnostics.errors, 3, ({ file, line, message }) => `${file}:${line} ${message}`);
  throw new Refusal(
    'INVALID_VALUE',
    `The rename would bring errors: ${errors}`,
    'Choose another name, or give those places a type that leads to the class.',
  );
}
