export { assetDependencies as dependencies } from './dependencies';
export { findAssets as find } from './find';
export { impact } from './impact';
export { assetInfo as info } from './info';
export { readAsset as read } from './read';
export { unusedAssets as unused } from './unused';
export { assetUsers as users } from './users';
