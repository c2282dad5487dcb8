import { Project } from '@cocos-mcp/project-model';
import { Commit, resolveCommit } from '@cocos-mcp/project-model/files';

/** A project as one commit has it, or as it is now. */
export interface Revision {
  project: Project;
  commit?: string;
}

export function revisionAt(project: Project, name: string): Revision {
  const commit = resolveCommit(project.root, name);
  return { project: new Project(new Commit(project.root, commit, project.files)), commit };
}

export function shortHash({ commit }: Revision): string | undefined {
  return commit?.slice(0, 12);
}
