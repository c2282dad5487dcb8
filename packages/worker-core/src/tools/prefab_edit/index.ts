export { applyToPrefab as apply } from './apply';
export { createPrefab as create } from './create';
export { revertToPrefab as revert } from './revert';
export { unlinkPrefab as unlink } from './unlink';
