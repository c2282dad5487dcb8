export { loadPath } from './load-paths';
export { type BlindSpot, fileAssetOf } from './reference-graph';
export { type ScriptLoad, scriptLoads } from './script-loads';
