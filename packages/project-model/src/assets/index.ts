export { builtinAsset, builtinAssets } from './builtin';
export { bundleNameOf, bundlePlaceOf, bundlesIn } from './bundles';
export {
  assetOfMeta,
  importedMeta,
  mainUuid,
  metaText,
  neededBy,
  newMeta,
  parseMeta,
  reimportedMeta,
  typeOfImporter,
  type UuidAt,
  withSubAssets,
} from './metas';
export { ASSETS_URL, foldName, guardedPath, isHidden, isUnder, unlinkedPath, urlFrom } from './paths';
export type { IndexProblem } from './types';
