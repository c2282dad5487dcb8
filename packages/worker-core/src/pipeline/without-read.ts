import type { Change, ErrorBody, ErrorCode, WriteResult } from '@cocos-mcp/contract';

const WITHHELD = 'withheld, as the "read" permission is off';

/** Their messages name files and revisions at most. Any other may quote a node, a value or a line. */
const ABOUT_THE_CALL: ErrorCode[] = [
  'PERMISSION_DENIED',
  'EDITOR_REQUIRED',
  'REVISION_REQUIRED',
  'REVISION_CONFLICT',
];

export function bareError(error: ErrorBody): ErrorBody {
  if (ABOUT_THE_CALL.includes(error.code)) return error;
  return { code: error.code, message: `The details are ${WITHHELD}.` };
}

function bareChange({ kind, asset, id }: Change): Change {
  return { kind, asset, id };
}

/** A write's result for an agent that may not read. It lists what stays, so a new field cannot leak. */
export function withoutContent(result: WriteResult): WriteResult {
  const { status, revisions, verification, manifest, saved, warnings, diagnostics, editorErrors, error } =
    result;
  const notes = (warnings?.length ?? 0) + (editorErrors?.length ?? 0);
  return {
    status,
    revisions,
    verification,
    manifest: {
      changes: manifest.changes.map(bareChange),
      notApplied: manifest.notApplied.map(bareChange),
      omitted: manifest.omitted,
    },
    saved,
    warnings: notes > 0 ? [`${notes} warning(s) ${WITHHELD}.`] : undefined,
    diagnostics: diagnostics && { status: diagnostics.status, total: diagnostics.total },
    error: error && bareError(error),
  };
}
