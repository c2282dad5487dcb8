export { optionRange, readLiterals, statedClassNames } from './literals';
export { ScriptFacts } from './script-facts';
