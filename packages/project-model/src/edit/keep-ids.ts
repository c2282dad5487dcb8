import type { JsonObject } from '../json';
import type { SceneNode } from '../tree/objects';
import type { Draft } from './draft';
import { newPrefabInfo } from './top-info';

/** Saves a key that came from a node's place as its id, so that the node keeps it in another place. */
export function saveKeyAsId(draft: Draft, node: SceneNode): void {
  const { kind, rootIndex } = draft.original;
  const element = node.element as number;
  if (node.owner) draft.put(node.owner.element, 'fileId', node.key);
  else if (kind === 'scene') draft.put(element, '_id', node.key);
  else {
    const info: JsonObject = draft.follow(draft.elements[element]?._prefab) ?? newPrefabInfo(rootIndex);
    draft.put(element, '_prefab', draft.addLinked({ ...info, fileId: node.key }));
  }
}
