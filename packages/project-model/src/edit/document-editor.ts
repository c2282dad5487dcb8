import type { ClassInfo } from '../classes/types';
import { sameValue } from '../compare/values';
import { type CocosDocument, indexOf, linkTo } from '../documents/document';
import { linksBack, MOUNT_LIST } from '../documents/mounts';
import { ModelError } from '../errors';
import type { Json } from '../json';
import { forgetName, noteName } from '../tree/child-names';
import { MAX_DEPTH, type PrefabSource } from '../tree/expand';
import { type SceneComponent, SceneNode, type SceneObject, type Value } from '../tree/objects';
import { SceneTree } from '../tree/scene-tree';
import { mapReferences } from '../tree/values';
import { elementCopier } from './copy-elements';
import { Draft } from './draft';
import { InstanceRecords } from './instance-records';
import { saveKeyAsId } from './keep-ids';
import { addComponentElement, addNodeElement, addStubElement } from './new-elements';
import { saveField } from './save-value';
import { TopInfo } from './top-info';

/** Creator overrides these on the root of every new instance. */
const ROOT_OVERRIDES = ['_name', '_lpos', '_lrot', '_euler'];

/** Edits a document through its tree, and stores each edit as Creator would: in place, mounted, or as an override. */
export class DocumentEditor {
  /** Shows the edits as they are made. */
  readonly tree: SceneTree;
  readonly draft: Draft;
  readonly instances: InstanceRecords;
  readonly top: TopInfo;
  /** Set by `finish` when nodes with no id of their own had to be given one. */
  savedNewIds = false;
  private readonly rootFileIds = new Map<string, string>();
  private removedAny = false;

  constructor(
    document: CocosDocument,
    readonly prefabs: PrefabSource,
  ) {
    this.draft = new Draft(document);
    this.tree = new SceneTree(document, prefabs, this.draft);
    this.instances = new InstanceRecords(this.draft);
    this.top = new TopInfo(this.draft, this.tree);
  }

  /** Sets a field by its saved name. */
  setField(holder: SceneObject, field: string, value: Value): void {
    const previous = holder.fields[field];
    if (previous === undefined || !sameValue(value, previous)) this.store(holder, field, value, previous);
    else if (value === null) this.top.syncReferences(holder, field, value, previous);
  }

  createNode(parent: SceneNode, name: string): SceneNode {
    return this.adopt(addNodeElement(this.draft, name), parent);
  }

  instantiate(parent: SceneNode, prefabUuid: string, name?: string): SceneNode {
    const stub = addStubElement(this.draft, prefabUuid, this.rootFileId(prefabUuid));
    const node = this.adopt(stub, parent);
    if (name !== undefined) show(node, '_name', name);
    for (const field of ROOT_OVERRIDES) this.instances.append(node, [field], node.fields[field] as Json);
    this.top.listInstance(stub);
    return node;
  }

  /** The copy becomes the last child of the same parent. */
  duplicate(source: SceneNode): SceneNode {
    const parent = this.parentOfMovable(source, 'duplicated');
    const inside = new Set(source.objects().flatMap(({ element }) => element ?? []));
    const copyOf = elementCopier(this.draft, this.tree.builder.scope, inside);
    const copy = this.adopt(copyOf(source.element as number), parent);
    for (const node of copy.subtree())
      if (node.owner?.root === node) this.top.listInstance(node.element as number);
    const overrides = this.top.targetOverridesFrom(inside).map(copyOf);
    for (const index of overrides) this.top.addTargetOverride(index);
    this.tree.builder.applyTargetOverrides(this.draft.followAll(overrides.map(linkTo)));
    return copy;
  }

  /** `index` counts the children that the parent has without the node. */
  move(node: SceneNode, parent: SceneNode, index: number): void {
    const from = this.parentOfMovable(node, 'moved');
    if (node.contains(parent))
      throw new ModelError('INVALID_ARGUMENT', `${node.path} cannot be moved into itself.`);
    if (from === parent && parent.children[index] === node) return;
    this.detach(node, from);
    this.attach(node, parent, index);
    this.top.listAfterHosts(node);
  }

