import { revisionOf } from '@cocos-mcp/project-model/compare';
import { isDocumentAsset } from '@cocos-mcp/project-model/kinds';
import { type Override, overridesOf } from '@cocos-mcp/project-model/prefabs';
import { openDocument } from '../../lookup/documents';
import { findNode } from '../../lookup/nodes';
import { describeOverride, nodeOfOverride } from '../../manifest/overrides';
import { pageOf } from '../../paging';
import type { Handler } from '../../ports/context';
import { prefabUrl } from '../../prefabs/choose-overrides';

export const listOverrides: Handler<'scene_query.overrides'> = async (input, context) => {
  const { project } = context;
  const { asset, tree } = await openDocument(context, input.document);
  const node = input.node === undefined ? tree.root : findNode(tree, input.node);
  const revision = revisionOf(tree);
  // That an instance was itself added to another is an override of that other one.
  const isOwnAddition = ({ added }: Override): boolean => added === node && node.owner !== undefined;
  const all = overridesOf(tree).filter(
    (override) =>
      override.state !== 'inert' && node.contains(nodeOfOverride(override)) && !isOwnAddition(override),
  );
  const { entries, cursor } = pageOf(
    all,
    input.cursor,
    (override) => describeOverride(project, tree, override),
    revision,
  );
  const shown = new Set(entries.map(({ id }) => id));
  const instances = new Set(all.filter(({ id }) => shown.has(id)).map(({ instance }) => instance));
  const revisions = { [asset.url]: revision };
  for (const { prefabUuid } of instances) {
    const prefab = project.assets.byUuid(prefabUuid);
    if (prefab?.path && isDocumentAsset(prefab))
      revisions[prefab.url] ??= revisionOf((await openDocument(context, prefab)).tree);
  }
  return {
    revision,
    revisions,
    total: all.length,
    instances: Object.fromEntries(
      [...instances].map((instance) => [instance.root.path, prefabUrl(project, instance)]),
    ),
    overrides: entries,
    cursor,
  };
};
