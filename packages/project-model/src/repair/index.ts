export { ClassTraces } from './candidates';
export {
  type ClassTest,
  type Correction,
  inHandlers,
  rebindClass,
  receiversOf,
  renameClass,
  renameField,
  renameHandler,
  replaceAssets,
} from './renames';
export { mapObjects, withElements } from './saved-data';
