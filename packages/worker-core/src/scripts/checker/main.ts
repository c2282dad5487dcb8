/// <reference path="./typings.d.ts" />
import ts from 'typescript';
import type { Checker, TypeProblem } from './port';
import { slashed } from './project-files';
import { messageOf, serviceFor } from './service';

export { findRename } from './rename';

const MODULE_NOT_FOUND = [2307, 2882];
/** Creator declares `jsb` as a namespace, which has types too, and to which a project may add. Ours is a variable. */
const NO_NAMESPACE = [2300, 2451, 2503, 2833];
const PACKAGE_NAME = /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/;

export const checkTypes: Checker['checkTypes'] = (request) => {
  const { program, files } = serviceFor(request);
  const options = program.getCompilerOptions();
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
