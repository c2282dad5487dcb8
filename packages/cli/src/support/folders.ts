import { dirname } from 'node:path';
import type { ProjectFolder } from '@cocos-mcp/contract';
import { inspectProject, realFolder } from '@cocos-mcp/worker-core';
import { looksLikeProject } from './arguments';

export function folderAt(path: string): ProjectFolder {
  return { uuid: inspectProject(path).projectId, path };
}

/** The project that a file or folder lies in. Scripts and playtests are the same in every checkout of it. */
export function projectAround(start: string): ProjectFolder | undefined {
  const path = realFolder(start);
  if (looksLikeProject(path)) return folderAt(path);
  return dirname(path) === path ? undefined : projectAround(dirname(path));
}
