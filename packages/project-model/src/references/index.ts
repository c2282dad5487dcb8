export { loadPath } from './load-paths';
export { type BlindSpot, fileAssetOf } from './reference-graph';
export { savedLoads, tablesWith } from './saved-loads';
export { type ScriptLoad, scriptLoads } from './script-loads';
