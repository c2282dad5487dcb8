import { type Static, Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import { cursor, dictionary, document, node, projectId, strictObject, stringEnum } from '../fields';

const read = { permission: 'read', effect: 'read', scope: 'document' } as const;
const exampleTarget = { projectId: '<projectId>', document: 'db://assets/scenes/Menu.scene' };
const nextPage = Type.Optional(Type.String());

/** Conditions on a node; all of them must hold. */
export const NodeFilterSchema = strictObject({
  name: Type.Optional(Type.String({ description: 'Node name, in any letter case; * matches any text.' })),
  component: Type.Optional(Type.String({ description: 'A component class, subclasses included.' })),
  where: Type.Optional(
    dictionary(
      'Property values, such as {"fontSize":40}: of the component if given, else of the node or any component.',
    ),
  ),
  asset: Type.Optional(Type.String({ description: 'An asset that the node uses or is an instance of.' })),
});
export type NodeFilter = Static<typeof NodeFilterSchema>;

export const sceneQueryActions = [
  defineAction({
    ...read,
    name: 'scene_query.tree',
    summary: 'outline of names, ids, components',
    details:
      'Depth-first, prefab instances expanded. An outline line is: name, id, components (UITransform left out), marks in brackets.',
    input: strictObject({
      projectId,
      document,
      root: Type.Optional(node),
      depth: Type.Optional(Type.Integer({ minimum: 1, description: 'Levels to show. Default all.' })),
      format: Type.Optional(stringEnum(['outline', 'json'])),
      cursor,
    }),
    output: Type.Object({
      revision: Type.String(),
      nodes: Type.Array(
        Type.Object({
          id: Type.String(),
          name: Type.String(),
          path: Type.String(),
          active: Type.Boolean(),
          position: Type.Array(Type.Number()),
          components: Type.Array(Type.String()),
        }),
      ),
      cursor: nextPage,
    }),
    example: exampleTarget,
  }),
  defineAction({
    ...read,
    name: 'scene_query.get',
    summary: 'non-default values; node "/" has scene globals',
    input: strictObject({
      projectId,
      document,
      node,
      component: Type.Optional(Type.String({ description: 'Show this component only.' })),
      defaults: Type.Optional(Type.Boolean({ description: 'Show default values too.' })),
      property: Type.Optional(
        Type.String({ description: 'Show this value only; a long one comes in pages.' }),
      ),
      cursor,
    }),
    output: Type.Object({
      revision: Type.String(),
      node: dictionary('In the shape of an apply spec.'),
      cursor: nextPage,
    }),
    example: { ...exampleTarget, node: 'Canvas/Title' },
  }),
  defineAction({
    ...read,
    scope: 'project',
    name: 'scene_query.find',
    summary: 'in one document or all; name takes *',
    input: strictObject({
      projectId,
      document: Type.Optional(document),
      ...NodeFilterSchema.properties,
      cursor,
    }),
    output: Type.Object({
      total: Type.Integer(),
      matches: Type.Array(Type.Object({ document: Type.String(), id: Type.String(), path: Type.String() })),
      revisions: dictionary<string>('Of the documents on this page.'),
      unreadable: Type.Optional(Type.Array(Type.String())),
      cursor: nextPage,
    }),
    example: { projectId: '<projectId>', component: 'Label', where: { fontSize: 40 } },
  }),
  defineAction({
    ...read,
    scope: 'project',
    name: 'scene_query.describe_class',
    summary: 'properties; no class lists components and templates',
    input: strictObject({
      projectId,
      class: Type.Optional(Type.String({ description: 'An engine or script class, or Node.' })),
    }),
    output: dictionary('The class, what it requires, and the type and default of each property.'),
    example: { projectId: '<projectId>', class: 'Label' },
  }),
] as const;
