import type { Problem } from '../problem';

type IndexKind =
  | 'missing_meta'
  | 'orphan_meta'
  | 'unreadable_meta'
  | 'meta_case'
  | 'duplicate_uuid'
  | 'symlink'
  | 'unreadable';

/** A problem that keeps a file from being an asset of its own, or a folder from being read. `linked`: behind a symbolic link. */
export type IndexProblem = Problem<IndexKind> & { url: string; path: string; linked?: boolean };
