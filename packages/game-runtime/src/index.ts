export type * from './api';
export { type CoreOptions, connect } from './connection';
export type { Engine, Hit, Point } from './engine';
export { defineTool } from './tools';
