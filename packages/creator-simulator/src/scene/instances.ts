import { newObjectId } from '@cocos-mcp/project-model';
import type { Bag } from '../bag';
import { appliedEntries, createNode, expandInstance, type Library } from './load';
import {
  isInstanceRoot,
  isNode,
  isPart,
  type LiveNode,
  type LiveObject,
  nodesOf,
  type Origin,
  origins,
  partsOf,
  relinks,
  type TargetInfo,
  type Tree,
  targetInfo,
} from './objects';
import { recordOverride } from './overrides';
import { serializeTree } from './serialize';

export const ROOT_OVERRIDES = ['_name', '_lpos', '_lrot', '_euler'];

export function instantiate(uuid: string, library: Library, top: LiveNode): LiveNode {
  const stub = createNode('');
  stub._prefab = {
    __type__: 'cc.PrefabInfo',
    root: stub,
    asset: { __uuid__: uuid, __expectedType__: 'cc.Prefab' },
    fileId: newObjectId(),
    instance: {
      __type__: 'cc.PrefabInstance',
      fileId: newObjectId(),
      prefabRootNode: null,
      mountedChildren: [],
      mountedComponents: [],
      propertyOverrides: [],
      removedComponents: [],
    },
    targetOverrides: null,
    nestedPrefabInstanceRoots: null,
  };
  expandInstance(stub, library);
  for (const key of ROOT_OVERRIDES) recordOverride(stub, [key], top);
  return stub;
}

/** Dissolves one level of an instance. Nested instances become outermost ones and inherit its overrides. */
export function dissolve(root: LiveNode): void {
  const outer = root._prefab?.instance;
  if (!root._prefab || !outer) return;
  const freed = partsOf(root).filter((part) => origins.get(part)?.root === root);
  for (const part of freed) {
    const inner = origins.get(part)?.inner;
    if (inner) origins.set(part, inner);
    else origins.delete(part);
  }
  root._prefab = { ...root._prefab, instance: null };
  for (const stub of freed.filter(isNode).filter(isInstanceRoot)) {
    const nested = stub._prefab?.instance;
    if (!nested) continue;
    const inside = (info: TargetInfo | null): TargetInfo[] =>
      info?.localID[0] === nested.fileId ? [targetInfo(info.localID.slice(1))] : [];
    nested.removedComponents.push(...outer.removedComponents.flatMap(inside));
    for (const override of outer.propertyOverrides) {
      for (const info of inside(override.targetInfo))
        nested.propertyOverrides.push({ ...override, targetInfo: info });
    }
  }
}

/** Gives a subtree the prefab infos that its document needs: one on every part of a prefab, none in a scene. */
export function adopt(subtree: LiveNode, { asset, root }: Tree): void {
  const inPrefab = asset.__type__ === 'cc.Prefab';
  for (const part of partsOf(subtree)) {
    if (isNode(part) && isInstanceRoot(part) && part._prefab?.instance) {
      part._prefab.instance.prefabRootNode = inPrefab ? root : null;
    }
    if (origins.has(part)) continue;
    if (!isNode(part)) {
      part.__prefab = inPrefab
        ? { __type__: 'cc.CompPrefabInfo', fileId: part.__prefab?.fileId ?? part._id }
        : null;
      continue;
    }
    const fileId = part._prefab?.fileId ?? part._id;
    const empty = { instance: null, targetOverrides: null, nestedPrefabInstanceRoots: null };
    part._prefab = inPrefab ? { __type__: 'cc.PrefabInfo', root, asset, fileId, ...empty } : null;
  }
}

/** Drops the file ids of a subtree's own parts, so that `adopt` gives them new ones. */
export function forgetFileIds(subtree: LiveNode): void {
  for (const part of partsOf(subtree)) {
    if (!origins.has(part)) part[isNode(part) ? '_prefab' : '__prefab'] = null;
  }
}

/** Copies a subtree with its instance links. References that leave it are kept or become null. */
function cloneSubtree(source: LiveNode, outside: 'keep' | 'drop'): LiveNode {
  const members = new Set<object>(partsOf(source));
  const copies = new Map<object, Bag>();
  const copy = <T>(value: T): T => {
    if (typeof value !== 'object' || value === null) return value;
    if (isPart(value) && !members.has(value)) return (outside === 'keep' ? value : null) as T;
    if ((value as Bag).__type__ === 'cc.Prefab') return value;
    const known = copies.get(value);
    if (known) return known as T;
    const result = (Array.isArray(value) ? [] : {}) as Bag;
    copies.set(value, result);
    for (const [key, item] of Object.entries(value)) result[key] = copy(item);
    return result as T;
  };
  const copyOrigin = (origin: Origin | undefined): Origin | undefined => {
    if (!origin) return undefined;
    const inner = copyOrigin(origin.inner);
    return members.has(origin.root) ? { root: copy(origin.root), localID: origin.localID, inner } : inner;
  };
  const clone = copy(source);
  for (const [original, twin] of [...copies]) {
    const origin = copyOrigin(origins.get(original));
    if (origin) origins.set(twin, origin);
    const host = appliedEntries.get(original);
    if (host) appliedEntries.set(twin, host);
    const marks = relinks.get(original);
    if (marks)
      relinks.set(twin, new Map([...marks].map(([path, top]) => [path, members.has(top) ? copy(top) : top])));
  }
  clone._parent = null;
  return clone;
}

export function duplicateSubtree(source: LiveNode): LiveNode {
  const clone = cloneSubtree(source, 'keep');
  for (const part of partsOf(clone)) part._id = newObjectId();
  for (const node of nodesOf(clone).filter(isInstanceRoot)) {
    if (node._prefab?.instance) node._prefab.instance.fileId = newObjectId();
  }
  forgetFileIds(clone);
  return clone;
}

/** A subtree as the text of a prefab with no name, no ids and no references that leave it. */
export function prefabText(source: LiveNode, adjust?: (tree: Tree) => void): string {
  const root = cloneSubtree(source, 'drop');
  if (isInstanceRoot(root)) dissolve(root);
  const asset: LiveObject = {
    __type__: 'cc.Prefab',
    _name: '',
    _objFlags: 0,
    __editorExtras__: {},
    _native: '',
    data: root,
    optimizationPolicy: 0,
    persistent: false,
  };
  const tree = { asset, root };
  adopt(root, tree);
  adjust?.(tree);
  return serializeTree(tree, false);
}
