import { type Static, Type } from '@sinclair/typebox';
import { ERROR_CODES } from './errors';
import { dictionary, silenced, stringEnum, text, texts } from './fields';

export const ChangeSchema = Type.Object({
  kind: stringEnum([
    'created',
    'deleted',
    'moved',
    'set',
    'component_added',
    'component_removed',
    'written',
    'orphaned',
  ]),
  /** Left out when the write touches one asset only. */
  asset: text,
  node: text,
  id: text,
  component: text,
  property: text,
  before: Type.Optional(Type.Unknown()),
  after: Type.Optional(Type.Unknown()),
  /** The size of a created or deleted subtree. */
  nodes: Type.Optional(Type.Integer()),
  /** Why something that was asked for did not land, or what became of something orphaned. */
  reason: text,
  /** The entry stands for this many like changes, in this many files, and has the fields that they share. */
  count: Type.Optional(Type.Integer()),
  assets: Type.Optional(Type.Integer()),
});
export type Change = Static<typeof ChangeSchema>;

const ChangeManifestSchema = Type.Object({
  changes: Type.Array(ChangeSchema),
  notApplied: Type.Array(ChangeSchema),
  /** How many entries of each list were cut to keep the reply readable. */
  omitted: Type.Optional(Type.Object({ changes: Type.Integer(), notApplied: Type.Integer() })),
  cursor: Type.Optional(
    Type.String({ description: 'project_query manifest lists each change and warning from here.' }),
  ),
});
export type ChangeManifest = Static<typeof ChangeManifestSchema>;

export const DiagnosticsSchema = Type.Object({
  status: stringEnum(['clean', 'errors', 'no_new_errors', 'not_checked']),
  /** Why the scripts could not be checked. */
  reason: text,
  files: Type.Optional(Type.Integer()),
  total: Type.Optional(Type.Integer()),
  /** A write lists only the errors that it brings in, and counts those that were there before. */
  earlier: Type.Optional(Type.Integer()),
  /** Packages that are installed outside the project, and so were taken as `any`. */
  untyped: texts,
  errors: Type.Optional(
    Type.Array(
      Type.Object({
        file: Type.String(),
        line: Type.Integer(),
        column: Type.Integer(),
        code: Type.Integer(),
        message: Type.String(),
      }),
    ),
  ),
  cursor: text,
});
export type Diagnostics = Static<typeof DiagnosticsSchema>;

export const WriteResultSchema = Type.Object({
  status: stringEnum(['applied', 'unchanged', 'planned', 'partial', 'unknown']),
  revisions: dictionary<string>(
    'Revisions by url. A many-file dry run gives one, under "*", for all its files.',
  ),
  verification: Type.Object({ status: stringEnum(['verified', 'mismatch', 'skipped']) }),
  manifest: ChangeManifestSchema,
  /** False when the change is in the editor but not on disk. */
  saved: Type.Optional(Type.Boolean()),
  warnings: texts,
  silenced,
  /** For a write to a script. */
  diagnostics: Type.Optional(DiagnosticsSchema),
  editorErrors: Type.Optional(
    Type.Array(Type.String(), { description: "What Creator's console reported during the write." }),
  ),
  error: Type.Optional(Type.Object({ code: stringEnum(ERROR_CODES), message: Type.String(), next: text })),
});
export type WriteResult = Static<typeof WriteResultSchema>;
