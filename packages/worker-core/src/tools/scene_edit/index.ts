export { apply } from './apply';
export { batch } from './batch';
export { bulk } from './bulk';
