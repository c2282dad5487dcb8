export { builtinAsset, builtinAssets } from './assets/builtin';
export { bundleNameOf, bundlePlaceOf } from './assets/bundles';
export {
  assetOfMeta,
  importedMeta,
  mainUuid,
  metaText,
  newMeta,
  parseMeta,
  reimportedMeta,
  typeOfImporter,
  withSubAssets,
} from './assets/metas';
export { ASSETS_URL, foldName, guardedPath, isUnder } from './assets/paths';
export type { IndexProblem } from './assets/types';
export { type CheckResult, checkProject, type FindingSink, orphanUuids } from './check/check-project';
export type { Fault, Finding } from './check/finding';
export { CLICK_EVENT, forEachEvent, HandlerChecker } from './check/handlers';
export { elementOwners } from './check/owners';
export { ScriptFacts } from './check/script-facts';
export { recordLabel } from './check/structure';
export { engineClass, engineClasses, engineEnum } from './classes/engine';
export type { ClassInfo, ClassRegistry, FieldInfo, PropertyInfo, ValueType } from './classes/types';
export { behaviourOf } from './components';
export { CocosDocument, indexOf, linkTo, listOf } from './documents/document';
export { parseJsonText, rewriteJsonText } from './documents/json-text';
export { DocumentEditor } from './edit/document-editor';
export { isNestedObject } from './edit/save-value';
export { attempt, ModelError } from './errors';
export { Commit } from './files/commit';
export { Disk } from './files/disk';
export { git, resolveCommit } from './files/git';
export { FileSource, MAX_FILE_BYTES, oncePerEpoch } from './files/source';
export {
  isJsonObject,
  type Json,
  type JsonObject,
  jsonAt,
  nonEmptyText,
  withDottedValues,
  withJsonAt,
} from './json';
export { isScene } from './kinds/document';
export {
  builtinEffect,
  definesIn,
  type EffectInfo,
  type EffectProperty,
  readEffect,
} from './kinds/effect-info';
export { folder, isFolder, RESOURCES_URL } from './kinds/folder';
export { frameOf, isImage, spriteFrame } from './kinds/image';
export { pictureSize, SPRITE_FRAME_ID } from './kinds/image-meta';
export type { Asset, Meta, Setting } from './kinds/kind';
export { isBufferOf, isGameFormat } from './kinds/recognise';
export {
  extensionOf,
  holdsSavedData,
  isCode,
  isDocumentAsset,
  isDocumentUrl,
  isSerialized,
  kindNamed,
  kindOf,
  kindOfFile,
} from './kinds/registry';
export { typescript } from './kinds/script';
export { layoutProblems } from './layout/all-problems';
export { areaOf, boundsOf, cornersOf, intersection, type Pair, type Rect } from './layout/geometry';
export { layOut, type UiLayout } from './layout/lay-out';
export { projectPoint, type ScreenNode, screenNodesOf } from './layout/screen-nodes';
export {
  DESCENT,
  estimateGlyph,
  type Glyph,
  type MeasureGlyph,
  OVERFLOW,
  type TextBlock,
  textOf,
  typeset,
} from './layout/text';
export { type Rgba, UiComponent, UiNode } from './layout/ui-node';
export { visibilityProblems } from './layout/visibility-problems';
export { changedAddresses, duplicateSupplied, extractPrefab, unlinkInstance } from './prefabs/linking';
export {
  applyOverrides,
  dropRecords,
  isPlacement,
  type Override,
  overridesOf,
  revertOverrides,
} from './prefabs/overrides';
export { fieldOf, type InstanceRecord, recordsOf } from './prefabs/records';
export { addressInPrefab, pinned, twinOf, unseenContent, zipped } from './prefabs/twins';
export { documentsUsing, losesAddresses, readdress, unreadDocuments } from './prefabs/users';
export { withNewMetas } from './project/new-metas';
export { Project } from './project/project';
export { type DesignResolution, designResolutionOf } from './project/settings';
export { type BlindSpot, fileAssetOf } from './references/reference-graph';
export { type ScriptLoad, scriptLoads } from './references/script-loads';
export { ClassTraces } from './repair/candidates';
export { type Correction, rebindClass, renameField, renameHandler, replaceAssets } from './repair/renames';
export { mapObjects, withElements } from './repair/saved-data';
export { diffTrees, type TreeChange } from './tree/diff';
export type { PrefabSource } from './tree/expand';
export {
  type Fields,
  type Instance,
  isFields,
  nodeOf,
  SceneComponent,
  SceneNode,
  SceneObject,
  targetKey,
  type Value,
} from './tree/objects';
export { savedPath } from './tree/overrides';
export { inModeOnly, type RangeShape, rangeShapeOf } from './tree/ranges';
export { recomputedOf, WIDGET, withoutRecomputed } from './tree/recomputed';
export { revisionOf, shareRevision } from './tree/revision';
export { eulerOfQuaternion, quaternionOfEuler, rotationsAgree } from './tree/rotation';
export { SceneTree } from './tree/scene-tree';
export { outsiderOf, STRUCTURAL_KEYS } from './tree/scope';
export { assetUuidOf, forEachReference, type SameObject, sameValue, valueAt } from './tree/values';
export { classIdOfUuid, newObjectId, uuidOfClassId } from './uuid';
