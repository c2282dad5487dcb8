import { type Bag, isBag } from '../bag';

/** A live engine object: the saved fields, with `__id__` references replaced by the objects themselves. */
export interface LiveObject extends Bag {
  __type__: string;
}

export interface Vec3 extends LiveObject {
  x: number;
  y: number;
  z: number;
}

export interface LiveNode extends LiveObject {
  _id: string;
  _name: string;
  _objFlags: number;
  _active: boolean;
  _layer: number;
  _parent: LiveNode | null;
  _children: LiveNode[];
  _components: LiveComponent[];
  _prefab: PrefabInfo | null;
  _lpos: Vec3;
  _euler: Vec3;
  _lscale: Vec3;
  _lrot: Vec3 & { w: number };
}

export interface LiveComponent extends LiveObject {
  _id: string;
  _enabled: boolean;
  node: LiveNode;
  __prefab: (LiveObject & { fileId: string }) | null;
}

/** What an id, a reference or an override can point at. */
export type Part = LiveNode | LiveComponent;

export interface TargetInfo extends LiveObject {
  localID: string[];
}

export interface PropertyOverride extends LiveObject {
  targetInfo: TargetInfo | null;
  propertyPath: string[];
  value: unknown;
}

export interface TargetOverride extends LiveObject {
  source: Part | null;
  sourceInfo: TargetInfo | null;
  propertyPath: string[];
  target: LiveNode | null;
  targetInfo: TargetInfo | null;
}

export interface Mount extends LiveObject {
  targetInfo: TargetInfo | null;
  nodes?: (LiveNode | null)[];
  components?: (LiveComponent | null)[];
}

export interface PrefabInstance extends LiveObject {
  fileId: string;
  prefabRootNode: LiveNode | null;
  mountedChildren: Mount[];
  mountedComponents: Mount[];
  propertyOverrides: PropertyOverride[];
  removedComponents: TargetInfo[];
}

export interface PrefabInfo extends LiveObject {
  root?: LiveNode | null;
  asset?: Bag | null;
  fileId: string;
  instance?: PrefabInstance | null;
  targetOverrides?: TargetOverride[] | null;
  nestedPrefabInstanceRoots?: LiveNode[] | null;
}

/** A scene or prefab in memory: element 0 of its file, and the scene or root node. */
export interface Tree {
  asset: LiveObject;
  root: LiveNode;
}

/** Where a part of an instance came from. `inner` is its origin inside the prefab's own file. */
export interface Origin {
  root: LiveNode;
  localID: string[];
  inner: Origin | undefined;
}

export const HIDE_IN_HIERARCHY = 1024;
export const DONT_SAVE = 8;

export const origins = new WeakMap<object, Origin>();
export const destroyed = new WeakSet<object>();
/** For a component: the reference paths that were re-pointed, each with the root of the file that did it. */
export const relinks = new WeakMap<object, Map<string, LiveNode>>();

export function isLive(value: unknown): value is LiveObject {
  return isBag(value) && typeof value.__type__ === 'string';
}

export function isNode(value: unknown): value is LiveNode {
  return isLive(value) && ['cc.Node', 'cc.Scene', 'cc.PrivateNode'].includes(value.__type__);
}

export function isComponent(value: unknown): value is LiveComponent {
  return isLive(value) && 'node' in value && '_objFlags' in value && !isNode(value);
}

export function isPart(value: unknown): value is Part {
  return isNode(value) || isComponent(value);
}

export function vec3(x: number, y: number, z: number): Vec3 {
  return { __type__: 'cc.Vec3', x, y, z };
}

export function targetInfo(localID: string[]): TargetInfo {
  return { __type__: 'cc.TargetInfo', localID };
}

export function nodesOf(root: LiveNode, into: LiveNode[] = []): LiveNode[] {
  into.push(root);
  for (const child of root._children) nodesOf(child, into);
  return into;
}

export function partsOf(root: LiveNode): Part[] {
  return nodesOf(root).flatMap((node) => [node, ...node._components]);
}

export function lineage(node: LiveNode): LiveNode[] {
  return node._parent ? [node, ...lineage(node._parent)] : [node];
}

export function visibleChildren(node: LiveNode): LiveNode[] {
  return node._children.filter((child) => !(child._objFlags & HIDE_IN_HIERARCHY));
}

export function isInstanceRoot(part: object): boolean {
  return origins.get(part)?.root === part;
}

/** True for what a file cannot point at directly: all of an instance but its outermost root node. */
export function isInsideInstance(part: object): boolean {
  return origins.has(part) && !isInstanceRoot(part);
}

export function detach(node: LiveNode): void {
  if (node._parent) node._parent._children = node._parent._children.filter((child) => child !== node);
  node._parent = null;
}

export function attach(node: LiveNode, parent: LiveNode): void {
  detach(node);
  node._parent = parent;
  parent._children.push(node);
}

export function markRelinked(holder: Part, path: readonly string[], top: LiveNode): void {
  relinks.set(holder, (relinks.get(holder) ?? new Map<string, LiveNode>()).set(path.join('.'), top));
}

const STRUCTURE = new Set(['_parent', '_children', '_components', '_prefab', '__prefab', 'node', '_id']);

/** The keys of a part that hold its own data rather than its place in the tree. */
export function dataKeys(part: Part): string[] {
  return Object.keys(part).filter((key) => !STRUCTURE.has(key) && key !== '__editorExtras__');
}

interface Reference {
  path: string[];
  target: Part;
}

export function referencesIn(value: unknown, path: string[], seen: Set<unknown> = new Set()): Reference[] {
  if (isPart(value)) return destroyed.has(value) ? [] : [{ path, target: value }];
  if (typeof value !== 'object' || value === null || seen.has(value)) return [];
  seen.add(value);
  return Object.entries(value).flatMap(([key, item]) =>
    typeof item === 'object' ? referencesIn(item, [...path, key], seen) : [],
  );
}

/** A deep copy of data, in which nodes and components stay references. */
export function copyData<T>(value: T, seen: Map<unknown, unknown> = new Map()): T {
  if (typeof value !== 'object' || value === null || isPart(value)) return value;
  if (seen.has(value)) return seen.get(value) as T;
  const copy = (Array.isArray(value) ? [] : {}) as Bag;
  seen.set(value, copy);
  for (const [key, item] of Object.entries(value)) copy[key] = copyData(item, seen);
  return copy as T;
}
