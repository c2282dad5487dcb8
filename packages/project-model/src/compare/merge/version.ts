import { engineClass } from '../../classes/engine';
import { behaviourOf } from '../../components/lookup';
import {
  type CocosDocument,
  ElementList,
  indexOf,
  isComponentElement,
  isNodeElement,
  listOf,
} from '../../documents/document';
import { MOUNT_LIST, type MountKind } from '../../documents/mounts';
import { ModelError } from '../../errors';
import { type Json, type JsonObject, jsonAt } from '../../json';
import { append, memoized } from '../../maps';
import { type Instance, SceneComponent, SceneNode, type SceneObject, targetKey } from '../../tree/objects';
import { SceneTree } from '../../tree/scene-tree';
import type { Scope } from '../../tree/scope';
import { type Entry, membersOf, propertyOf } from './entries';

/** The property of a root under which the target overrides that lead nowhere are kept. */
export const LEFTOVERS = 'leftover references';
const INSTANCE_LISTS = ['mountedChildren', 'mountedComponents', 'propertyOverrides', 'removedComponents'];

export function holderOf(object: SceneObject): SceneNode | undefined {
  return object instanceof SceneComponent ? object.node : (object as SceneNode).parent;
}

/** The nodes and components that the file writes under a node. */
export function written<Item extends SceneObject>(objects: readonly Item[] = []): Item[] {
  return objects.filter(({ element }) => element !== undefined);
}

/** Older files name a node's setters in overrides. */
function nodeField(name: string): string {
  const { properties = {} } = behaviourOf('cc.Node');
  if (name === 'rotation') return '_lrot';
  if (name === 'eulerAngles') return '_euler';
  return (Object.hasOwn(properties, name) && name.length > 1 && properties[name]?.fields[0]) || name;
}

type Names = Pick<Entry, 'field' | 'property'>;

/** A part's class is not known, and a setter usually has the name of its field without the underscore. */
function namesInPart(name: string): Names {
  const field = nodeField(name);
  return { field, property: propertyOf('cc.Node', field).replace(/^_?/, '_') };
}

function namesInHolder({ type }: SceneObject, name: string): Names {
  const field = engineClass(type)?.props[name]?.field ?? name;
  return { field, property: field };
}

/**
 * One of the three versions of a scene or prefab, read without its prefabs. Each node or component of an instance
 * that the file addresses is a *part*: a stand-in under the instance's root, which holds its overrides and mounts.
 */
export class Version {
  readonly root: SceneNode;
  readonly scope: Scope;
  /** By key, once there are keys. A part that is a removed component is not among them. */
  readonly objects = new Map<string, SceneObject>();
  /** By instance, and then by address. */
  readonly parts = new Map<Instance, Map<string, SceneNode>>();
  /** The overrides of each instance, and the references of the whole document, in saved order. */
  readonly overrides = new Map<Instance, [SceneObject, Entry][]>();
  readonly references: [SceneObject, Entry][] = [];
  private readonly records = new Map<SceneObject, Entry[]>();
  private readonly inPart = memoized(namesInPart);
  private readonly tree: SceneTree;

  constructor(readonly document: CocosDocument) {
    const elements = [...document.elements];
    this.tree = new SceneTree(document, () => 'unknown:', new ElementList(elements), { anonymous: true });
    this.root = this.tree.root;
    this.scope = this.tree.builder.scope;
    this.findInstances(this.root);
    if (this.scope.objects[0] || elements.some((element) => '__id__' in element))
      throw new ModelError('UNREADABLE_FILE', `${document.url} is damaged: it has a link where none can be.`);
    // These lists are merged by the part that each record is about, and not as values.
    for (const { element } of this.parts.keys()) {
      const lists = INSTANCE_LISTS.filter((key) => key in (elements[element] as JsonObject));
      elements[element] = { ...elements[element], ...Object.fromEntries(lists.map((key) => [key, []])) };
    }
    const top = indexOf(elements[document.rootIndex]?._prefab) ?? -1;
    if (elements[top])
      elements[top] = { ...elements[top], targetOverrides: null, nestedPrefabInstanceRoots: null };
    for (const instance of this.parts.keys()) this.readOverrides(instance);
    for (const link of listOf(this.topInfo?.targetOverrides)) this.readReference(link);
  }

  get topInfo(): JsonObject | undefined {
    return this.document.follow(this.document.elements[this.document.rootIndex]?._prefab);
  }

  /** The element of a node or component; for an instance's root, its stub. */
  elementOf(object: SceneObject | undefined): JsonObject | undefined {
    return this.document.elements[object?.element ?? -1];
  }

