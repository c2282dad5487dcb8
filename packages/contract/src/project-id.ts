import { sha256 } from './digest';

/** A project's folder: the `uuid` in its package.json, and its real path. */
export interface ProjectFolder {
  uuid: string;
  path: string;
}

/** The id that names this folder alone, whatever others share its uuid. It is always accepted. */
export function folderId({ uuid, path }: ProjectFolder): string {
  return `${uuid}~${sha256(path).slice(0, 8)}`;
}

export function uuidOf(projectId: string): string {
  return projectId.replace(/~[\da-f]{8}$/, '');
}

/** Whether a listed project or game goes by this id, in either form. */
export function hasId({ projectId, path }: { projectId: string; path?: string }, id: string): boolean {
  return projectId === id || (path !== undefined && folderId({ uuid: projectId, path }) === id);
}
