export { check } from './check';
export { diagnostics } from './diagnostics';
export { projectInfo as info } from './info';
export { logs } from './logs';
export { manifest } from './manifest';
export { overview } from './overview';
export { screenshot } from './screenshot';
export { showSettings as settings } from './settings';
export { size } from './size';
