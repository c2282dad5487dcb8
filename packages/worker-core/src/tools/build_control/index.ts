export { build } from './build';
export { cancel } from './cancel';
export { preview } from './preview';
