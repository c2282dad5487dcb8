export { attempt, ModelError } from './errors';
export {
  isJsonObject,
  type Json,
  type JsonObject,
  jsonAt,
  nonEmptyText,
  withDottedValues,
  withJsonAt,
} from './json';
export { append, memoized } from './maps';
export { importAsset } from './project/import-asset';
export { importModelPart, materialOfModel } from './project/import-model-part';
export { SAME_MOMENT_MILLISECONDS } from './project/model-store';
export { withNewMetas } from './project/new-metas';
export { Project } from './project/project';
export { classIdOfUuid, expandedUuid, newObjectId, uuidOfClassId } from './uuid';
