export { diffTrees, type TreeChange } from './diff';
export { differences, overlap } from './differences';
export { Matching, matchNewObjects } from './matching';
export { type PropertyChange, PropertyComparer } from './properties';
export { revisionOf, shareRevision } from './revision';
export { EDITOR_TOLERANCE, isImportOf, type SameObject, sameValue } from './values';
