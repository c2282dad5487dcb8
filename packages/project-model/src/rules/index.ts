export { type CheckResult, checkProject, type FindingSink, orphanUuids } from './check-project';
export type { Fault, Finding } from './finding';
export { CLICK_EVENT, forEachEvent, HandlerChecker } from './handlers';
export { elementOwners } from './owners';
export { ScriptFacts } from './script-facts';
export { recordLabel } from './structure';
