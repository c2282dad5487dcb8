export type { Surface } from '../models/model';
export { Batches } from './batches';
export { linesOfCollider, outlineOfCollider } from './colliders';
export { imageContent, imageOf, loadedTextures } from './images';
export type { Material } from './materials';
export { castsShadow, lightsOf, meshDraws, showsSkybox } from './mesh-draws';
export { type Gap, type Solid, Solids } from './solids';
export { surfaceReader } from './surfaces';
export { type TileLayer, tileLayersOf } from './tiles';
