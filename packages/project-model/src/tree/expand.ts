import { type CocosDocument, type ElementList, indexOf, isNodeElement, listOf } from '../documents/document';
import { ModelError } from '../errors';
import { isJsonObject, type Json, type JsonObject, nonEmptyText } from '../json';
import { memoized } from '../maps';
import {
  type Instance,
  type Outline,
  SceneComponent,
  SceneNode,
  type SceneObject,
  targetKey,
} from './objects';
import { type KnownPrefab, knownPrefab, outlineOf } from './outline';
import { applyOverride } from './overrides';
import { Scope } from './scope';

export const MAX_DEPTH = 1000;
const MAX_NODES = 1_000_000;
/** A tree that has grown to this size is measured before it grows further. */
const LARGE = 50_000;

/** The content of a prefab or model by uuid, or why there is none; of a model that is not imported, only the name is known. */
export type PrefabSource = (uuid: string) => CocosDocument | `unknown:${string}` | 'missing';

interface Expansion {
  prefabs: PrefabSource;
  /** The documents being expanded, outermost first. */
  open: CocosDocument[];
  nodes: number;
}

/** A few small prefabs that nest can stand for more nodes than memory holds. This counts them without making them. */
function expandedSize(
  document: CocosDocument,
  prefabs: PrefabSource,
  sizes: Map<string, number> = new Map(),
): number {
  let size = sizes.get(document.url);
  if (size !== undefined) return size;
  size = 0;
  sizes.set(document.url, size);
  for (const element of document.elements.filter(isNodeElement)) {
    const info = document.follow(element._prefab);
    const prefab = info?.instance ? prefabs(prefabUuidOf(info)) : 'missing';
    size += typeof prefab === 'string' ? 1 : 1 + expandedSize(prefab, prefabs, sizes);
  }
  sizes.set(document.url, size);
  return size;
}

function prefabUuidOf(info: JsonObject): string {
  return (isJsonObject(info.asset) && nonEmptyText(info.asset.__uuid__)) || '';
}

function pathOf(override: JsonObject): string[] {
  return listOf(override.propertyPath).map(String);
}

/** A record with nothing in these lists only overrides properties. */
const RESHAPING = ['mountedChildren', 'mountedComponents', 'removedComponents'];

class PlacedInstance implements Instance {
  plain: Outline | undefined;
  private readonly mapped = new Map<string, SceneObject>();

  constructor(
    readonly root: SceneNode,
    readonly prefabUuid: string,
    readonly fileId: string,
    readonly content: Instance['content'],
    readonly document: CocosDocument,
    readonly element: number,
  ) {}

  get targets(): Map<string, SceneObject> {
    this.root.unfold();
    return this.mapped;
  }
}

/** Builds one copy of a document, in the order in which the engine loads it. */
export class TreeBuilder {
  readonly scope: Scope;
  private instances: Instance[] = [];
  /** Set while instances may be left folded. */
  private known: ((prefab: CocosDocument) => KnownPrefab | undefined) | undefined;

  constructor(
    private readonly document: CocosDocument,
    /** May be a draft that grows as the document is edited. */
    private readonly list: ElementList,
    private readonly expansion: Expansion,
    private readonly isTop: boolean,
  ) {
    this.scope = new Scope(list);
  }

  buildRoot(depth: number = 0, folds: boolean = false): SceneNode {
    if (folds) this.known = memoized((prefab) => this.learn(prefab));
    const root = this.node(this.document.rootIndex, depth);
    this.known = undefined;
    this.finishRoot();
    return root;
  }

  build(index: number, depth: number): SceneNode {
    const node = this.node(index, depth);
    this.applyOverrides();
    return node;
  }

  private finishRoot(): void {
    this.applyOverrides();
    const topInfo = this.list.follow(this.list.elements[this.document.rootIndex]?._prefab);
    this.applyTargetOverrides(this.list.followAll(topInfo?.targetOverrides));
  }

  /** Overrides come last, as their values may be nodes that stand later in the tree. */
  private applyOverrides(): void {
    for (const instance of this.instances.splice(0))
      this.override(this.list, instance, (address) => instance.targets.get(address));
  }

  private override(
    list: ElementList,
    { element }: Instance,
    targetAt: (address: string) => SceneObject | undefined,
  ): void {
    for (const override of list.followAll(list.elements[element]?.propertyOverrides)) {
      const target = targetAt(targetKey(list.localID(override.targetInfo)));
      target?.beforeRead(() => applyOverride(target, pathOf(override), this.scope.resolve(override.value)));
    }
  }

