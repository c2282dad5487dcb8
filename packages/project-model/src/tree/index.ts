export { childrenNamed, childrenOnPath } from './child-names';
export { CLICK_EVENT, forEachEvent } from './events';
export type { PrefabSource } from './expand';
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
} from './objects';
export { savedPath } from './overrides';
export { inModeOnly, type RangeShape, rangeShapeOf } from './ranges';
export { SceneTree } from './scene-tree';
export { outsiderOf, structuralKeysOf } from './scope';
export { assetUuidOf, forEachReference, isNestedObject, mapReferences, valueAt } from './values';
