import { didYouMean, jsonReply, Refusal } from '@cocos-mcp/contract';
import {
  type Instance,
  isDocumentAsset,
  type Override,
  overridesOf,
  type Project,
  revisionOf,
  type SceneNode,
  type SceneTree,
} from '@cocos-mcp/project-model';
import type { Handler } from '../context';
import { shortList } from '../lists';
import { pageOf } from '../paging';
import { findNode } from '../scene/locate';
import { openDocument } from '../scene/open-document';
import { describeOverride, namesOf, nodeOfOverride } from './describe-overrides';

export function prefabUrl({ assets }: Project, { prefabUuid }: Instance): string {
  return assets.byUuid(prefabUuid)?.url ?? prefabUuid;
}

/** The instance that supplies the node, or that a plain node was added to. */
export function instanceOf(node: SceneNode): Instance {
  const instance = node.owner ?? node.parent?.owner;
  if (instance) return instance;
  throw new Refusal(
    'PREFAB_RULE',
    `${node.path} is not a prefab instance, nor part of one.`,
    'scene_query tree marks the instances.',
  );
}

/** The overrides of the node's instance at and below it: all, or those that `names` choose. */
export function chooseOverrides(
  project: Project,
  tree: SceneTree,
  node: SceneNode,
  names?: string[],
): Override[] {
  const instance = instanceOf(node);
  const below = overridesOf(tree).filter(
    (override) => override.instance === instance && node.contains(nodeOfOverride(override)),
  );
  if (!names) return below;
  const namesFor = (override: Override): string[] => [
    override.id,
    ...(nodeOfOverride(override) === node ? namesOf(project, override) : []),
  ];
  const chosen = names.flatMap((name) => {
    const short = name.replace(/^cc\./, '');
    const found = below.filter((override) => namesFor(override).includes(short));
    if (found.length > 0) return found;
    const deeper = below.filter((override) => namesOf(project, override).includes(short));
    const holders = new Set(deeper.map(nodeOfOverride));
    // A bare `position` or `Sprite` more likely means the node's own.
    if (holders.size === 1 && short.includes('.')) return deeper;
    const own = node === instance.root && ['name', 'position', 'rotation'].includes(name);
    const places = deeper.map((override) => `${override.id} (${nodeOfOverride(override).path})`);
    const inside = places.length > 0 ? ` Below it: ${shortList(places)?.join(', ')}.` : undefined;
    const hint = own
      ? " An instance's name, position and rotation are its own."
      : (inside ??
        didYouMean(
          name,
          below.flatMap((override) => namesOf(project, override)),
        ));
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${node.path} has no override ${JSON.stringify(name)}.${hint}`,
      'scene_query overrides',
    );
  });
  return below.filter((override) => chosen.includes(override));
}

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
  return jsonReply({
    revision,
    revisions,
    total: all.length,
    instances: Object.fromEntries(
      [...instances].map((instance) => [instance.root.path, prefabUrl(project, instance)]),
    ),
    overrides: entries,
    cursor,
  });
};
