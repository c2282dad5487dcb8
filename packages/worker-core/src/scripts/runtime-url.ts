import type { Project } from '@cocos-mcp/project-model';
import { ASSETS_URL, isUnder } from '@cocos-mcp/project-model/assets';

const RUNTIME = '/cocos-mcp/runtime.ts';

/** Where the runtime is, even if people have moved its folder, or else where it goes. */
export function runtimeUrl(project: Project): string {
  const found = project.assets.all().find(({ url }) => isUnder(url, ASSETS_URL) && url.endsWith(RUNTIME));
  return found?.url ?? `${ASSETS_URL}${RUNTIME}`;
}
