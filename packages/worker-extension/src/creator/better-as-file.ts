import type { ClassRegistry } from '@cocos-mcp/project-model/classes';
import type { CocosDocument } from '@cocos-mcp/project-model/documents';
import { type SceneTree, structuralKeysOf } from '@cocos-mcp/project-model/tree';

/**
 * Whether a document holds values for properties that their script no longer declares, as it does between
 * a rename and its repair. Creator drops them as it loads, so its next save would lose them.
 */
function holdsLeftovers({ elements }: CocosDocument, classes: ClassRegistry): boolean {
  return elements.some((element) => {
    const info = classes.byId(String(element.__type__));
    if (!info?.script?.complete) return false;
    const isDeclared = (key: string): boolean =>
      key in info.fields ||
      key in info.props ||
      structuralKeysOf(info.id).has(key) ||
      Object.values(info.fields).some(({ formerlySerializedAs }) => formerlySerializedAs === key);
    return Object.keys(element).some((key) => !isDeclared(key));
  });
}

/** Creator gives such a node another id each time it shows the prefab. */
function lacksFileIds(tree: SceneTree): boolean {
  return (
    tree.document.kind === 'prefab' &&
    tree.root.objects().some(({ element, fileId }) => element !== undefined && fileId === undefined)
  );
}

/** Whether Creator's copy of a saved document is a worse one than its file, which is then read and edited instead. */
export function isBetterAsFile(tree: SceneTree, classes: ClassRegistry): boolean {
  return holdsLeftovers(tree.document, classes) || lacksFileIds(tree);
}