  addComponent(node: SceneNode, link: Json): SceneComponent | undefined {
    const index = indexOf(link);
    const element = this.list.follow(link);
    if (index === undefined || !element || this.scope.objects[index]) return undefined;
    const fileId = nonEmptyText(this.list.follow(element.__prefab)?.fileId);
    const component = new SceneComponent(element, this.scope, fileId, node);
    this.register(component, index);
    node.components.push(component);
    return component;
  }

  /** The two ends of a `cc.TargetOverrideInfo`, where they still exist. */
  endsOf(override: JsonObject): { source?: SceneObject; target?: SceneObject } {
    const inside = (stub: Json | undefined, info: Json | undefined): SceneObject | undefined => {
      const root = this.scope.objects[indexOf(stub) ?? -1];
      return root instanceof SceneNode && root.instance ? this.targetIn(root.instance, info) : undefined;
    };
    const holder = this.scope.objects[indexOf(override.source) ?? -1];
    return {
      source: override.sourceInfo ? inside(override.source, override.sourceInfo) : holder,
      target: inside(override.target, override.targetInfo),
    };
  }

  applyTargetOverrides(overrides: JsonObject[]): void {
    for (const override of overrides) {
      const { source, target } = this.endsOf(override);
      if (!source || !target) continue;
      if (source.owner) source.owner.plain = undefined;
      source.beforeRead(() => applyOverride(source, pathOf(override), target));
    }
  }

  private node(index: number, depth: number): SceneNode {
    if (depth > MAX_DEPTH) throw this.overLimit('1,000 levels');
    this.count(1);
    const info = this.list.follow(this.list.elements[index]?._prefab);
    if (info && this.list.elements[indexOf(info.instance) ?? -1]) return this.instance(index, info, depth);
    return this.fill(this.emptyNode(index, info), depth);
  }

  private count(more: number): void {
    const { open, prefabs, nodes: before } = this.expansion;
    const nodes = before + more;
    this.expansion.nodes = nodes;
    if (
      (before < LARGE && nodes >= LARGE ? expandedSize(open[0] as CocosDocument, prefabs) : nodes) > MAX_NODES
    )
      throw this.overLimit('1,000,000 nodes');
  }

  private emptyNode(index: number, info: JsonObject | undefined): SceneNode {
    const node = new SceneNode(
      this.list.elements[index] as JsonObject,
      this.scope,
      nonEmptyText(info?.fileId),
    );
    this.register(node, index);
    return node;
  }

  private fill(node: SceneNode, depth: number): SceneNode {
    for (const link of listOf(node.saved._components)) this.addComponent(node, link);
    for (const link of listOf(node.saved._children)) this.addChild(node, link, depth);
    return node;
  }

  private addChild(parent: SceneNode, link: Json, depth: number): void {
    const index = indexOf(link);
    if (index === undefined) return;
    const element = this.list.elements[index];
    if (!element || !isNodeElement(element))
      throw this.broken(`lists element ${index} as a child, which is no node`);
    if (this.scope.objects[index]) throw this.broken(`has node ${index} twice in its tree`);
    const child = this.node(index, depth + 1);
    child.parent = parent;
    parent.children.push(child);
  }

  private instance(stub: number, info: JsonObject, depth: number): SceneNode {
    const prefabUuid = prefabUuidOf(info);
    const prefab = this.expansion.prefabs(prefabUuid);
    const element = indexOf(info.instance) as number;
    const record = this.list.elements[element] as JsonObject;
    const place = (root: SceneNode): Instance => {
      const content = typeof prefab !== 'string' ? 'expanded' : prefab === 'missing' ? 'missing' : 'unknown';
      const fileId = nonEmptyText(record.fileId) ?? '';
      root.instance = new PlacedInstance(root, prefabUuid, fileId, content, this.document, element);
      this.register(root, stub);
      return root.instance;
    };
    const isPlain = typeof prefab !== 'string' && RESHAPING.every((key) => listOf(record[key]).length === 0);
    const folded = isPlain && this.folded(prefab, depth, place);
    if (folded) return folded;
    const standIn = (name: string): SceneNode =>
      new SceneNode({ __type__: 'cc.Node', _name: name }, this.scope, nonEmptyText(info.fileId));
    const root =
      typeof prefab === 'string' ? standIn(prefab.replace(/^unknown:/, '')) : this.copyOf(prefab, depth);
    const instance = place(root);
    this.mapTargets(instance, root, [], '');
    this.mount(instance, record, depth);
    this.instances.push(instance);
    return root;
  }

