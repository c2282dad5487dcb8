/** The type checker is a bundle of its own, beside the one that runs the Worker: it is large, and few calls need it. */
export const CHECKER_FILE = 'cocos-mcp-type-checker.cjs';

export interface CheckRequest {
  root: string;
  /** Every script that Creator compiles, by path. */
  scripts: string[];
  /** Those whose errors are wanted. */
  report: string[];
  /** The folder behind each `db://name`. */
  mounts: Record<string, string>;
  /** Text that stands in for a file's own, by path. */
  drafts?: Record<string, string>;
}

export interface TypeProblem {
  path: string;
  line: number;
  column: number;
  code: number;
  message: string;
}

export interface CheckResult {
  problems: TypeProblem[];
  /** Imports that lead where the checker does not read: packages outside the project, and scripts outside the assets. */
  untyped: string[];
}

/** Throws when it cannot check, with the reason. */
export type CheckTypes = (request: CheckRequest) => CheckResult;
