export { requireBrowser } from './browser/browser';
export { buildsOf, findEngine } from './engine/find';
export { saveEngine } from './engine/save';
export type { WebBuild } from './engine/web-build';
export { GameRunner } from './runner';
export { knownStartScene } from './site/settings';
