// Git is not run: it may be missing, and the Manager must not wait for it.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { folderId, type ProjectFolder } from '@cocos-mcp/contract';

/** The Git directory of each checkout that holds the folder: a submodule's, then its parent's, and so on. */
function gitDirectories(folder: string): string[] {
  const above = (): string[] => (dirname(folder) === folder ? [] : gitDirectories(dirname(folder)));
  const dotGit = join(folder, '.git');
  try {
    if (statSync(dotGit).isDirectory()) return [dotGit];
    const target = /^gitdir: *(.+)/.exec(readFileSync(dotGit, 'utf8'))?.[1];
    return target ? [resolve(folder, target.trim()), ...above()] : above();
  } catch {
    return above();
  }
}

export function isInLinkedWorktree(folder: string): boolean {
  // The link dangles once the main checkout has moved, and then only its name tells.
  return gitDirectories(folder).some((directory) =>
    existsSync(directory)
      ? existsSync(join(directory, 'commondir'))
      : /worktrees[\\/][^\\/]+$/.test(directory),
  );
}

/** Whether Git has the folder checked out elsewhere too. */
export function hasOtherCheckouts(folder: string): boolean {
  const hasWorktrees = (directory: string): boolean => {
    try {
      return readdirSync(join(directory, 'worktrees')).length > 0;
    } catch {
      return false;
    }
  };
  return isInLinkedWorktree(folder) || gitDirectories(folder).some(hasWorktrees);
}

/** A folder's id as long as no copy of it has been served. */
export function defaultId(folder: ProjectFolder): string {
  return isInLinkedWorktree(folder.path) ? folderId(folder) : folder.uuid;
}
