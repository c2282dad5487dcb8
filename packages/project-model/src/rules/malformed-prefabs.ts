import { indexOf, listOf } from '../documents/document';
import { ownInstances } from '../prefabs/records';
import type { Problem } from '../problem';
import { SceneNode, type SceneObject } from '../tree/objects';
import type { DocumentInput } from './rule';

type Found = Problem<'malformed_prefab'>;

function malformed(object: SceneObject, message: string, warning?: true): Found {
  return { kind: 'malformed_prefab', object, message, warning };
}

/** How a document stores its instances. */
export function malformedInstances({ tree, byType }: DocumentInput): Found[] {
  if (!byType.has('cc.PrefabInstance')) return [];
  const { document } = tree;
  const top = document.follow(document.elements[document.rootIndex]?._prefab);
  const listed = new Set(listOf(top?.nestedPrefabInstanceRoots).map(indexOf));
  // Creator 3.0 and 3.1 kept no such list; a later one adds it on import.
  const predatesList = top?.nestedPrefabInstanceRoots === undefined && !('_mobility' in tree.root.saved);
  return ownInstances(tree).flatMap(({ root, prefabUuid }) => {
    if (prefabUuid === '') return malformed(root, 'The instance names no prefab.');
    if (!root.parent || predatesList || listed.has(root.element) || isMounted(root.parent)) return [];
    return malformed(root, 'The instance is not in nestedPrefabInstanceRoots, so it loads empty.');
  });
}

/** What is mounted on an instance is expanded with it. */
function isMounted(node: SceneNode | undefined): boolean {
  return node !== undefined && (node.owner !== undefined || isMounted(node.parent));
}

/** How a prefab identifies its nodes and components. */
export function fileIds({ tree }: DocumentInput): Found[] {
  if (tree.document.kind !== 'prefab') return [];
  const seen = new Set<string>();
  return tree.builder.scope.objects.flatMap((object) => {
    if (!object || object.owner) return [];
    if (object.fileId === undefined) {
      return object instanceof SceneNode
        ? malformed(
            object,
            'The node has no PrefabInfo with a fileId, which Creator needs to open the prefab.',
          )
        : malformed(object, 'The component has no fileId, so instances cannot override it.', true);
    }
    const message = 'Its fileId is used twice in the prefab, so overrides reach only one of its holders.';
    if (seen.has(object.fileId)) return malformed(object, message, true);
    seen.add(object.fileId);
    return [];
  });
}
