import { didYouMean, Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { type Override, overridesOf } from '@cocos-mcp/project-model/prefabs';
import type { Instance, SceneNode, SceneTree } from '@cocos-mcp/project-model/tree';
import { shortList } from '../lists';
import { namesOf, nodeOfOverride } from '../manifest/overrides';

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
