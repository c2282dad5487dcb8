export { type ImportMap, withoutAlias } from './import-map';
export { type Listener, readWiring, routinesFrom } from './listeners';
export { optionRange, type ScriptString } from './literals';
export { ScriptFacts, wholeName } from './script-facts';
