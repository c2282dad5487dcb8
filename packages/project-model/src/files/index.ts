export { Commit } from './commit';
export { Disk } from './disk';
export { git, requireRepository, resolveCommit } from './git';
export { FileSource, MAX_FILE_BYTES, oncePerEpoch, type Parser } from './source';
export { isLfsPointer, whyNoContent } from './text';
