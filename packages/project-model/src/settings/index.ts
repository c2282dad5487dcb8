export { type DesignResolution, designResolutionOf } from './project-settings';
