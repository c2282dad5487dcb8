export { diffTrees, type TreeChange } from './diff';
export { revisionOf, shareRevision } from './revision';
