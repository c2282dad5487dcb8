export { newlyBrokenHandlers } from './broken-handlers';
export { layoutProblems, visibilityProblems } from './check-layout';
export { type Counted, ProjectCheck } from './check-project';
export { spaceProblems } from './check-space';
export { runRules, SCRIPT_RULES } from './registry';
export { scriptWithClass } from './repeated-classes';
