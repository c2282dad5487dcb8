import type { ModelError } from '@cocos-mcp/project-model';
import { fileAssetOf } from '@cocos-mcp/project-model/references';
import { assetsAt } from '../../assets/search';
import { shortList } from '../../lists';
import { liveProject } from '../../lookup/live-project';
import { pageOf } from '../../paging';
import type { Handler } from '../../ports/context';

const MAX_MISSING = 50;

export const assetDependencies: Handler<'asset_query.dependencies'> = async (input, context) => {
  const project = await liveProject(context);
  const own = assetsAt(project, input.asset).map(fileAssetOf);
  const files = new Map(own.map((asset) => [asset.url, asset]));
  const [urls, missing] = [new Set<string>(), new Set<string>()];
  const inside = new Set(files.keys());
  const unread: ModelError[] = [];
  for (const file of files.values()) {
    const found = project.references.dependencies(file);
    if (found.unknown && !project.references.isPlaceholder(file)) unread.push(found.unknown);
    for (const uuid of found.missing) missing.add(uuid);
    for (const used of found.assets) {
      const holder = fileAssetOf(used);
      if (!inside.has(holder.url)) urls.add(used.url);
      if (input.deep && !files.has(holder.url)) files.set(holder.url, holder);
    }
  }
  if (unread[0] && urls.size === 0) throw unread[0];
  const { entries, cursor } = pageOf([...urls].sort(), input.cursor, (url) => url);
  return {
    total: urls.size,
    dependencies: entries,
    missing: missing.size > 0 ? [...missing].slice(0, MAX_MISSING) : undefined,
    unreadable: shortList(unread.map(({ message }) => message)),
    moreMissing: missing.size > MAX_MISSING ? missing.size - MAX_MISSING : undefined,
    cursor,
  };
};
