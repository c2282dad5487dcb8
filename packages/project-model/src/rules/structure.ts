import { indexOf, listOf } from '../documents/document';
import { fieldOf, type InstanceRecord, ownInstances, recordLabel } from '../prefabs/records';
import { nodeOf, type SceneNode, type SceneObject } from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';
import type { Fault } from './finding';

function malformed(object: SceneObject, message: string, warning?: true): Fault {
  return { kind: 'malformed_prefab', object, message, warning };
}

/** Faults in how a document stores its instances. */
export function instanceFaults(tree: SceneTree): Fault[] {
  const faults: Fault[] = [];
  const { document } = tree;
  const top = document.follow(document.elements[document.rootIndex]?._prefab);
  const listed = new Set(listOf(top?.nestedPrefabInstanceRoots).map(indexOf));
  // Creator 3.0 and 3.1 kept no such list; a later one adds it on import.
  const predatesList = top?.nestedPrefabInstanceRoots === undefined && !('_mobility' in tree.root.saved);
  for (const { root, prefabUuid } of ownInstances(tree)) {
    if (prefabUuid === '') faults.push(malformed(root, 'The instance names no prefab.'));
    else if (root.parent && !predatesList && !listed.has(root.element) && !isMounted(root.parent))
      faults.push(malformed(root, 'The instance is not in nestedPrefabInstanceRoots, so it loads empty.'));
  }
  return faults;
}

/** Faults in how a prefab identifies its nodes and components. */
export function fileIdFaults(tree: SceneTree): Fault[] {
  const faults: Fault[] = [];
  const seen = new Set<string>();
  for (const object of tree.builder.scope.objects) {
    if (!object || object.owner) continue;
    const { fileId } = object;
    if (fileId === undefined && object === nodeOf(object))
      faults.push(
        malformed(
          object,
          'The node has no PrefabInfo with a fileId, which Creator needs to open the prefab.',
        ),
      );
    else if (fileId === undefined)
      faults.push(malformed(object, 'The component has no fileId, so instances cannot override it.', true));
    else if (seen.has(fileId))
      faults.push(
        malformed(
          object,
          'Its fileId is used twice in the prefab, so overrides reach only one of its holders.',
          true,
        ),
      );
    if (fileId !== undefined) seen.add(fileId);
  }
  return faults;
}

/** What is mounted on an instance is expanded with it. */
function isMounted(node: SceneNode | undefined): boolean {
  return node !== undefined && (node.owner !== undefined || isMounted(node.parent));
}

const MAX_NAMED = 8;

export function staleFaults(tree: SceneTree, records: InstanceRecord[]): Fault[] {
  const stale = records.filter(({ state }) => state === 'stale');
  const labels = new Map<SceneObject | undefined, Set<string>>();
  for (const record of stale) {
    const root = record.instance?.root;
    if (!record.subject) labels.set(root, (labels.get(root) ?? new Set()).add(recordLabel(tree, record)));
  }
  return stale.map((record): Fault => {
    const { subject, instance, into } = record;
    if (subject) {
      const message = `It refers to something that ${into ? `${into.root.path} no longer has` : 'is gone'}.`;
      return { kind: 'stale_override', warning: true, object: subject, field: fieldOf(record), message };
    }
    const names = [...(labels.get(instance?.root) ?? [])];
    const listed = names.slice(0, MAX_NAMED).join(', ') + (names.length > MAX_NAMED ? ', …' : '');
    return {
      kind: 'stale_override',
      warning: true,
      object: instance?.root,
      uuid: instance?.prefabUuid,
      message: `The prefab no longer has what these overrides change: ${listed}.`,
    };
  });
}
