export * from './check-project';
export * from './finding';
export * from './handlers';
export * from './owners';
export * from './script-facts';
export { recordLabel } from './structure';
