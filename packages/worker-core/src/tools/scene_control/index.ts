export { closeInEditor as close } from './close';
export { createDocument as create } from './create';
export { openInEditor as open } from './open';
export { save } from './save';
export { select } from './select';
