export const MERGE_ADVICE =
  'project_edit {"action":"merge"} merges it by node and property, and lists the conflicts.';

/** Whether a message says that a file which `project_edit.merge` can repair has markers. */
export function isAboutMarkers(message: string): boolean {
  return /(\.(scene|prefab|meta|p?mtl|anim)|settings[\\/].*\.json) has Git merge markers/.test(message);
}
