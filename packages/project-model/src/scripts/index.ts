export { optionRange } from './literals';
export { ScriptFacts } from './script-facts';
