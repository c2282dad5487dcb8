export { Commit } from './commit';
export { Disk } from './disk';
export { git, requireRepository, resolveCommit } from './git';
export {
  changedFiles,
  checkedOut,
  gitGrep,
  gitPath,
  markResolved,
  type UnmergedFile,
  unmergedFiles,
} from './git-status';
export { FileSource, MAX_FILE_BYTES, oncePerEpoch, type Parser } from './source';
export { isLfsPointer, lineAt, whyNoContent } from './text';
