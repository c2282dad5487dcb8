export { requireBrowser } from './browser/browser';
export { findEngine } from './engine/find';
export { saveEngine } from './engine/save';
export { GameRunner } from './runner';
export { knownStartScene } from './site/settings';
