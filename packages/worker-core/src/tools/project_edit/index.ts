export { installRuntime as install_runtime } from './install_runtime';
export { merge } from './merge';
export { rename } from './rename';
export { repair } from './repair';
export { setSettings as set_settings } from './set_settings';
