import { newObjectId } from '@cocos-mcp/project-model';
import { type Bag, isBag, valueAt } from '../bag';
import { classes } from './classes';
import {
  copyData,
  isComponent,
  isLive,
  isNode,
  type LiveNode,
  type LiveObject,
  type Mount,
  markRelinked,
  nodesOf,
  type Origin,
  origins,
  type Part,
  type PrefabInstance,
  partsOf,
  type TargetInfo,
  type Tree,
} from './objects';

/** The imported text of a scene or prefab, or undefined when the asset database has none. */
export type Library = (uuid: string) => string | undefined;

/** Mounts and target overrides that were applied. The rest are leftovers, which a save keeps. */
export const appliedEntries = new WeakMap<object, Part>();

/** Fills defaults in and puts the keys in class order, as constructing and then saving an object does. */
function conform(raw: Bag, into: Bag): void {
  const shape = classes.get(String(raw.__type__));
  into.__type__ = shape?.id ?? raw.__type__;
  if (shape && !shape.variableFields && !shape.customFormat) {
    for (const [key, field] of Object.entries(shape.fields)) {
      const former = field.formerlySerializedAs;
      const saved = former && former in raw ? raw[former] : raw[key];
      const value = saved === undefined ? copyData(field.default) : saved;
      if (value !== undefined) into[key] = value;
      if (former) into[former] = value;
    }
  }
  for (const [key, value] of Object.entries(raw)) if (!(key in into)) into[key] = value;
}

function deserialize(text: string, rootObject?: LiveNode): Tree {
  const raws = JSON.parse(text.replace(/^\uFEFF/, '')) as Bag[];
  const objects = raws.map((_, index): Bag => (index === 1 && rootObject ? rootObject : {}));
  const link = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(link);
    if (!isBag(value)) return value;
    if (typeof value.__id__ === 'number') return objects[value.__id__] ?? null;
    for (const key of Object.keys(value)) value[key] = link(value[key]);
    return value;
  };
  objects.forEach((object, index) => {
    for (const key of Object.keys(object)) delete object[key];
    conform(link(raws[index]) as Bag, object);
  });
  const [asset] = objects;
  const root = asset?.scene ?? asset?.data;
  if (!isLive(asset) || !isNode(root)) throw new Error('The file holds no scene or prefab');
  for (const node of objects.filter(isNode)) {
    node._children = (node._children ?? []).filter(isNode);
    node._components = (node._components ?? []).filter(isComponent);
  }
  return { asset, root };
}

function claim(node: LiveNode, root: LiveNode, prefix: string[], targets: Map<string, Part>): void {
  const nested = node === root ? undefined : node._prefab?.instance;
  const scope = nested ? [...prefix, nested.fileId] : prefix;
  for (const part of [node, ...node._components]) {
    part._id = newObjectId();
    const localID = [...scope, (isNode(part) ? part._prefab : part.__prefab)?.fileId ?? part._id];
    const origin: Origin = { root, localID, inner: origins.get(part) };
    origins.set(part, origin);
    targets.set(localID.join(' '), part);
  }
  for (const child of node._children) claim(child, root, scope, targets);
}

function assign(holder: Part, path: string[], value: unknown): void {
  const owner = valueAt(holder, path.slice(0, -1));
  const name = path.at(-1);
  if (typeof owner !== 'object' || owner === null || name === undefined) return;
  if (Array.isArray(owner) && name !== 'length' && Number(name) >= owner.length) return;
  const key = (isLive(owner) && classes.get(owner.__type__)?.props[name]?.field) || name;
  (owner as Bag)[key] = value;
}

function applyInstance(instance: PrefabInstance, targets: Map<string, Part>, expandAll: Expander): void {
  const find = (info: TargetInfo | null): Part | undefined =>
    info ? targets.get(info.localID.join(' ')) : undefined;
  const mount = (entries: Mount[], add: (host: LiveNode, entry: Mount) => void): void => {
    for (const entry of entries) {
      const host = entry && find(entry.targetInfo);
      if (!isNode(host)) continue;
      appliedEntries.set(entry, host);
      add(host, entry);
    }
  };
  mount(instance.mountedChildren, (host, entry) => {
    for (const child of entry.nodes?.filter(isNode) ?? []) {
      child._parent = host;
      host._children.push(child);
      expandAll(child);
    }
  });
  for (const removed of instance.removedComponents.map(find).filter(isComponent)) {
    removed.node._components = removed.node._components.filter((other) => other !== removed);
  }
  mount(instance.mountedComponents, (host, entry) => {
    for (const component of entry.components?.filter(isComponent) ?? []) {
      component.node = host;
      host._components.push(component);
    }
  });
  for (const override of instance.propertyOverrides) {
    const target = find(override.targetInfo);
    if (target) assign(target, override.propertyPath, copyData(override.value));
  }
}

type Expander = (node: LiveNode) => void;

/** Turns a stub into its prefab's content in place, so references to the stub stay good. */
export function expandInstance(stub: LiveNode, library: Library, open: string[] = []): void {
  const { _prefab: info, _parent: parent } = stub;
  if (!info?.instance) return;
  const uuid = String(info.asset?.__uuid__);
  const text = open.includes(uuid) ? undefined : library(uuid);
  if (text) {
    const tree = deserialize(text, stub);
    info.fileId = stub._prefab?.fileId ?? info.fileId;
    expandTree(tree, library, [...open, uuid]);
    for (const node of nodesOf(stub)) {
      if (node._prefab?.asset === tree.asset) node._prefab.asset = info.asset ?? null;
    }
    Object.assign(stub, { _prefab: info, _parent: parent });
  }
  const targets = new Map<string, Part>();
  claim(stub, stub, [], targets);
  applyInstance(info.instance, targets, (mounted) => {
    for (const node of nodesOf(mounted)) if (!origins.has(node)) expandInstance(node, library, open);
  });
}

function applyTargetOverrides(root: LiveNode): void {
  const entries = root._prefab?.targetOverrides ?? [];
  if (entries.length === 0) return;
  const parts = partsOf(root);
  const find = (stub: Part | null, info: TargetInfo | null): Part | undefined =>
    parts.find((part) => {
      const origin = origins.get(part);
      return origin?.root === stub && origin.localID.join(' ') === info?.localID.join(' ');
    });
  for (const entry of entries.filter(isLive)) {
    const holder = entry.sourceInfo
      ? find(entry.source, entry.sourceInfo)
      : parts.find((part) => part === entry.source);
    const target = find(entry.target, entry.targetInfo);
    if (!holder || !target) continue;
    assign(holder, entry.propertyPath, target);
    if (valueAt(holder, entry.propertyPath) !== target) continue;
    markRelinked(holder, entry.propertyPath, root);
    appliedEntries.set(entry, holder);
  }
}

function expandTree({ root }: Tree, library: Library, open: string[]): void {
  // Like the engine, expand what the file lists: an unlisted stub stays empty.
  const listed = new Set(root._prefab?.nestedPrefabInstanceRoots ?? []);
  for (const node of nodesOf(root)) {
    if (node !== root && listed.has(node) && !origins.has(node)) expandInstance(node, library, open);
  }
  applyTargetOverrides(root);
}

export function loadTree(text: string, library: Library, uuid: string): Tree {
  const tree = deserialize(text);
  expandTree(tree, library, [uuid]);
  for (const part of partsOf(tree.root)) part._id ||= newObjectId();
  return tree;
}

export function createNode(name: string): LiveNode {
  return Object.assign(classes.create('cc.Node'), {
    _name: name,
    _id: newObjectId(),
  }) as LiveObject as LiveNode;
}
