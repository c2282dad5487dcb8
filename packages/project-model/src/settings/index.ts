export { modulesPlace, storedModules } from './modules';
export { type DesignResolution, designResolutionOf } from './project-settings';
