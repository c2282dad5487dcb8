import type { SceneComponent, SceneNode } from '@cocos-mcp/project-model/tree';

/** The part of a `ClassRegistry` that names need. */
interface ClassNames {
  byId(id: string): { name?: string } | undefined;
}

/** `cc.Label`, a script's class name, or the saved id of a class that cannot be read. */
export function className(classes: ClassNames, type: string): string {
  return classes.byId(type)?.name ?? type;
}

export function shortClassName(classes: ClassNames, type: string): string {
  return className(classes, type).replace(/^cc\.(?=\w+$)/, '');
}

/** `BoxCollider`, and `BoxCollider#1` for a node's second one. */
export function componentLabel(classes: ClassNames, component: SceneComponent): string {
  const { components } = component.node;
  const place = components.filter((other) => other.type === component.type).indexOf(component);
  const short = shortClassName(classes, component.type);
  // A script may share its name with an engine class on the same node.
  const clashes = components.some(
    (other) => other.type !== component.type && className(classes, other.type) === short,
  );
  return `${clashes ? className(classes, component.type) : short}${place > 0 ? `#${place}` : ''}`;
}

/** A node's path, or its id where the path would not single it out. */
export function referenceTo(node: SceneNode): string {
  for (let step = node; step.parent; step = step.parent) {
    const { name } = step;
    if (
      /^\.{0,2}$|\//.test(name) ||
      step.parent.children.some((other) => other !== step && other.name === name)
    )
      return node.id;
  }
  return node.path;
}
