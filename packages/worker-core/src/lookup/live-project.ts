import type { Project } from '@cocos-mcp/project-model';
import type { CocosDocument } from '@cocos-mcp/project-model/documents';
import type { ActionContext } from '../ports/context';

/** The project with an editor's copies in place of their files. */
export async function liveProject({ project, host }: ActionContext): Promise<Project> {
  const live: CocosDocument[] = [];
  for (const asset of await host.assets.loaded()) live.push(await host.show(asset));
  return project.withDocuments(live);
}
