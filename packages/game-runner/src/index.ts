export type { Still } from '@cocos-mcp/game-runtime/hosted-script';
export { requireBrowser } from './browser/browser';
export { findEngine } from './engine/find';
export { saveEngine } from './engine/save';
export { GameRunner } from './runner';
