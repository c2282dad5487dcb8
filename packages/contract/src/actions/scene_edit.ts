import { Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import { document, node, projectId, strictObject, writeFields } from '../fields';
import { WriteResultSchema } from '../manifest';
import { NodeFilterSchema, SceneOpSchema, spec } from '../scene-ops';
import { example, menu, under, writeDocument } from './shared';

const knownMenu = { ...example, document: menu, expectedRevisions: { [menu]: '<revision>' } };

export const sceneEdit = [
  defineAction({
    ...writeDocument,
    name: 'scene_edit.apply',
    summary: 'make a subtree match spec, by child name; deletes only with prune',
    details:
      'Creates what is missing and changes what differs, so a second run is unchanged. The spec describes a child of parent; with node in place of parent, that node itself. References may name nodes that the call creates. A spec also takes worldPosition, lookAt and standOn, as in batch.',
    confirm: 'Ask before pruning nodes that the person made.',
    input: strictObject({
      projectId,
      document,
      parent: Type.Optional(node),
      node: Type.Optional(node),
      spec,
      prune: Type.Optional(
        Type.Boolean({ description: 'Delete the children that a children list leaves out.' }),
      ),
      ...writeFields,
    }),
    example: {
      ...knownMenu,
      parent: 'Canvas',
      spec: {
        name: 'Play',
        template: 'Button',
        position: [0, -100, 0],
        components: { Button: { clickEvents: [{ target: 'Canvas', component: 'Menu', handler: 'play' }] } },
        children: [{ name: 'Label', components: { Label: { string: 'Play', color: '#ff8800' } } }],
      },
    },
  }),
  defineAction({
    ...writeDocument,
    name: 'scene_edit.batch',
    summary: 'ops in order',
    details:
      'create(parent,spec,index?,bone?) set(node,props?,components?) move(node,parent?,index?,keepWorld?,bone?) duplicate(node,name?,parent?) delete(node) add_component(node,component,props?) remove_component(node,component). One bad op refuses them all. In 3D, props and specs also take worldPosition, lookAt (a node, a point, or {at,front:"+z",upright}) and standOn (a node), and a collider takes fit:true.',
    confirm: 'Ask before deleting nodes that the person made.',
    input: strictObject({
      projectId,
      document,
      ops: Type.Array(SceneOpSchema, { minItems: 1 }),
      ...writeFields,
    }),
    example: {
      ...knownMenu,
      ops: [
        {
          op: 'set',
          node: 'Canvas/Title',
          props: { active: false },
          components: { Label: { fontSize: 36 } },
        },
      ],
    },
  }),
  defineAction({
    name: 'scene_edit.bulk',
    summary: 'ops on each match in all documents; dryRun first',
    details:
      'Ops default to the matched node, and may name others from it with ./ and ../. A match that a prefab supplies is changed once, in that prefab, unless the prefab is outside under. The dry run gives one revision, "*", for all the files.',
    confirm: 'Show the person the dry run before changing many documents.',
    permission: 'scene',
    effect: 'write',
    scope: 'project',
    input: strictObject({
      projectId,
      find: NodeFilterSchema,
      ops: Type.Array(SceneOpSchema, { minItems: 1 }),
      under,
      ...writeFields,
    }),
    output: WriteResultSchema,
    example: {
      ...example,
      find: { component: 'Label', where: { fontSize: 20 } },
      ops: [{ op: 'set', components: { Label: { fontSize: 24 } } }],
      dryRun: true,
    },
  }),
] as const;
