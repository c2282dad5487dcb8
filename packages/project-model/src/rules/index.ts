export { type CheckResult, checkProject, type FindingSink } from './check-project';
export type { Fault, Finding } from './finding';
export { HandlerChecker } from './handlers';
