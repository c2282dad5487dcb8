import { engineClass } from '../classes/engine';
import type { Problem } from '../problem';
import { isUnseen } from './node-names';
import type { DocumentInput } from './rule';

type Found = Problem<'missing_component' | 'conflicting_components'>;

/** Creator keeps to `@requireComponent` and `@disallowMultiple` as it adds a component, and nothing does on loading. */
export function nodeComponents({ project: { classes }, scripts, tree, records }: DocumentInput): Found[] {
  const changed = new Set(
    records.flatMap(({ kind, instance }) => (kind === 'removal' || kind === 'component' ? [instance] : [])),
  );
  const label = (type: string): string => (scripts.nameOf(type) ?? type).replace(/^cc\./, '');
  const problems: Found[] = [];
  for (const node of tree.root.subtree()) {
    if ((node.owner && !changed.has(node.owner)) || isUnseen(node)) continue;
    const { components } = node;
    for (const object of components) {
      const { requires = [], disallowMultiple: sole } = scripts.classOf(object.type) ?? {};
      for (const id of requires) {
        if (
          components.some((each) => each.type === id) ||
          components.some((each) => classes.isA(each.type, id) || scripts.isUnread(each.type))
        )
          continue;
        const message = `${label(object.type)} needs a ${label(id)} on its node.`;
        // A 2D renderer reads its size in every frame.
        const warning =
          id === 'cc.UITransform' && classes.isA(object.type, 'cc.UIRenderer') ? undefined : true;
        // A script that really uses it has a rule of its own.
        const mayBeMeant = (warning && !engineClass(object.type)) || undefined;
        problems.push({
          kind: 'missing_component',
          object,
          message,
          warning,
          mayBeMeant,
          cure: `Add a ${label(id)}.`,
        });
      }
      const first = sole && components.find(({ type }) => scripts.classOf(type)?.disallowMultiple === sole);
      if (!first || first === object || !first.enabled || !object.enabled) continue;
      const message = `${label(object.type)} cannot share a node with ${first.type === object.type ? 'another' : 'a'} ${label(first.type)}.`;
      problems.push({ kind: 'conflicting_components', warning: true, object, message });
    }
  }
  return problems;
}
