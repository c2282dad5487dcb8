import { isJsonObject, type JsonObject } from '../json';
import { linkTo } from './document';

export type MountKind = 'mountedChildren' | 'mountedComponents';
export const MOUNT_LIST = { mountedChildren: 'nodes', mountedComponents: 'components' } as const;
export const MOUNT_TYPE = {
  mountedChildren: 'cc.MountedChildrenInfo',
  mountedComponents: 'cc.MountedComponentsInfo',
};

/** The keys that link an element back to the node that holds it, and mark it as mounted in `stub` or not. */
export function linksBack(
  element: JsonObject,
  key: '_parent' | 'node',
  holder: number | undefined,
  stub: number | undefined,
): JsonObject {
  const links = { [key]: holder === undefined ? null : linkTo(holder) };
  const { mountedRoot, ...extras } = isJsonObject(element.__editorExtras__) ? element.__editorExtras__ : {};
  if (stub !== undefined) return { ...links, __editorExtras__: { ...extras, mountedRoot: linkTo(stub) } };
  return mountedRoot === undefined ? links : { ...links, __editorExtras__: extras };
}
