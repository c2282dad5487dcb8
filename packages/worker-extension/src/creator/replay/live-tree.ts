import { append } from '@cocos-mcp/project-model';
import type { ClassRegistry } from '@cocos-mcp/project-model/classes';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import type { SceneComponent, SceneNode, SceneObject } from '@cocos-mcp/project-model/tree';
import { type Channel, LAG, poll } from '../channel';
import { findPrefabRoot, isPrefab } from '../editor-view';
import type { LiveNode } from '../messages';

type LiveComponent = NonNullable<LiveNode['components']>[number];

/**
 * The editor's own hierarchy, and which of its uuids each object of the plan has. A uuid is good for one
 * call only: those in instances change on every reopen, refresh and compile.
 */
export class LiveTree {
  root?: LiveNode;
  private readonly uuids = new Map<string, string>();
  private readonly claimed = new Set<string>();
  private nodes = new Map<string, LiveNode>();
  private parents = new Map<string, string>();

  constructor(
    private readonly channel: Channel,
    private readonly classes: ClassRegistry,
    private readonly asset: Asset,
  ) {}

  /** Reads the hierarchy until it is as wanted. False when it never is. */
  async readUntil(wanted: () => boolean): Promise<boolean> {
    const read = async (): Promise<boolean> => {
      const tree = (await this.channel.ask('scene/query-node-tree')) ?? undefined;
      this.root = tree && isPrefab(this.asset) ? findPrefabRoot(tree, this.asset.uuid) : tree;
      this.nodes = new Map();
      this.parents = new Map();
      if (this.root) this.index(this.root);
      return this.root !== undefined && wanted();
    };
    return (await poll(read, LAG)) === true;
  }

  uuidOf(object: SceneObject): string | undefined {
    return this.uuids.get(object.key);
  }

  nodeOf(node: SceneNode): LiveNode | undefined {
    return this.byUuid(this.uuidOf(node));
  }

  byUuid(uuid: string | undefined): LiveNode | undefined {
    return uuid === undefined ? undefined : this.nodes.get(uuid);
  }

  parentOf(uuid: string): string | undefined {
    return this.parents.get(uuid);
  }

  /** Its place in `__comps__`, or -1. */
  indexOf(component: SceneComponent): number {
    const uuid = this.uuidOf(component);
    return this.nodeOf(component.node)?.components?.findIndex(({ value }) => value === uuid) ?? -1;
  }

  bind(object: SceneObject, uuid: string): void {
    this.uuids.set(object.key, uuid);
    this.claimed.add(uuid);
  }

  /** Takes a component of the same class that no other object of the plan stands for. */
  claim(component: SceneComponent): boolean {
    if (this.uuidOf(component) !== undefined) return true;
    const free = this.nodeOf(component.node)?.components?.find(
      (live) => !this.claimed.has(live.value) && this.isOfClass(live, component),
    );
    if (free) this.bind(component, free.value);
    return free !== undefined;
  }

  /** Pairs a subtree of the document with the editor's. Names can repeat, so order decides. */
  pair(node: SceneNode, live: LiveNode): void {
    this.bind(node, live.uuid);
    const components = live.components ?? [];
    node.components.forEach((component, index) => {
      const twin = components.length === node.components.length ? components[index] : undefined;
      if (twin) this.bind(component, twin.value);
      else this.claim(component);
    });
    const byName = new Map<string, LiveNode[]>();
    for (const child of (live.children ?? []).toReversed()) append(byName, child.name, child);
    for (const child of node.children) {
      const twin = byName.get(child.name)?.pop();
      if (twin) this.pair(child, twin);
    }
  }

  /** Pairs what a prefab supplies to a new instance. The plan shows it after renames and additions. */
  pairInstance(node: SceneNode, live: LiveNode): void {
    const supplied = (object: SceneObject): boolean => object.owner === node.owner;
    this.bind(node, live.uuid);
    for (const component of node.components.filter(supplied)) this.claim(component);
    node.children.filter(supplied).forEach((child, index) => {
      const twin = live.children?.[index];
      if (twin) this.pairInstance(child, twin);
    });
  }

  /** Pairs the objects of a copy, whose places in it are those of their originals in the source. */
  pairCopy(source: LiveNode, copy: LiveNode, copies: Map<SceneObject, SceneObject>): void {
    const [from, to] = [uuidsUnder(source), uuidsUnder(copy)];
    if (from.length !== to.length) return;
    const twins = new Map(from.map((uuid, index) => [uuid, to[index]]));
    for (const [original, planned] of copies) {
      const twin = twins.get(this.uuidOf(original) ?? '');
      if (twin) this.bind(planned, twin);
    }
  }

  /** Reports differ on whether a script shows its class name or its id. */
  private isOfClass({ type }: LiveComponent, component: SceneComponent): boolean {
    const info = this.classes.byId(component.type);
    return type === component.type || type === info?.id || type === info?.name;
  }

  private index(node: LiveNode): void {
    this.nodes.set(node.uuid, node);
    for (const child of node.children ?? []) {
      this.parents.set(child.uuid, node.uuid);
      this.index(child);
    }
  }
}

function uuidsUnder(node: LiveNode, into: string[] = []): string[] {
  into.push(node.uuid, ...(node.components ?? []).map(({ value }) => value));
  for (const child of node.children ?? []) uuidsUnder(child, into);
  return into;
}
