export { configureAsset as configure } from './configure';
export { copyAsset as copy } from './copy';
export { createAsset as create } from './create';
export { deleteAssets as delete } from './delete';
export { importAsset as import } from './import';
export { moveAsset as move } from './move';
export { refreshAssets as refresh } from './refresh';
export { writeAsset as write } from './write';
