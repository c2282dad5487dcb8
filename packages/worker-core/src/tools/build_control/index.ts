export { build } from './build';
export { cancel } from './cancel';
export { preview } from './preview';
export { run } from './run';
export { stop } from './stop';
