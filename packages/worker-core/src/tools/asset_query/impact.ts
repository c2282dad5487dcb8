import { type ActionInput, Refusal } from '@cocos-mcp/contract';
import { ModelError, type Project } from '@cocos-mcp/project-model';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { type Asset, isDocumentAsset } from '@cocos-mcp/project-model/kinds';
import { addressInPrefab, documentsUsing, unreadDocuments } from '@cocos-mcp/project-model/prefabs';
import { type SceneTree, targetKey } from '@cocos-mcp/project-model/tree';
import { shortList } from '../../lists';
import { findAsset } from '../../lookup/assets';
import { openDocument } from '../../lookup/documents';
import { findComponent, findNode } from '../../lookup/nodes';
import { pageOf } from '../../paging';
import type { Handler } from '../../ports/context';
import { type Impact, impactOn } from '../../prefabs/impact';

function partOf(
  project: Project,
  tree: SceneTree | undefined,
  input: ActionInput<'asset_query.impact'>,
): string | undefined {
  if (input.node === undefined && input.component === undefined) return undefined;
  if (!tree) throw new Refusal('INVALID_ARGUMENT', 'node and component are for a prefab file, not a model.');
  const node = findNode(tree, input.node ?? '/');
  const part = input.component === undefined ? node : findComponent(project.classes, node, input.component);
  return targetKey(addressInPrefab(part));
}

function prefabIn(asset: Asset): Asset {
  const prefab = [asset, ...asset.subAssets].find(({ type }) => type === 'cc.Prefab');
  if (prefab) return prefab;
  throw new Refusal(
    'INVALID_ARGUMENT',
    `${asset.url} is a ${asset.type}, not a prefab or model.`,
    'asset_query users',
  );
}

export const impact: Handler<'asset_query.impact'> = async (input, context) => {
  const { project, host } = context;
  const prefab = prefabIn(findAsset(project, input.asset));
  const tree =
    prefab.path && isDocumentAsset(prefab) ? (await openDocument(context, prefab)).tree : undefined;
  const part = partOf(project, tree, input);
  const users = new Map(
    [...documentsUsing(project, prefab), ...(await host.assets.loaded())].map((user) => [user.url, user]),
  );
  const found: [string, Impact][] = [];
  const unreadable = unreadDocuments(project).map(({ error }) => error.message);
  for (const [url, user] of users) {
    try {
      const result = impactOn(project, (await openDocument(context, user)).tree, prefab.uuid, part);
      if (result.instances.length + result.nested.length > 0) found.push([url, result]);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      unreadable.push(error.message);
    }
  }
  const count = (key: keyof Impact): number => found.reduce((sum, [, each]) => sum + each[key].length, 0);
  const weight = ([, each]: [string, Impact]): number =>
    Math.min(1, each.overrides.length + each.references.length);
  // Documents that have something to lose come first.
  const { entries, cursor } = pageOf(
    found.toSorted((a, b) => weight(b) - weight(a)),
    input.cursor,
    ([asset, lists]) => ({
      asset,
      ...Object.fromEntries(Object.entries(lists).map(([key, list]) => [key, shortList(list)])),
    }),
    ([asset]) => asset,
  );
  return {
    revisions: tree ? { [prefab.url]: revisionOf(tree) } : {},
    total: {
      documents: found.length,
      instances: count('instances') + count('nested'),
      overrides: count('overrides'),
      references: count('references'),
    },
    documents: entries,
    unreadable: shortList([...new Set(unreadable)]),
    cursor,
  };
};
