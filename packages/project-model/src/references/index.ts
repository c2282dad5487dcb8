export { loadPath } from './load-paths';
export { type BlindSpot, fileAssetOf } from './reference-graph';
export { filesWithText, savedLoads } from './saved-loads';
export { type ScriptLoad, scriptLoads } from './script-loads';
