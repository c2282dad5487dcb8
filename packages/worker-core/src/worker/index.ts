export type { CallContext, Executor } from './call-runner';
export * from './headless';
export * from './identity';
export { findOpenCreator } from './open-editors';
export * from './settings';
export * from './worker';
