import type { CocosDocument } from '@cocos-mcp/project-model';
import type { ActionContext } from '../context';

/** By url: the editor's copies, which stand in for their files. */
export async function liveDocuments({ host }: ActionContext): Promise<Map<string, CocosDocument>> {
  const live = new Map<string, CocosDocument>();
  for (const asset of await host.assets.loaded()) live.set(asset.url, await host.show(asset));
  return live;
}
