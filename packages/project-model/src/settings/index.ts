export { modulesPlace, storedModules } from './modules';
export {
  type DesignResolution,
  designResolutionOf,
  gravityOf,
  LOCAL,
  SETTINGS_VERSIONS,
  START_SCENE_KEYS,
  settingsFile,
} from './project-settings';
