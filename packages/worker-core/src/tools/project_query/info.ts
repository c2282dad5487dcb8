import { join } from 'node:path';
import { PERMISSIONS } from '@cocos-mcp/contract';
import { jsonAt } from '@cocos-mcp/project-model';
import { bundleNameOf } from '@cocos-mcp/project-model/assets';
import { parseJsonText } from '@cocos-mcp/project-model/documents';
import { isScene } from '@cocos-mcp/project-model/kinds';
import { describeEditor } from '../../editor/overview';
import { shortList } from '../../lists';
import type { Handler } from '../../ports/context';

export const projectInfo: Handler<'project_query.info'> = async (_input, { project, host, permissions }) => {
  const manifest = parseJsonText(
    project.files.text(join(project.root, 'package.json')) ?? '',
    'package.json',
  );
  const own = project.assets.all().filter(({ origin }) => origin === 'project');
  const counts = new Map<string, number>();
  for (const { importer } of own) counts.set(importer, (counts.get(importer) ?? 0) + 1);
  const mounted = project.assets.all().filter(({ origin }) => origin === 'extension');
  return {
    name: jsonAt(manifest, 'name'),
    path: project.root,
    creator: jsonAt(manifest, 'creator', 'version'),
    mode: host.mode,
    editor: host.editor && (await describeEditor(host.editor)),
    designResolution: project.settings.designResolution(),
    scenes: shortList(own.filter(isScene).map(({ url }) => url)),
    bundles: shortList(
      own.flatMap((asset) => (bundleNameOf(asset) ? `${bundleNameOf(asset)} at ${asset.url}` : [])),
    ),
    assets: Object.fromEntries([...counts].sort(([, a], [, b]) => b - a)),
    extensionAssets: shortList([...new Set(mounted.map(({ url }) => url.split('/', 3).join('/')))]),
    unimported: shortList(project.assets.unimported()),
    permissionsOff: shortList(PERMISSIONS.filter((permission) => !permissions.has(permission))),
  };
};
