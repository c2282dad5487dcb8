import { Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import { described, document, node, projectId, strictObject, writeFields } from '../fields';
import { inLevel, writeDocument } from './shared';

const knownLevel = { ...inLevel, expectedRevisions: { [inLevel.document]: '<revision>' } };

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

export const prefabEdit = [
  defineAction({
    ...writeDocument,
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
    example: { ...knownLevel, node: 'Canvas/Player', prefab: 'db://assets/prefabs/Player.prefab' },
  }),
  defineAction({
    ...writeDocument,
    scope: 'project',
    name: 'prefab_edit.apply',
    summary: "move an instance's overrides into its prefab",
    details:
      'Needs the revisions of the document and the prefab, which scene_query overrides gives. A property that refers to something outside the instance stays an override.',
    confirm: 'Ask first when other documents use the prefab: all its instances change.',
    input: chosenOverrides,
    example: { ...inLevel, node: 'Canvas/World/EastIsland', dryRun: true },
  }),
  defineAction({
    ...writeDocument,
    name: 'prefab_edit.revert',
    summary: 'drop overrides',
    details: 'Added nodes and components are deleted, and removed components come back.',
    confirm: 'Ask before reverting changes that the person made.',
    input: chosenOverrides,
    example: { ...knownLevel, node: 'Canvas/World/EastIsland/Sign', overrides: ['Label.string'] },
  }),
  defineAction({
    ...writeDocument,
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
    example: { ...knownLevel, node: 'Canvas/World/WestIsland' },
  }),
] as const;