  /** References to what is removed are cleared by `finish`. */
  remove(node: SceneNode): void {
    this.detach(node, this.parentOfMovable(node, 'deleted'));
    for (const object of node.objects()) this.discard(object);
  }

  addComponent(node: SceneNode, info: ClassInfo): SceneComponent {
    if (node.isScene) throw new ModelError('COMPONENT_CONFLICT', "A scene's root cannot hold components.");
    return this.adoptComponent(addComponentElement(this.draft, info), node);
  }

  /** Puts a component that is written in the draft on a node. */
  adoptComponent(index: number, node: SceneNode): SceneComponent {
    this.hold(index, 'node', node);
    const list = node.owner
      ? this.instances.mountList(node, 'mountedComponents')
      : this.draft.links(node.element as number, '_components');
    list.push(linkTo(index));
    const component = this.tree.builder.addComponent(node, linkTo(index)) as SceneComponent;
    this.tree.identities.claimComponent(component);
    return component;
  }

  removeComponent(component: SceneComponent): void {
    const { node, element } = component;
    if (element === undefined) this.instances.removeComponent(component);
    else if (node.owner) this.instances.unmount(node.owner, 'mountedComponents', element);
    else this.draft.unlink(node.element as number, '_components', (index) => index === element);
    node.components = node.components.filter((other) => other !== component);
    this.discard(component);
  }

  /** The edited document, or the original itself when nothing changed. */
  finish(): CocosDocument {
    if (this.removedAny) {
      this.clearDeadReferences();
      this.top.prune();
    }
    for (const node of this.tree.identities.drifted(this.tree.root)) {
      saveKeyAsId(this.draft, node);
      this.savedNewIds = true;
    }
    return this.draft.finish();
  }

  private store(holder: SceneObject, field: string, value: Value, previous: Value): void {
    if (holder.owner) this.instances.override(holder, [field], value, previous);
    else saveField(this.draft, holder.element as number, field, value, previous);
    if (typeof value === 'object') this.top.syncReferences(holder, field, value, previous);
    show(holder, field, value);
  }

  private clearDeadReferences(): void {
    const alive = (target: SceneObject): Value => (target.removed ? null : target);
    for (const holder of this.tree.root.objects()) {
      for (const [field, previous] of Object.entries(holder.fields)) {
        const value = mapReferences(previous, alive);
        if (value === previous) continue;
        // A dead reference already compares as null, so an override has to be told that it differs.
        const marked = mapReferences(previous, (target) => (target.removed ? false : target));
        this.store(holder, field, value, holder.owner ? marked : previous);
      }
    }
  }

  /** Makes a node that is written in the draft the parent's last child. */
  adopt(element: number, parent: SceneNode): SceneNode {
    const node = this.tree.builder.build(element, depthOf(parent) + 1);
    this.attach(node, parent, parent.children.length);
    this.tree.identify(node);
    return node;
  }

  private attach(node: SceneNode, parent: SceneNode, index: number): void {
    const next = parent.children[index];
    if (next && next.element === undefined) {
      const first = parent.children.filter((child) => child.element === undefined).length;
      throw new ModelError(
        'PREFAB_RULE',
        `A child added to ${parent.path} comes after its prefab's own: at index ${first} or later.`,
      );
    }
    if (depthOf(parent) + heightOf(node) > MAX_DEPTH) {
      throw new ModelError('LIMIT_EXCEEDED', 'The document would be past the limit of 1,000 levels.');
    }
    const list = this.childList(parent, next);
    const place = next ? placeIn(list, next, index) : list.length;
    list.splice(place, 0, linkTo(node.element as number));
    this.hold(node.element as number, '_parent', parent);
    parent.children.splice(index, 0, node);
    node.parent = parent;
    noteName(node);
  }

