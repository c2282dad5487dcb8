/// <reference path="./typings.d.ts" />
import ts from 'typescript';
import { withoutTexts } from './blank-values';
import type { CheckRequest, CheckTypes, TypeProblem } from './port';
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
const MODULE_NOT_FOUND = [2307, 2882];
/** Creator declares `jsb` as a namespace, which has types too, and to which a project may add. Ours is a variable. */
const NO_NAMESPACE = [2300, 2451, 2503, 2833];
const PACKAGE_NAME = /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/;

/** Parsing the typings is most of a first check, so syntax trees are kept for a while. */
let parsed = new Map<string, ts.SourceFile>();
let parsedWith = '';
const forget = setTimeout(() => parsed.clear(), KEEP_MILLISECONDS).unref();

function messageOf({ messageText, file }: ts.Diagnostic, files: ProjectFiles): string {
  return withoutTexts(
    ts.flattenDiagnosticMessageText(messageText, ' '),
    files.withheldTexts,
    file?.text ?? '',
  )
    .replace(/\s+/g, ' ')
    .slice(0, MAX_MESSAGE_CHARACTERS);
}

function configOf(request: CheckRequest, files: ProjectFiles): ts.ParsedCommandLine {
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

function hostOf(root: string, files: ProjectFiles, options: ts.CompilerOptions): ts.CompilerHost {
  const previous = parsedWith === JSON.stringify(options) ? parsed : new Map<string, ts.SourceFile>();
  [parsed, parsedWith] = [new Map(), JSON.stringify(options)];
  return {
    fileExists: files.fileExists,
    readFile: files.lookup.readFile,
    realpath: (path) => (path.includes('/node_modules/') ? (ts.sys.realpath?.(path) ?? path) : path),
    getSourceFile(path, language) {
      const text = files.sourceText(path);
      if (text === undefined) return undefined;
      const known = previous.get(path);
      const file = known?.text === text ? known : ts.createSourceFile(path, text, language);
      parsed.set(path, file);
      return file;
    },
    getDefaultLibFileName: (given) => `${TYPINGS}/${ts.getDefaultLibFileName(given)}`,
    getDefaultLibLocation: () => TYPINGS,
    getCurrentDirectory: () => root,
    getCanonicalFileName: (path) => (ts.sys.useCaseSensitiveFileNames ? path : path.toLowerCase()),
    useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
    getNewLine: () => '\n',
    writeFile: () => undefined,
  };
}

export const checkTypes: CheckTypes = (request) => {
  const files = new ProjectFiles(request);
  const { options, fileNames } = configOf(request, files);
  const bundled = ['cc.d.ts', 'cc.editor.d.ts', 'creator.d.ts'].map((name) => `${TYPINGS}/${name}`);
  const roots = [...bundled, ...fileNames, ...request.scripts.map(slashed)];
  const program = ts.createProgram(roots, options, hostOf(slashed(request.root), files, options));
  forget.refresh();
  const untyped = new Set<string>();
  const untypedName = (specifier: string, importer: string): string | undefined => {
    const name = PACKAGE_NAME.exec(specifier)?.[0];
    if (name && files.isInstalledOutside(name, importer)) return name;
    return files.isWithheld(specifier, importer, options) ? specifier : undefined;
  };
  const isReal = ({ category, code, file, start = 0, length = 0 }: ts.Diagnostic): boolean => {
    if (NO_NAMESPACE.includes(code) && file?.text.slice(start, start + length) === 'jsb') return false;
    const name =
      file &&
      MODULE_NOT_FOUND.includes(code) &&
      untypedName(file.text.slice(start + 1, start + length - 1), file.fileName);
    if (name) untyped.add(name);
    return !name && category === ts.DiagnosticCategory.Error;
  };
  const problems = request.report.flatMap((path) => {
    const file = program.getSourceFile(slashed(path));
    if (!file) throw new Error(`${path} could not be read`);
    const syntax = program.getSyntacticDiagnostics(file);
    // After a syntax error, type errors are mostly noise.
    const found = syntax.length > 0 ? syntax : program.getSemanticDiagnostics(file);
    return found.filter(isReal).map((diagnostic): TypeProblem => {
      const { line, character } = file.getLineAndCharacterOfPosition(diagnostic.start ?? 0);
      return {
        path,
        line: line + 1,
        column: character + 1,
        code: diagnostic.code,
        message: messageOf(diagnostic, files),
      };
    });
  });
  return { problems, untyped: [...untyped].sort() };
};
