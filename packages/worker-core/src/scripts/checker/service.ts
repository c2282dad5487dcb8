import ts from 'typescript';
import { withoutTexts } from './blank-values';
import type { Sources } from './port';
import { ProjectFiles, slashed, TYPINGS } from './project-files';

const KEEP_MILLISECONDS = 5 * 60_000;
const MAX_MESSAGE_CHARACTERS = 400;
const NOT_SOURCE = [
  'library',
  'temp',
  'local',
  'build',
  'native',
  'profiles',
  'extensions',
  '**/node_modules',
];
/** What Creator puts in a new project. */
const DEFAULT_CONFIG = { extends: './temp/tsconfig.cocos.json', compilerOptions: { strict: false } };
const EXTENDED_FILE_UNREADABLE = [5083, 6053];

type Question = 'exists' | 'file' | 'source';

/** A language service over one state of the files. */
interface Session {
  service: ts.LanguageService;
  program: ts.Program;
  /** Its root, options and scripts. */
  key: string;
  /** All that it has learnt of the files, by question and path. */
  answers: Record<Question, Map<string, string | boolean | undefined>>;
}

/** Parsing the typings is most of a first check, so the sessions share their syntax trees. */
const registry = ts.createDocumentRegistry(ts.sys.useCaseSensitiveFileNames);
let last: Session | undefined;
const forget = setTimeout(() => replaceSession(undefined), KEEP_MILLISECONDS).unref();

function replaceSession(session: Session | undefined): void {
  last?.service.dispose();
  last = session;
}

export function messageOf({ messageText, file }: ts.Diagnostic, files: ProjectFiles): string {
  return withoutTexts(
    ts.flattenDiagnosticMessageText(messageText, ' '),
    files.withheldTexts,
    file?.text ?? '',
  )
    .replace(/\s+/g, ' ')
    .slice(0, MAX_MESSAGE_CHARACTERS);
}

function configOf(request: Sources, files: ProjectFiles): ts.ParsedCommandLine {
  const root = slashed(request.root);
  const path = `${root}/tsconfig.json`;
  const { config = DEFAULT_CONFIG, error } = files.lookup.fileExists(path)
    ? ts.readConfigFile(path, files.lookup.readFile)
    : {};
  if (error) throw new Error(`tsconfig.json cannot be read: ${messageOf(error, files)}`);
  const host: ts.ParseConfigHost = {
    ...files.lookup,
    useCaseSensitiveFileNames: ts.sys.useCaseSensitiveFileNames,
    // Scripts are given; this finds only the declarations that a project keeps beside them.
    readDirectory: (folder, _extensions, excludes = [], includes) =>
      ts.sys
        .readDirectory(folder, ['.d.ts'], [...excludes, ...NOT_SOURCE], includes)
        .filter(files.fileExists),
  };
  const result = ts.parseJsonConfigFileContent(config, host, root, undefined, path);
  const fatal = result.errors.find(({ code }) => EXTENDED_FILE_UNREADABLE.includes(code));
  if (fatal) throw new Error(`tsconfig.json cannot be followed: ${messageOf(fatal, files)}`);
  const mounts = Object.entries(request.mounts).map(([url, folder]) => [
    `${url}/*`,
    [`${slashed(folder)}/*`],
  ]);
  result.options = {
    ...result.options,
    paths: { ...Object.fromEntries(mounts), ...result.options.paths },
    pathsBasePath: result.options.pathsBasePath ?? root,
    types: result.options.types?.filter((name) => !name.includes('temp/declarations')),
    ...{
      noEmit: true,
      noCheck: false,
      skipLibCheck: true,
      experimentalDecorators: true,
      ignoreDeprecations: '6.0',
    },
  };
  return result;
}

function answerOf(files: ProjectFiles, question: Question, path: string): string | boolean | undefined {
  if (question === 'exists') return files.fileExists(path);
  return question === 'file' ? files.lookup.readFile(path) : files.sourceText(path);
}

function isCurrent({ answers }: Session, files: ProjectFiles): boolean {
  return Object.entries(answers).every(([question, byPath]) =>
    [...byPath].every(([path, answer]) => answerOf(files, question as Question, path) === answer),
  );
}

function newSession(
  root: string,
  roots: string[],
  options: ts.CompilerOptions,
  files: ProjectFiles,
): Omit<Session, 'key'> {
  const answers: Session['answers'] = { exists: new Map(), file: new Map(), source: new Map() };
  const ask = (question: Question, path: string): string | boolean | undefined => {
    if (!answers[question].has(path)) answers[question].set(path, answerOf(files, question, path));
    return answers[question].get(path);
  };
  const source = (path: string): string | undefined => ask('source', path) as string | undefined;
  const host: ts.LanguageServiceHost = {
    getProjectVersion: () => '0',
    getCompilationSettings: () => options,
    getScriptFileNames: () => roots,
    // The registry parses a file again when its version is another.
    getScriptVersion: (path) => source(path) ?? '',
    getScriptSnapshot(path) {
      const text = source(path);
      return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
    },
    fileExists: (path) => ask('exists', path) === true,
    readFile: (path) => ask('file', path) as string | undefined,
    realpath: (path) => (path.includes('/node_modules/') ? (ts.sys.realpath?.(path) ?? path) : path),
    getDefaultLibFileName: (given) => `${TYPINGS}/${ts.getDefaultLibFileName(given)}`,
    getCurrentDirectory: () => root,
    useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
  };
  const service = ts.createLanguageService(host, registry);
  return { service, program: service.getProgram() as ts.Program, answers };
}

/** The last session, with all that it has checked, serves again while every file that it asked for is the same. */
export function serviceFor(request: Sources): Session & { files: ProjectFiles } {
  const files = new ProjectFiles(request);
  const { options, fileNames } = configOf(request, files);
  const bundled = ['cc.d.ts', 'cc.editor.d.ts', 'creator.d.ts'].map((name) => `${TYPINGS}/${name}`);
  const roots = [...bundled, ...fileNames, ...request.scripts.map(slashed).sort()];
  const key = JSON.stringify([request.root, options, roots]);
  forget.refresh();
  if (last?.key !== key || !isCurrent(last, files))
    replaceSession({ ...newSession(slashed(request.root), roots, options, files), key });
  return { ...(last as Session), files };
}