  /** An instance of which only the root is made yet. Nothing if making the rest could fail. */
  private folded(
    prefab: CocosDocument,
    depth: number,
    place: (root: SceneNode) => Instance,
  ): SceneNode | undefined {
    const { document } = this;
    const { outline, urls, prefabs } = this.known?.(prefab) ?? {};
    if (!outline || !prefabs || urls?.has(document.url) || depth + outline.levels > MAX_DEPTH)
      return undefined;
    this.count(outline.addresses.length + 1);
    const copy = new TreeBuilder(prefab, prefab, { prefabs, open: [prefab], nodes: 0 }, false);
    const root = copy.emptyNode(prefab.rootIndex, prefab.follow(prefab.elements[prefab.rootIndex]?._prefab));
    const instance = place(root);
    instance.plain = outline;
    root.owner = instance;
    root.localID = [root.fileId as string];
    // The overrides are the document's, as a draft may have changed by then.
    root.beforeRead(() =>
      this.override(document, instance, (address) => (address === root.fileId ? root : undefined)),
    );
    const make = (): void => {
      copy.fill(root, 0);
      copy.finishRoot();
      this.mapTargets(instance, root, [], '');
      this.override(document, instance, (address) =>
        address === root.fileId ? undefined : instance.targets.get(address),
      );
      // What an editor has looked into, it may change.
      if (this.list !== document) instance.plain = undefined;
    };
    root.fold = { outline, steps: [make] };
    return root;
  }

  private learn(prefab: CocosDocument): KnownPrefab | undefined {
    return knownPrefab(prefab, this.expansion.prefabs, (prefabs) => {
      const copy = new TreeBuilder(prefab, prefab, { prefabs, open: [prefab], nodes: 0 }, false);
      const root = copy.buildRoot();
      const sample = new PlacedInstance(root, '', '', 'expanded', prefab, -1);
      copy.mapTargets(sample, root, [], '');
      return outlineOf(sample);
    });
  }

  private copyOf(prefab: CocosDocument, depth: number): SceneNode {
    const { open } = this.expansion;
    if (open.some((outer) => outer.url === prefab.url)) {
      const chain = [...open, prefab].map((document) => document.url).join(' > ');
      throw new ModelError('UNREADABLE_FILE', `${prefab.url} contains itself: ${chain}.`);
    }
    open.push(prefab);
    const root = new TreeBuilder(prefab, prefab, this.expansion, false).buildRoot(depth);
    open.pop();
    return root;
  }

  /** `outerKey` is the start that `outer` gives a `targetKey`: joining it anew for each object is slow. */
  private mapTargets(instance: Instance, node: SceneNode, outer: string[], outerKey: string): void {
    const prefix = node.instance && node !== instance.root ? [...outer, node.instance.fileId] : outer;
    const keyStart = prefix === outer ? outerKey : targetKey([...prefix, '']);
    for (let place = -1; place < node.components.length; place++) {
      const object = place < 0 ? node : (node.components[place] as SceneComponent);
      const { fileId } = object;
      if (fileId !== undefined) instance.targets.set(keyStart + fileId, object);
      if (!this.isTop) continue;
      object.owner = instance;
      object.localID = fileId === undefined ? undefined : [...prefix, fileId];
    }
    for (const child of node.children) this.mapTargets(instance, child, prefix, keyStart);
  }

  private mount(instance: Instance, record: JsonObject, depth: number): void {
    for (const info of this.list.followAll(record.mountedChildren)) {
      const host = this.targetIn(instance, info.targetInfo);
      if (!(host instanceof SceneNode)) continue;
      for (const link of listOf(info.nodes)) {
        if (!this.scope.objects[indexOf(link) ?? -1]) this.addChild(host, link, depth);
      }
    }
    for (const info of listOf(record.removedComponents)) {
      const component = this.targetIn(instance, info);
      if (!(component instanceof SceneComponent)) continue;
      component.removed = true;
      component.node.components = component.node.components.filter((other) => other !== component);
    }
    for (const info of this.list.followAll(record.mountedComponents)) {
      const host = this.targetIn(instance, info.targetInfo);
      if (host instanceof SceneNode)
        for (const link of listOf(info.components)) this.addComponent(host, link);
    }
  }

  private targetIn(instance: Instance, targetInfo: Json | undefined): SceneObject | undefined {
    return instance.targets.get(targetKey(this.list.localID(targetInfo)));
  }

  private register(object: SceneObject, index: number): void {
    this.scope.objects[index] = object;
    if (this.isTop) object.element = index;
  }

  private broken(cause: string): ModelError {
    return new ModelError('UNREADABLE_FILE', `${this.document.url} ${cause}.`);
  }

  private overLimit(limit: string): ModelError {
    return new ModelError('LIMIT_EXCEEDED', `${this.expansion.open[0]?.url} is past the limit of ${limit}.`);
  }
}
