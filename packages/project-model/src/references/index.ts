export { type BlindSpot, fileAssetOf } from './reference-graph';
export { type ScriptLoad, scriptLoads } from './script-loads';
