export * from './atomic-write';
export { findManager, isAlive, type ManagerAddress, portProblem } from './discovery';
export * from './games';
export { mcpUrl } from './http';
export * from './launch';
export * from './link';
export * from './requests';
export { DEFAULT_PORT, isPort, readDesiredPort, stateFolder, writeDesiredPort } from './state';
export { defaultId } from './worktrees';
