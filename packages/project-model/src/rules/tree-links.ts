import { indexOf, listOf } from '../documents/document';
import type { JsonObject } from '../json';
import type { Problem } from '../problem';
import { SceneComponent, SceneNode, type SceneObject } from '../tree/objects';
import type { DocumentInput } from './rule';

type Found = Problem<'bad_reference'>;

const CURE = 'Restore the file with Git, or delete the node and make it again.';

/** A file states each link of its tree twice, and the engine believes both. */
export function treeLinks({ tree, elements, byType }: DocumentInput): Found[] {
  const { objects } = tree.builder.scope;
  const problems: Found[] = [];
  const add = (object: SceneObject, message: string, warning?: true): void =>
    void problems.push({ kind: 'bad_reference', object, message, warning, cure: CURE });
  objects.forEach((object, index) => {
    const saved = elements[index] as JsonObject;
    if (object instanceof SceneComponent) {
      if (!object.node.owner && indexOf(saved.node) !== object.node.element)
        add(object, 'The component does not link back to the node that lists it.');
    } else if (object instanceof SceneNode) {
      const { parent } = object;
      if (parent && !parent.owner && indexOf(saved._parent) !== parent.element)
        add(object, 'The node does not link back to the parent that lists it.');
      if (listOf(saved._children).includes(null)) add(object, 'Its list of children has an empty place.');
      if (listOf(saved._components).includes(null)) add(object, 'Its list of components has an empty place.');
    }
  });
  for (const index of byType.get('cc.Node') ?? []) {
    const saved = elements[index] as JsonObject;
    const parent = objects[index] ? undefined : objects[indexOf(saved._parent) ?? -1];
    if (parent && !parent.owner)
      add(
        parent,
        `${JSON.stringify(saved._name ?? 'An instance')} names it as its parent but is not among its children, so it is never shown.`,
        true,
      );
  }
  return problems;
}
