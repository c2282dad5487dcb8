// Gives the same key to the same node or component in all three versions.
import { append, memoized } from '../../maps';
import { savedIdOf } from '../../tree/identities';
import { type SceneComponent, SceneNode, type SceneObject, targetKey } from '../../tree/objects';
import { STRUCTURAL_KEYS } from '../../tree/scope';
import { ofEach, type Side, type Three } from './sides';
import { type Version, written } from './version';

/** Its values and those below it, without ids and links. */
function contentOf(object: SceneObject): string {
  const own = JSON.stringify(object.saved, (key, value) =>
    key === '__id__' || (key !== '__type__' && STRUCTURAL_KEYS.has(key)) ? undefined : value,
  );
  const below = object instanceof SceneNode ? [...object.components, ...object.children] : [];
  return `${own}${written(below).map(contentOf)}`;
}

function nameOf(object: SceneObject): string {
  return object instanceof SceneNode ? `${object.instance?.prefabUuid}/${object.name}` : object.type;
}

class Keys {
  /** Ids that some version gives to several nodes, as real files do. */
  private readonly repeated = new Set<string>();
  private readonly ofInstances = new Set<string>();
  /** By node id. A node that has gained an id keeps the key that it had without. */
  private readonly known = new Map<string, string>();
  private readonly nodes: Three<SceneNode[]>;
  private readonly contentOf = memoized(contentOf);
  private readonly kind: 'scene' | 'prefab';
  private unnamed = 0;

  constructor(private readonly versions: Three<Version>) {
    this.kind = versions.ours.document.kind;
    this.nodes = ofEach((side) => written(versions[side].root.subtree().slice(1)));
    for (const nodes of Object.values(this.nodes)) {
      const seen = new Set<string>();
      for (const node of nodes) {
        const id = savedIdOf(node, this.kind);
        if (id !== undefined) (seen.has(id) ? this.repeated : seen).add(id);
        if (id !== undefined && node.instance) this.ofInstances.add(id);
      }
    }
  }

  assign(side: Side): void {
    const { root, objects } = this.versions[side];
    const set = (object: SceneObject, key: string): void => {
      object.key = key;
      if (!object.removed) objects.set(key, object);
    };
    set(root, 'root');
    for (const node of this.nodes[side]) {
      const key = this.known.get(this.idOf(node) ?? '');
      if (key !== undefined && !objects.has(key)) set(node, key);
    }
    for (const node of root.subtree()) {
      if (node.element === undefined) set(node, `${node.parent?.key}|${targetKey(node.localID ?? [])}`);
      const fresh = written(node.children).filter(({ key }) => key === '');
      if (fresh.length > 0) this.keyChildren(side, node, fresh, set);
      this.keyComponents(side, node, set);
    }
  }

  /** An id that says which node it is. An instance that became plain nodes is another thing. */
  private idOf(node: SceneNode): string | undefined {
    const id = savedIdOf(node, this.kind);
    if (id === undefined || this.repeated.has(id)) return undefined;
    return !node.instance && this.ofInstances.has(id) ? `${id} unlinked` : id;
  }

  /** What the earlier versions have in the same place, and this one has not claimed. */
  private spare(side: Side, node: SceneNode, list: 'children' | 'components'): SceneObject[][] {
    const { base, [side]: own } = this.versions;
    const under = (earlier: Side): SceneObject[] =>
      written<SceneObject>((this.versions[earlier].objects.get(node.key) as SceneNode)?.[list]).filter(
        ({ key }) => !own.objects.has(key),
      );
    if (side === 'base') return [];
    const added = side === 'theirs' ? under('ours').filter(({ key }) => !base.objects.has(key)) : [];
    return [under('base'), added];
  }

  private keyChildren(side: Side, parent: SceneNode, fresh: SceneNode[], set: Setter): void {
    for (const spare of this.spare(side, parent, 'children') as SceneNode[][]) {
      // Two nodes with ids of their own are two nodes, however alike.
      const withoutId = (node: SceneNode): boolean => this.idOf(node) === undefined;
      this.pairUp(fresh, spare.filter(withoutId), set);
      this.pairUp(
        fresh.filter(withoutId),
        spare.filter((node) => !withoutId(node)),
        set,
      );
    }
    for (const node of fresh) {
      const id = this.idOf(node);
      if (node.key === '') set(node, id ?? `>${this.unnamed++}`);
      if (id !== undefined) this.known.set(id, node.key);
    }
  }

  /** One of the same class is the same component: it was replaced, or both sides added it. */
  private keyComponents(side: Side, node: SceneNode, set: Setter): void {
    const { base, ours, [side]: own } = this.versions;
    const components = written(node.components);
    const keyOf = (component: SceneComponent): string =>
      `${node.key}:${savedIdOf(component, this.kind) ?? `>${this.unnamed++}`}`;
    let waiting = false;
    for (const component of components) {
      const key = keyOf(component);
      const isKnown = side === 'base' || base.objects.has(key) || ours.objects.has(key);
      if (isKnown && !own.objects.has(key)) set(component, key);
      else waiting = true;
    }
    if (!waiting) return;
    for (const spare of this.spare(side, node, 'components')) this.pairUp(components, spare, set);
    for (const component of components.filter(({ key }) => key === '')) {
      const key = keyOf(component);
      set(component, own.objects.has(key) ? `${key}>${this.unnamed++}` : key);
    }
  }

  /** Pairs only what leaves no doubt. The rest counts as deleted and added, which loses nothing. */
  private pairUp(objects: SceneObject[], others: SceneObject[], set: Setter): void {
    const spare = new Set(others);
    const id = (object: SceneObject): string | undefined => savedIdOf(object, this.kind);
    const marks = [
      (object: SceneObject) => `${id(object)} ${nameOf(object)} ${this.contentOf(object)}`,
      (object: SceneObject) => `${id(object)} ${nameOf(object)}`,
      nameOf,
      id,
    ];
    for (const markOf of spare.size > 0 ? marks : []) {
      const [own, twins] = [objects.filter(({ key }) => key === ''), [...spare]].map((list) => {
        const groups = new Map<string | undefined, SceneObject[]>();
        for (const object of list) append(groups, markOf(object), object);
        return groups;
      });
      for (const [mark, group] of own ?? []) {
        const alike = twins?.get(mark) ?? [];
        if (mark === undefined || (alike.length !== group.length && markOf !== marks[0])) continue;
        for (const [index, twin] of alike.slice(0, group.length).entries()) {
          const object = group[index] as SceneObject;
          if (!object.owner !== !twin.owner) continue;
          set(object, twin.key);
          spare.delete(twin);
        }
      }
    }
  }
}

type Setter = (object: SceneObject, key: string) => void;

/** A part that one version addresses is there in each that has its instance. */
function shareParts(versions: Version[]): void {
  const parts = versions.flatMap((version) =>
    [...version.parts.values()].flatMap((each) => [...each.values()]),
  );
  for (const { key, parent, localID = [] } of parts) {
    for (const version of versions) {
      const instance = version.objects.has(key) ? undefined : version.objects.get(parent?.key ?? '')?.owner;
      const twin = instance && version.partAt(instance, localID);
      if (twin?.key !== '') continue;
      twin.key = key;
      version.objects.set(key, twin);
    }
  }
}

export function assignKeys(versions: Three<Version>): void {
  const keys = new Keys(versions);
  ofEach((side) => keys.assign(side));
  shareParts(Object.values(versions));
}
