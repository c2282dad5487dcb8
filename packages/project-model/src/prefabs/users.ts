import { type CocosDocument, indexOf } from '../documents/document';
import { Draft } from '../edit/draft';
import { addTargetInfo } from '../edit/instance-records';
import { isScene } from '../kinds/document';
import type { Asset } from '../kinds/kind';
import { extensionOf, isDocumentAsset, isDocumentUrl } from '../kinds/registry';
import type { Project } from '../project/project';
import type { BlindSpot } from '../references/reference-graph';
import { isFields, nodeOf, type SceneNode, type SceneObject, targetKey, type Value } from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';
import { valueAt } from '../tree/values';
import { recordsOf } from './records';
import { addressInPrefab } from './twins';

/** The documents that may hold an instance of a prefab, through other prefabs too. In url order. */
export function documentsUsing(project: Project, prefab: Asset): Asset[] {
  const found = new Map([[prefab.url, prefab]]);
  for (const used of found.values()) {
    if (isScene(used)) continue;
    for (const { url } of project.references.usersOf(used)) {
      const user = project.assets.byUrl(url);
      if (user && isDocumentAsset(user) && !found.has(url)) found.set(url, user);
    }
  }
  found.delete(prefab.url);
  return [...found.values()].sort((a, b) => (a.url < b.url ? -1 : 1));
}

/** What could not be read, and may be or hold a document that `documentsUsing` therefore lacks. */
export function unreadDocuments({ references }: Project): BlindSpot[] {
  return references.blindSpots().filter(({ url }) => isDocumentUrl(url) || extensionOf(url) === '');
}

/** Whether the second version of a prefab lacks something that instances of the first could address. */
export function losesAddresses(before: SceneTree, after: SceneTree): boolean {
  const keyOf = (object: SceneObject): string => targetKey(addressInPrefab(object));
  const remaining = new Map(after.root.objects().map((object) => [keyOf(object), object]));
  return before.root.objects().some((object) => {
    const later = remaining.get(keyOf(object));
    return !later || losesItems(object.fields, later.fields);
  });
}

/** Whether a list in the value, at any depth, gets shorter. */
export function losesItems(before: Value, after: Value): boolean {
  if (before === after || !(Array.isArray(before) || isFields(before))) return false;
  if (Array.isArray(before) && Array.isArray(after) && after.length < before.length) return true;
  return Object.entries(before).some(([key, member]) => losesItems(member, valueAt(after, [key])));
}

/** The document with its overrides and references following objects that a prefab gives new addresses. */
export function readdress(
  tree: SceneTree,
  prefabUuid: string,
  changed: Map<string, string[]>,
): CocosDocument {
  const draft = new Draft(tree.document);
  const follow = (element: number, key: string | undefined, object: SceneObject | undefined): void => {
    const localID = object?.localID && newAddress(object, object.localID, prefabUuid, changed);
    if (!localID) return;
    // One TargetInfo is often shared, but only by records of one object.
    const info = key === undefined ? element : indexOf(draft.elements[element]?.[key]);
    if (info !== undefined) draft.put(info, 'localID', localID);
    else draft.put(element, key as string, addTargetInfo(draft, localID));
  };
  for (const { kind, element, list, instance, subject, target } of recordsOf(tree)) {
    if (kind === 'reference') follow(element, 'targetInfo', target);
    if (kind === 'reference' && instance) follow(element, 'sourceInfo', subject);
    if (kind === 'property') follow(element, 'targetInfo', subject);
    if (kind === 'child' || kind === 'component') follow(list[0], 'targetInfo', subject);
    if (kind === 'removal') follow(element, undefined, subject);
  }
  return draft.finish();
}

function newAddress(
  object: SceneObject,
  localID: string[],
  prefabUuid: string,
  changed: Map<string, string[]>,
): string[] | undefined {
  // The address of its node or of the nearest one above that the prefab supplies: it may be mounted on that.
  const above: SceneObject[] = [object];
  let root: SceneNode | undefined = nodeOf(object);
  for (; root?.owner === object.owner && root; root = root.parent) {
    above.push(root);
    if (root.instance?.prefabUuid === prefabUuid) break;
  }
  const { instance, localID: rootID } = root ?? {};
  if (!instance || !rootID || root?.owner !== object.owner) return undefined;
  const outer = rootID.length - 1;
  for (const host of above) {
    const key = targetKey(host.localID?.slice(outer) ?? []);
    if (instance.targets.get(key) !== host) continue;
    const address = changed.get(key);
    if (!address) return undefined;
    const rest = localID.slice((host.localID as string[]).length - 1);
    return [...localID.slice(0, outer), ...(host === object ? address : [...address.slice(0, -1), ...rest])];
  }
  return undefined;
}
