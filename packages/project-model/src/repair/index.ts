export { ClassTraces } from './candidates';
export { type Correction, rebindClass, renameField, renameHandler, replaceAssets } from './renames';
export { mapObjects, withElements } from './saved-data';
