import type { Change } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import {
  diffTrees,
  type PropertyChange,
  PropertyComparer,
  revisionOf,
  sameValue,
  type TreeChange,
} from '@cocos-mcp/project-model/compare';
import { BOOKKEEPING, propertiesOf, recomputedOf } from '@cocos-mcp/project-model/components';
import {
  nodeOf,
  SceneComponent,
  type SceneNode,
  type SceneObject,
  type SceneTree,
} from '@cocos-mcp/project-model/tree';
import { componentLabel } from '../lookup/names';
import { ValuePrinter } from '../values/show-value';

/** The part of a manifest entry that says which node or component it is about. */
export function subjectOf(project: Project, object: SceneObject): Pick<Change, 'node' | 'id' | 'component'> {
  const { path, id } = nodeOf(object);
  return {
    node: path,
    id,
    ...(object instanceof SceneComponent && { component: componentLabel(project.classes, object) }),
  };
}

export function placeOf(node: SceneNode): { parent?: string; index?: number } {
  return { parent: node.parent?.path, index: node.parent?.children.indexOf(node) };
}

export function describeMove(project: Project, subject: SceneNode, from: SceneNode, to: SceneNode): Change {
  return { kind: 'moved', ...subjectOf(project, subject), before: placeOf(from), after: placeOf(to) };
}

export function describeProperty(project: Project, object: SceneObject, change: PropertyChange): Change {
  const { property, type } = change;
  const isEmptied = sameValue(change.after, null) || Array.isArray(change.after);
  const before = new ValuePrinter(project, false, isEmptied).value(change.before, type);
  const after = new ValuePrinter(project).value(change.after, type);
  return { kind: 'set', ...subjectOf(project, object), property, before, after };
}

function describe(project: Project, change: TreeChange): Change[] {
  switch (change.kind) {
    case 'created':
    case 'deleted':
      return [{ kind: change.kind, ...subjectOf(project, change.node), nodes: change.nodes }];
    case 'moved':
      return [describeMove(project, change.after, change.before, change.after)];
    case 'component_added':
    case 'component_removed': {
      const values = new ValuePrinter(project).object(change.component);
      const side = change.kind === 'component_added' ? 'after' : 'before';
      const held = Object.keys(values).length > 0 && { [side]: values };
      return [{ kind: change.kind, ...subjectOf(project, change.component), ...held }];
    }
    case 'set': {
      const { before, after } = change;
      // A live engine rewrites these along with the values that they follow.
      const fields = change.fields.filter(
        (field) => !(BOOKKEEPING.has(field) && recomputedOf(after)?.[field]),
      );
      return new PropertyComparer(project.classes)
        .fields(propertiesOf(project.classes, after), before.fields, after.fields, fields)
        .map((found) => describeProperty(project, after, found));
    }
  }
}

/** The difference between two versions of a document, by node and property. */
export function describeChanges(project: Project, before: SceneTree, after: SceneTree): Change[] {
  return diffTrees(before, after).flatMap((change) => describe(project, change));
}

/** As `describeChanges`, but it also tells of a difference that no node or property shows. */
export function changesSince(project: Project, before: SceneTree, after: SceneTree): Change[] {
  const changes = describeChanges(project, before, after);
  if (changes.length > 0 || revisionOf(before) === revisionOf(after)) return changes;
  return [{ kind: 'written', after: 'Only how values are stored changed, such as an override.' }];
}
