export { type CheckResult, checkProject, type FindingSink, orphanUuids } from './check-project';
export type { Fault, Finding } from './finding';
export { HandlerChecker } from './handlers';
export { ScriptFacts } from './script-facts';
