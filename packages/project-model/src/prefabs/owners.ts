import { forEachLink } from '../documents/element-order';
import type { SceneObject } from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';
import { fieldOf, type InstanceRecord } from './records';

interface ElementOwner {
  object: SceneObject;
  /** The object's field that leads to the element. Absent for its own element. */
  field?: string;
}

/** By position: the node or component that each element is part of. Leftovers have none. */
export function elementOwners(tree: SceneTree, records: InstanceRecord[]): Map<number, ElementOwner> {
  const { list, objects } = tree.builder.scope;
  const owners = new Map<number, ElementOwner>();
  const claim = (start: number, owner: ElementOwner): void => {
    const pending = [start];
    for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
      const element = list.elements[index];
      if (!element || index === 0 || objects[index] || owners.has(index) || element.__type__ === 'cc.Node')
        continue;
      owners.set(index, owner);
      forEachLink(element, (linked) => pending.push(linked));
    }
  };
  for (const record of records) {
    if (record.kind === 'property' && record.subject)
      claim(record.element, { object: record.subject, field: fieldOf(record) });
  }
  objects.forEach((object, index) => {
    if (!object) return;
    owners.set(index, { object });
    for (const [field, value] of Object.entries(list.elements[index] ?? {}))
      forEachLink(value, (linked) => claim(linked, { object, field }));
  });
  return owners;
}
