import { Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import {
  cursor,
  described,
  dictionary,
  document,
  node,
  projectId,
  strictObject,
  stringEnum,
  writeFields,
} from '../fields';
import { WriteResultSchema } from '../manifest';

const write = { permission: 'scene', effect: 'write', scope: 'document', output: WriteResultSchema } as const;
const text = Type.Optional(Type.String());
const texts = Type.Optional(Type.Array(Type.String()));
const level = 'db://assets/scenes/Level.scene';
const example = { projectId: '<projectId>', document: level };
const writeExample = { ...example, expectedRevisions: { [level]: '<revision>' } };

const chosenOverrides = strictObject({
  projectId,
  document,
  node: described(node, 'An instance, or a node inside one for the overrides at and below it.'),
  overrides: Type.Optional(
    Type.Array(Type.String(), {
      minItems: 1,
      description:
        'Ids from scene_query overrides, or properties of the node: scale, Label.string. Default all.',
    }),
  ),
  ...writeFields,
});

export const prefabActions = [
  defineAction({
    name: 'scene_query.overrides',
    summary: 'how instances differ from their prefabs',
    details:
      "For the instances at or below node, or all. An instance's own name, position and rotation are not overrides.",
    permission: 'read',
    effect: 'read',
    scope: 'document',
    input: strictObject({ projectId, document, node: Type.Optional(node), cursor }),
    output: Type.Object({
      revision: Type.String(),
      revisions: dictionary<string>('Of the document and the prefabs on this page, for prefab_edit.'),
      total: Type.Integer(),
      overrides: Type.Array(
        Type.Object({
          id: Type.String(),
          kind: stringEnum(['property', 'added_node', 'added_component', 'removed_component']),
          node: Type.String({ description: "The instance's root when the override is stale or unseen." }),
          component: text,
          property: text,
          value: Type.Optional(Type.Unknown()),
          original: Type.Optional(Type.Unknown({ description: "The prefab's value." })),
          state: Type.Optional(
            stringEnum(['stale', 'unseen'], 'unseen: inside a model that is not imported.'),
          ),
        }),
      ),
      instances: dictionary<string>('The prefab of each instance on this page, by path.'),
      cursor: text,
    }),
    example: { ...example, node: 'Canvas/World/EastIsland' },
  }),
  defineAction({
    name: 'asset_query.impact',
    summary: "a prefab's instances; what deleting node would orphan",
    details:
      'Every instance of a prefab or model, nested ones too, with the overrides and references that depend on it. With node or component, only those that depend on that part. A property that an instance overrides does not follow the prefab.',
    permission: 'read',
    effect: 'read',
    scope: 'project',
    input: strictObject({
      projectId,
      asset: Type.String({ description: 'A prefab or model, by db:// url or uuid.' }),
      node: Type.Optional(described(node, 'A node of the prefab.')),
      component: Type.Optional(
        Type.String({ description: "A component of that node, or of the prefab's root." }),
      ),
      cursor,
    }),
    output: Type.Object({
      revisions: dictionary<string>('Of the prefab.'),
      total: dictionary<number>('Documents, instances, overrides and references.'),
      documents: Type.Array(
        Type.Object({
          asset: Type.String(),
          instances: texts,
          nested: Type.Optional(
            Type.Array(Type.String(), { description: 'Instances that other prefabs bring.' }),
          ),
          overrides: texts,
          references: texts,
        }),
      ),
      unreadable: texts,
      cursor: text,
    }),
    example: { projectId: '<projectId>', asset: 'db://assets/prefabs/Coin.prefab', node: 'Sparkle' },
  }),
  defineAction({
    ...write,
    name: 'prefab_edit.create',
    summary: 'node becomes an instance of a new prefab',
    details:
      'References to the node and its content survive. Its references to the outside are null in the prefab, and overrides on the instance.',
    input: strictObject({
      projectId,
      document,
      node,
      prefab: Type.String({ description: 'A new db://assets url that ends in .prefab.' }),
      ...writeFields,
    }),
    example: { ...writeExample, node: 'Canvas/Player', prefab: 'db://assets/prefabs/Player.prefab' },
  }),
  defineAction({
    ...write,
    scope: 'project',
    name: 'prefab_edit.apply',
    summary: "move an instance's overrides into its prefab",
    details:
      'Needs the revisions of the document and the prefab, which scene_query overrides gives. A property that refers to something outside the instance stays an override.',
    confirm: 'Ask first when other documents use the prefab: all its instances change.',
    input: chosenOverrides,
    example: { ...example, node: 'Canvas/World/EastIsland', dryRun: true },
  }),
  defineAction({
    ...write,
    name: 'prefab_edit.revert',
    summary: 'drop overrides',
    details: 'Added nodes and components are deleted, and removed components come back.',
    confirm: 'Ask before reverting changes that the person made.',
    input: chosenOverrides,
    example: { ...writeExample, node: 'Canvas/World/EastIsland/Sign', overrides: ['Label.string'] },
  }),
  defineAction({
    ...write,
    name: 'prefab_edit.unlink',
    summary: 'make an instance plain nodes',
    details: 'Values and references stay. Instances inside it stay linked, unless recursive.',
    input: strictObject({
      projectId,
      document,
      node,
      recursive: Type.Optional(Type.Boolean()),
      ...writeFields,
    }),
    example: { ...writeExample, node: 'Canvas/World/WestIsland' },
  }),
] as const;
