export { type BundlePlace, buildOptions, configuredPlace, groupOf } from './build-options';
export { assetBytes, fileBytes, imageBytes, moduleBytes, scriptBytes, startUpBytes } from './estimates';
export { Placement } from './placement';
export { unusedModules } from './unused-modules';
