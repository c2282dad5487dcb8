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
} from './editor/port';
export type { AssetPort, DocumentWrite, Host, Primitive, WriteReceipt } from './host';
export { requireWritable } from './hosts/disk';
export { FileAssets } from './hosts/file-assets';
export { FileHost } from './hosts/file-host';
export { Seen } from './hosts/seen';
export { checkFolder } from './project-work/check';
export { runAction } from './run-action';
export { startHeadlessWorker } from './worker/headless';
export { creatorVersionProblem, type Inspection, inspectProject, realFolder } from './worker/identity';
export { findOpenCreator } from './worker/open-editors';
export { readSettings, SETTINGS_FILE, writeSettings } from './worker/settings';
export { ProjectWorker, startWorker } from './worker/worker';
