/** The type checker is a bundle of its own, beside the one that runs the Worker: it is large, and few calls need it. */
export const CHECKER_FILE = 'cocos-mcp-type-checker.cjs';

export interface Sources {
  root: string;
  /** Every script that Creator compiles, by path. */
  scripts: string[];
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

export interface RenameRequest {
  /** The script that declares the class, and an offset inside the class. */
  path: string;
  at: number;
  member?: string;
  to: string;
}

export interface Span {
  path: string;
  start: number;
  end: number;
}

export interface Renaming {
  edits: (Span & { text: string })[];
  /** Uses of the name on a value of no known type, and texts that spell it. */
  doubts: Span[];
  /** The script that declares the name. */
  declaredIn?: string;
  /** Why it cannot be done. */
  obstacle?: { kind: 'clash' | 'foreign'; where: string } | { kind: 'unknown'; members: string[] };
}

/** Each throws when it cannot check, with the reason. */
export interface Checker {
  /** `report` has the scripts whose errors are wanted. */
  checkTypes(request: Sources & { report: string[] }): CheckResult;
  findRename(request: Sources & RenameRequest): Renaming;
}