  /** The nodes and components that name a holder in the tree, which does not list them. */
  strays(): JsonObject[] {
    const { objects } = this.scope;
    return this.document.elements.filter(
      (element, index) =>
        !objects[index] &&
        (isNodeElement(element) || isComponentElement(element)) &&
        objects[
          indexOf(element._parent ?? element.node ?? jsonAt(element, '__editorExtras__', 'mountedRoot')) ?? -1
        ],
    );
  }

  recordsOf(object: SceneObject | undefined): readonly Entry[] {
    return (object && this.records.get(object)) ?? [];
  }

  entriesOf(object: SceneObject | undefined): Entry[] {
    return [...membersOf(this.scope, this.elementOf(object)), ...this.recordsOf(object)];
  }

  partAt(instance: Instance, localID: string[]): SceneNode {
    const [parts, address] = [this.parts.get(instance) as Map<string, SceneNode>, targetKey(localID)];
    let part = instance.targets.has(address) ? instance.root : parts.get(address);
    if (part) return part;
    part = new SceneNode({ __type__: 'cc.Node', _name: `[${address}]` }, this.scope, undefined);
    Object.assign(part, { owner: instance, localID, parent: instance.root });
    instance.root.children.push(part);
    parts.set(address, part);
    return part;
  }

  private findInstances(node: SceneNode, depth: number = 0): void {
    if (node.instance) this.readMounts(node.instance, depth);
    for (const child of node.children) this.findInstances(child, depth + 1);
  }

  /** The tree has what is mounted on the instance's root. This adds the rest. */
  private readMounts(instance: Instance, depth: number): void {
    const { document, scope, tree } = this;
    const record = document.elements[instance.element] as JsonObject;
    this.parts.set(instance, new Map());
    // Taken to be UI, so that a Layout above it is seen to place it.
    instance.root.components.push(
      new SceneComponent({ __type__: 'cc.UITransform' }, scope, undefined, instance.root),
    );
    for (const [kind, key] of Object.entries(MOUNT_LIST) as [MountKind, string][]) {
      for (const mount of document.followAll(record[kind])) {
        const host = this.partAt(instance, document.localID(mount.targetInfo));
        for (const link of listOf(mount[key])) {
          const index = indexOf(link) ?? -1;
          if (kind === 'mountedComponents') tree.builder.addComponent(host, link);
          else if (!scope.objects[index] && isNodeElement(document.elements[index] ?? {}))
            host.children.push(Object.assign(tree.builder.build(index, depth + 1), { parent: host }));
        }
      }
    }
    for (const info of listOf(record.removedComponents)) {
      const part = this.partAt(instance, document.localID(info));
      part.removed = part !== instance.root;
    }
  }

  private readOverrides(instance: Instance): void {
    const { document, scope } = this;
    this.overrides.set(instance, []);
    // Overrides in a row usually share their TargetInfo.
    let target: JsonObject | undefined;
    let part: SceneNode | undefined;
    for (const link of listOf(document.elements[instance.element]?.propertyOverrides)) {
      const override = document.follow(link);
      if (!override) continue;
      const info = document.follow(override.targetInfo);
      if (!part || info !== target) [target, part] = [info, this.partAt(instance, document.localID(info))];
      const entry = this.record(part, 'override', link, override.propertyPath, scope.resolve(override.value));
      entry.saved = override.value;
      append(this.overrides, instance, [part, entry]);
    }
  }

  private readReference(link: Json): void {
    const { document, scope } = this;
    const override = document.follow(link);
    if (!override) return;
    const inside = (stub: Json | undefined, info: Json | undefined): SceneNode | undefined => {
      const root = scope.objects[indexOf(stub) ?? -1];
      return root?.owner && this.partAt(root.owner, document.localID(info));
    };
    const target = inside(override.target, override.targetInfo);
    const source = override.sourceInfo
      ? inside(override.source, override.sourceInfo)
      : scope.objects[indexOf(override.source) ?? -1];
    this.references.push(
      source && target
        ? [source, this.record(source, 'reference', link, override.propertyPath, target)]
        : [this.root, this.record(this.root, 'reference', link, [LEFTOVERS], scope.resolve(link))],
    );
  }

  private record(
    holder: SceneObject,
    kind: Entry['kind'],
    link: Json,
    steps: Json | undefined,
    value: Entry['value'],
  ): Entry {
    const [name = '', ...path] = listOf(steps).map(String);
    const { field, property } = holder.owner ? this.inPart(name) : namesInHolder(holder, name);
    let id = path.length === 0 ? `${kind} ${field}` : `${kind} ${field}.${path.join('.')}`;
    while (this.recordsOf(holder).some((other) => other.id === id)) id += '+';
    const entry = { kind, id, field, property, path, saved: undefined, value, link };
    append(this.records, holder, entry);
    return entry;
  }
}