  private childList(parent: SceneNode, next: SceneNode | undefined): Json[] {
    if (!parent.owner) return this.draft.links(parent.element as number, '_children');
    const mount = next && this.instances.mountOf(parent.owner, 'mountedChildren', next.element as number);
    return mount === undefined
      ? this.instances.mountList(parent, 'mountedChildren')
      : this.draft.links(mount, MOUNT_LIST.mountedChildren);
  }

  private detach(node: SceneNode, parent: SceneNode): void {
    const index = parent.children.indexOf(node);
    if (parent.owner) this.instances.unmount(parent.owner, 'mountedChildren', node.element as number);
    else {
      const list = this.draft.links(parent.element as number, '_children');
      list.splice(placeIn(list, node, index), 1);
    }
    forgetName(node);
    parent.children.splice(index, 1);
  }

  /** Links an element back to the node that holds it, and marks it as mounted or not. */
  private hold(index: number, key: '_parent' | 'node', holder: SceneNode): void {
    const element = this.draft.edit(index);
    Object.assign(element, linksBack(element, key, holder.element, holder.owner?.root.element));
  }

  private discard(object: SceneObject): void {
    object.removed = true;
    this.removedAny = true;
    if (object.element !== undefined) this.draft.discard(object.element);
  }

  private parentOfMovable(node: SceneNode, verb: string): SceneNode {
    if (!node.parent) throw new ModelError('INVALID_ARGUMENT', `A document's root cannot be ${verb}.`);
    if (node.element !== undefined) return node.parent;
    throw new ModelError(
      'PREFAB_RULE',
      `${node.path} comes from the prefab of the instance ${node.owner?.root.path}, so it cannot be ${verb} here.`,
      'Set active to false, edit the prefab itself, or unlink the instance.',
    );
  }

  private rootFileId(prefabUuid: string): string {
    const known = this.rootFileIds.get(prefabUuid);
    if (known !== undefined) return known;
    const prefab = this.prefabs(prefabUuid);
    if (typeof prefab === 'string') {
      throw new ModelError(
        'PREFAB_RULE',
        `The content of ${prefabUuid} is in no file that can be read.`,
        'Open the project in Creator once, so that it imports the model.',
      );
    }
    const { root } = new SceneTree(prefab, (uuid) => this.otherPrefab(this.prefabs(uuid)));
    this.otherPrefab(prefab);
    if (root.fileId === undefined)
      throw new ModelError('PREFAB_RULE', `The root of ${prefab.url} has no PrefabInfo.`);
    this.rootFileIds.set(prefabUuid, root.fileId);
    return root.fileId;
  }

  private otherPrefab(prefab: ReturnType<PrefabSource>): ReturnType<PrefabSource> {
    if (typeof prefab === 'string' || prefab.url !== this.draft.original.url) return prefab;
    throw new ModelError('PREFAB_RULE', `${prefab.url} cannot contain itself.`);
  }
}

/** Puts a value in the tree. */
function show(holder: SceneObject, field: string, value: Value): void {
  const renamed = field === '_name' && holder instanceof SceneNode && !holder.removed ? holder : undefined;
  if (renamed) forgetName(renamed);
  holder.fields[field] = value;
  holder.isAltered = true;
  if (renamed) noteName(renamed);
}

/** Where a list links to a node: at its index among its siblings, unless the list has gaps or is of mounted nodes. */
function placeIn(list: Json[], { element }: SceneNode, index: number): number {
  return indexOf(list[index]) === element ? index : list.findIndex((link) => indexOf(link) === element);
}

function depthOf(node: SceneNode): number {
  return node.parent ? depthOf(node.parent) + 1 : 0;
}

function heightOf(node: SceneNode): number {
  return node.children.reduce((height, child) => Math.max(height, heightOf(child)), 0) + 1;
}
