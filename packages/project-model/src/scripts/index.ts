export { type Listener, readWiring, routinesFrom } from './listeners';
export { optionRange } from './literals';
export { ScriptFacts } from './script-facts';
