import type { CocosDocument } from '../documents/document';
import { ModelError } from '../errors';
import { memoized } from '../maps';
import type { PrefabSource } from '../tree/expand';
import { type Instance, nodeOf, SceneComponent, type SceneNode, type SceneObject } from '../tree/objects';

/** Objects of one tree, and what stands for each in another place. */
export type Twins = Map<SceneObject, SceneObject>;

/** Asks for each prefab once, so that all trees built from it share their elements. */
export const pinned = memoized<string, ReturnType<PrefabSource>>;

export function requirePrefab(prefabs: PrefabSource, instance: Instance): CocosDocument {
  const prefab = prefabs(instance.prefabUuid);
  if (typeof prefab !== 'string') return prefab;
  throw unseenContent(instance);
}

export function unseenContent({ root, prefabUuid, content }: Instance): ModelError {
  return content === 'missing'
    ? new ModelError(
        'PREFAB_RULE',
        `The prefab ${prefabUuid} of ${root.path} is missing.`,
        'Restore it, or repair the asset: replace its uuid with another prefab.',
      )
    : new ModelError(
        'PREFAB_RULE',
        `This depends on what is inside ${root.path}, which holds a model that has not been imported.`,
        'Open the project in Creator once, so that it imports the model. The info of that asset says why it cannot be read here.',
      );
}

/**
 * Pairs what a prefab supplies with the prefab's own objects. Supplied children keep their places, and
 * supplied components their elements, so it needs no fileIds.
 */
export function pairUp(node: SceneNode, twin: SceneNode, twins: Twins = new Map()): Twins {
  twins.set(node, twin);
  for (const component of node.components) {
    const other = twin.components.find(({ saved }) => saved === component.saved);
    if (other) twins.set(component, other);
  }
  twin.children.forEach((child, index) => {
    const supplied = node.children[index];
    if (supplied) pairUp(supplied, child, twins);
  });
  return twins;
}

/** The object of the prefab that supplies one object of the instance at `root`. */
export function twinOf(object: SceneObject, root: SceneNode, prefabRoot: SceneNode): SceneObject | undefined {
  const nodeTwin = (node: SceneNode): SceneNode | undefined =>
    node === root
      ? prefabRoot
      : node.parent && nodeTwin(node.parent)?.children[node.parent.children.indexOf(node)];
  const node = nodeTwin(nodeOf(object));
  return object instanceof SceneComponent
    ? node?.components.find(({ saved }) => saved === object.saved)
    : node;
}

/** Two subtrees of one shape. */
export function zipped(node: SceneNode, copy: SceneNode): Twins {
  const copies = copy.objects();
  return new Map(node.objects().map((object, index) => [object, copies[index] as SceneObject]));
}

/** The localID by which an instance of the object's document addresses it. */
export function addressInPrefab(object: SceneObject): string[] {
  const address = [object.fileId ?? ''];
  for (let node = nodeOf(object); node.parent; node = node.parent)
    if (node.instance) address.unshift(node.instance.fileId);
  return address;
}
