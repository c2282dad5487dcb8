// Creator generates this module for each project and build.
declare module 'cc/env' {
  export const DEBUG: boolean;
  export const EDITOR: boolean;
}
