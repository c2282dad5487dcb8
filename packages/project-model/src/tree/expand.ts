import { type CocosDocument, type ElementList, indexOf, isNodeElement, listOf } from '../documents/document';
import { ModelError } from '../errors';
import { isJsonObject, type Json, type JsonObject, nonEmptyText } from '../json';
import { type Instance, SceneComponent, SceneNode, type SceneObject, targetKey } from './objects';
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

/** Builds one copy of a document, in the order in which the engine loads it. */
export class TreeBuilder {
  readonly scope: Scope;
  private instances: Instance[] = [];

  constructor(
    private readonly document: CocosDocument,
    /** May be a draft that grows as the document is edited. */
    private readonly list: ElementList,
    private readonly expansion: Expansion,
    private readonly isTop: boolean,
  ) {
    this.scope = new Scope(list);
  }

  buildRoot(depth: number = 0): SceneNode {
    const root = this.build(this.document.rootIndex, depth);
    const topInfo = this.list.follow(this.list.elements[this.document.rootIndex]?._prefab);
    this.applyTargetOverrides(this.list.followAll(topInfo?.targetOverrides));
    return root;
  }

  /** Overrides come last, as their values may be nodes that stand later in the tree. */
  build(index: number, depth: number): SceneNode {
    const node = this.node(index, depth);
    for (const instance of this.instances) {
      for (const override of this.list.followAll(this.list.elements[instance.element]?.propertyOverrides)) {
        const target = this.targetIn(instance, override.targetInfo);
        target?.beforeRead(() => applyOverride(target, pathOf(override), this.scope.resolve(override.value)));
      }
    }
    this.instances = [];
    return node;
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
      if (target) source?.beforeRead(() => applyOverride(source, pathOf(override), target));
    }
  }

  private node(index: number, depth: number): SceneNode {
    if (depth > MAX_DEPTH) throw this.overLimit('1,000 levels');
    const { open, prefabs } = this.expansion;
    const nodes = ++this.expansion.nodes;
    if ((nodes === LARGE ? expandedSize(open[0] as CocosDocument, prefabs) : nodes) > MAX_NODES)
      throw this.overLimit('1,000,000 nodes');
    const element = this.list.elements[index] as JsonObject;
    const info = this.list.follow(element._prefab);
    if (info && this.list.elements[indexOf(info.instance) ?? -1]) return this.instance(index, info, depth);
    const node = new SceneNode(element, this.scope, nonEmptyText(info?.fileId));
    this.register(node, index);
    for (const link of listOf(element._components)) this.addComponent(node, link);
    for (const link of listOf(element._children)) this.addChild(node, link, depth);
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
    const standIn = (name: string): SceneNode =>
      new SceneNode({ __type__: 'cc.Node', _name: name }, this.scope, nonEmptyText(info.fileId));
    const root =
      typeof prefab === 'string' ? standIn(prefab.replace(/^unknown:/, '')) : this.copyOf(prefab, depth);
    const element = indexOf(info.instance) as number;
    const record = this.list.elements[element] as JsonObject;
    const instance: Instance = {
      root,
      prefabUuid,
      fileId: nonEmptyText(record.fileId) ?? '',
      content: typeof prefab !== 'string' ? 'expanded' : prefab === 'missing' ? 'missing' : 'unknown',
      document: this.document,
      element,
      targets: new Map(),
    };
    root.instance = instance;
    this.register(root, stub);
    this.mapTargets(instance, root, [], '');
    this.mount(instance, record, depth);
    this.instances.push(instance);
    return root;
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
