import { type ElementList, indexOf, listOf } from '../documents/document';
import { MOUNT_LIST, type MountKind } from '../documents/mounts';
import type { Json, JsonObject } from '../json';
import { type Instance, SceneNode, type SceneObject, targetKey } from '../tree/objects';
import { savedPath } from '../tree/overrides';
import type { SceneTree } from '../tree/scene-tree';
import { valueAt } from '../tree/values';

/**
 * `stale`: what it addresses is gone. `unseen`: it leads into a model or prefab whose content cannot be read.
 * `inert`: a leftover that has no effect and hides no fault.
 */
export type RecordState = 'live' | 'stale' | 'unseen' | 'inert';

/** One thing that a document says about the content of an instance. */
export interface InstanceRecord {
  /** A `reference` is a target override; a `child` or `component` is mounted. */
  kind: 'property' | 'reference' | 'child' | 'component' | 'removal';
  state: RecordState;
  /** Its position in the document; for something mounted, that of the node or component. */
  element: number;
  /** The element that lists it, and the key of that list. */
  list: [number, string];
  /** The instance that it changes. A reference that a plain component holds has none. */
  instance?: Instance;
  localID: string[];
  /** What holds the property, hosts what is mounted, or is removed. */
  subject?: SceneObject;
  /** As saved. */
  path: string[];
  /** For a reference: the instance that it leads into, and the object there. */
  into?: Instance;
  target?: SceneObject;
}

/** The instances that are written in the tree's own document. */
export function ownInstances(tree: SceneTree): Instance[] {
  return tree.root
    .subtree()
    .filter((node) => node.owner?.root === node)
    .map(({ owner }) => owner as Instance);
}

/** Every override, mount and removal of the document's instances, and every reference into them. */
export function recordsOf(tree: SceneTree): InstanceRecord[] {
  const { list } = tree.builder.scope;
  const records: InstanceRecord[] = [];
  for (const instance of ownInstances(tree)) collectRecords(list, instance, records);
  const top = indexOf(list.elements[tree.document.rootIndex]?._prefab) ?? -1;
  for (const element of linked(list, top, 'targetOverrides'))
    records.push(referenceRecord(tree, top, element));
  return records;
}

export function unseenRecords(tree: SceneTree): InstanceRecord[] {
  return recordsOf(tree).filter(({ state }) => state === 'unseen');
}

/** The saved field that a property or reference sets. */
export function fieldOf({ subject, path }: InstanceRecord): string {
  return (subject ? savedPath(subject, path.slice(0, 1)) : path)[0] ?? '';
}

function linked(list: ElementList, holder: number, key: string): number[] {
  return listOf(list.elements[holder]?.[key])
    .map((link) => indexOf(link) ?? -1)
    .filter((index) => list.elements[index]);
}

function collectRecords(list: ElementList, instance: Instance, records: InstanceRecord[]): void {
  const add = (kind: InstanceRecord['kind'], element: number, place: [number, string], info?: Json): void => {
    const localID = list.localID(info);
    const subject = instance.targets.get(targetKey(localID));
    const idle = subject?.removed && kind === 'property';
    const state = subject ? (idle ? 'inert' : 'live') : absence(instance, localID);
    const path = kind === 'property' ? listOf(list.elements[element]?.propertyPath).map(String) : [];
    records.push({ kind, state, element, list: place, instance, localID, subject, path });
  };
  const first = records.length;
  for (const element of linked(list, instance.element, 'propertyOverrides'))
    add('property', element, [instance.element, 'propertyOverrides'], list.elements[element]?.targetInfo);
  const properties = records.slice(first);
  for (const record of properties) if (isPastEndOfList(record, properties)) record.state = 'stale';
  for (const [key, members] of Object.entries(MOUNT_LIST) as [MountKind, string][]) {
    const kind = key === 'mountedChildren' ? 'child' : 'component';
    for (const mount of linked(list, instance.element, key)) {
      for (const element of linked(list, mount, members))
        add(kind, element, [mount, members], list.elements[mount]?.targetInfo);
    }
  }
  for (const element of linked(list, instance.element, 'removedComponents'))
    add('removal', element, [instance.element, 'removedComponents'], list.elements[element]);
}

/** It changes an item that the prefab's list no longer has. One that the instance itself cut off is a leftover. */
function isPastEndOfList({ state, subject, path }: InstanceRecord, others: InstanceRecord[]): boolean {
  if (state !== 'live' || !subject || path.length < 2) return false;
  const steps = savedPath(subject, path);
  const at = steps.findIndex((step, index) => {
    const holder = index > 0 ? valueAt(subject.fields, steps.slice(0, index)) : undefined;
    return Array.isArray(holder) && Number(step) >= holder.length;
  });
  const length = [...path.slice(0, at), 'length'].join();
  return at > 0 && !others.some((other) => other.subject === subject && other.path.join() === length);
}

/** Why an address leads nowhere. Creator's import decides what a model holds, so we never call it gone. */
function absence(instance: Instance, localID: string[]): RecordState {
  const entered = [instance];
  if (localID.length > 1) {
    for (const node of instance.root.subtree())
      if (node.instance && localID.includes(node.instance.fileId)) entered.push(node.instance);
  }
  if (entered.some(({ content }) => content !== 'expanded')) return 'unseen';
  return entered.some(({ prefabUuid }) => prefabUuid.includes('@')) ? 'inert' : 'stale';
}

function referenceRecord(tree: SceneTree, top: number, element: number): InstanceRecord {
  const { list, objects } = tree.builder.scope;
  const override = list.elements[element] as JsonObject;
  const instanceAt = (stub: Json | undefined): Instance | undefined => {
    const root = objects[indexOf(stub) ?? -1];
    return root instanceof SceneNode ? root.instance : undefined;
  };
  const { source: subject, target } = tree.builder.endsOf(override);
  const instance = override.sourceInfo ? instanceAt(override.source) : undefined;
  const into = instanceAt(override.target);
  const localID = list.localID(override.sourceInfo);
  const path = listOf(override.propertyPath).map(String);
  const stateOf = (): RecordState => {
    if (!subject) return instance && into ? absence(instance, localID) : 'inert';
    if (subject.removed) return 'inert';
    if (target && !target.removed) return 'live';
    const state = into && !target ? absence(into, list.localID(override.targetInfo)) : 'stale';
    const held = valueAt(subject.fields, savedPath(subject, path));
    // Where the property has a stored value or no slot, nothing is lost.
    return state === 'stale' && held !== null && held !== target ? 'inert' : state;
  };
  const place: [number, string] = [top, 'targetOverrides'];
  return {
    kind: 'reference',
    state: stateOf(),
    element,
    list: place,
    instance,
    localID,
    subject,
    path,
    into,
    target,
  };
}

/** What a record says, for one whose subject is gone. */
export function recordLabel(tree: SceneTree, record: InstanceRecord): string {
  const saved = tree.document.elements[record.element];
  if (record.kind === 'child') return `added node${saved?._name ? ` ${saved._name}` : ''}`;
  if (record.kind === 'component') return `added ${saved?.__type__}`;
  return record.kind === 'removal' ? 'removed component' : fieldOf(record);
}
