import type { Change } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { type Property, propertiesOf } from '@cocos-mcp/project-model/components';
import {
  fieldOf,
  type InstanceRecord,
  type Override,
  recordLabel,
  twinOf,
} from '@cocos-mcp/project-model/prefabs';
import {
  nodeOf,
  SceneComponent,
  type SceneNode,
  type SceneObject,
  type SceneTree,
} from '@cocos-mcp/project-model/tree';
import { componentLabel, shortClassName } from '../lookup/names';
import { ValuePrinter } from '../values/show-value';
import { subjectOf } from './changes';

const KINDS = {
  property: 'property',
  child: 'added_node',
  component: 'added_component',
  removal: 'removed_component',
} as const;

interface OverrideEntry {
  id: string;
  kind: (typeof KINDS)[keyof typeof KINDS];
  node: string;
  component?: string;
  property?: string;
  value?: unknown;
  original?: unknown;
  state?: 'stale' | 'unseen';
}

/** The Inspector's name for a saved field. A field that several properties share keeps its own. */
export function propertyName(project: Project, object: SceneObject, field: string): string {
  const [first, ...others] = propertiesOf(project.classes, object).showing([field]);
  return first && others.length === 0 ? first.name : field;
}

/** Where a record is and what it does, in the words of a manifest. */
export function recordPlace(project: Project, tree: SceneTree, record: InstanceRecord): Omit<Change, 'kind'> {
  const { kind, subject, instance, element } = record;
  const added = kind === 'child' || kind === 'component' ? tree.builder.scope.objects[element] : undefined;
  if (added) return subjectOf(project, added);
  if (!subject)
    return { ...(instance && subjectOf(project, instance.root)), property: recordLabel(tree, record) };
  const place = subjectOf(project, subject);
  return kind === 'removal' ? place : { ...place, property: propertyName(project, subject, fieldOf(record)) };
}

export function describeOverride(project: Project, tree: SceneTree, override: Override): OverrideEntry {
  const { id, kind, state, subject, records } = override;
  const { node = '', component, property } = recordPlace(project, tree, records[0] as InstanceRecord);
  const entry: OverrideEntry = { id, kind: KINDS[kind], node, component, property };
  if (state === 'stale' || state === 'unseen') entry.state = state;
  return kind === 'property' && subject ? { ...entry, ...valuesOf(project, override, subject) } : entry;
}

function valuesOf(
  project: Project,
  { instance, fields }: Override,
  subject: SceneObject,
): Partial<OverrideEntry> {
  const prefab = project.documents.prefabs(instance.prefabUuid);
  const twin =
    typeof prefab === 'string'
      ? undefined
      : twinOf(subject, instance.root, project.documents.tree(prefab).root);
  const printer = new ValuePrinter(project);
  const [field = ''] = fields;
  const properties = propertiesOf(project.classes, subject).showing([field]);
  const shown = (object: SceneObject, property: Property): unknown =>
    printer.value(property.read(object.fields), property.type);
  const differing = properties.filter(
    (property) => !twin || `${shown(subject, property)}` !== `${shown(twin, property)}`,
  );
  const [value, original] = [subject, twin].map((object) => {
    if (!object) return undefined;
    if (properties.length === 1) return shown(object, properties[0] as Property);
    if (differing.length === 0) return printer.value(object.fields[field]);
    return Object.fromEntries(differing.map((property) => [property.name, shown(object, property)]));
  });
  return { value, original };
}

/** The names by which a call may choose an override on its own node: `scale`, `Label.string`, `Label`. */
export function namesOf(project: Project, { kind, subject, added, fields }: Override): string[] {
  const object = added ?? subject;
  if (!object || kind === 'child') return [];
  const [field = ''] = fields;
  const names =
    kind === 'property'
      ? [
          ...propertiesOf(project.classes, object)
            .showing([field])
            .map(({ name }) => name),
          field,
        ]
      : [];
  if (!(object instanceof SceneComponent)) return names;
  const label = object.removed
    ? shortClassName(project.classes, object.type)
    : componentLabel(project.classes, object);
  return [...names.map((name) => `${label}.${name}`), label];
}

export function nodeOfOverride({ subject, added, instance }: Override): SceneNode {
  return nodeOf(added ?? subject ?? instance.root);
}
