export { checkAndRunFolder, checkFolder } from './check/report';
export { requireWritable } from './disk/operations';
export { Seen } from './disk/seen';
export { writeProjectFile } from './disk/write-file';
export { scratchFolder } from './disk/writer-lock';
export { FileAssets } from './hosts/file-assets';
export { FileHost } from './hosts/file-host';
export { creatorVersionProblem, type Inspection, inspectProject, realFolder } from './identity/identity';
export { readSettings, SETTINGS_FILE, writeSettings } from './identity/settings';
export type {
  BuildOutcome,
  BuildPort,
  BuildRequest,
  DirtyPolicy,
  EditorOverview,
  EditorPort,
  LogEntry,
  PreviewPort,
  Screenshot,
} from './ports/editor';
export type { AssetPort, DocumentWrite, Host, Primitive, ProjectFile, WriteReceipt } from './ports/host';
export { type Review, type ReviewedDocument, type ReviewPicture, reviewFolder } from './review/review-folder';
export { runAction } from './run-action';
export { sizeOfFolder } from './size/report';
export { startHeadlessWorker } from './worker/headless';
export { findOpenCreator } from './worker/open-editors';
export { ProjectWorker } from './worker/worker';
