import { type Static, Type } from '@sinclair/typebox';
import { defineAction } from '../action';
import { dictionary, document, node, projectId, strictObject, stringEnum, writeFields } from '../fields';
import { WriteResultSchema } from '../manifest';

/** Property values by component. */
export type ComponentValues = Record<string, Record<string, unknown>>;

/** A node as it should be. Other keys are node properties: position, rotation, scale, active, layer, size… */
export interface NodeSpec {
  name?: string;
  template?: string;
  prefab?: string;
  components?: ComponentValues;
  children?: NodeSpec[];
  [property: string]: unknown;
}

const spec = Type.Unsafe<NodeSpec>({
  type: 'object',
  description:
    '{name, template?|prefab?, position?, rotation?, scale?, active?, layer?, size?, anchor?, components?:{Label:{string:"Hi"}}, children?:[spec]}',
});

export const SceneOpSchema = strictObject({
  op: stringEnum(['create', 'set', 'move', 'duplicate', 'delete', 'add_component', 'remove_component']),
  node: Type.Optional(node),
  parent: Type.Optional(node),
  index: Type.Optional(Type.Integer({ minimum: 0, description: 'Place among the siblings. Default last.' })),
  spec: Type.Optional(spec),
  name: Type.Optional(Type.String({ description: 'For duplicate: the name of the copy.' })),
  component: Type.Optional(Type.String()),
  props: Type.Optional(dictionary("The node's properties, or with component, that component's.")),
  components: Type.Optional(dictionary<Record<string, unknown>>('Values by component.', { type: 'object' })),
});
export type SceneOp = Static<typeof SceneOpSchema>;

const write = { permission: 'scene', effect: 'write', scope: 'document', output: WriteResultSchema } as const;
const url = 'db://assets/scenes/Menu.scene';
const exampleTarget = { projectId: '<projectId>', document: url, expectedRevisions: { [url]: '<revision>' } };

export const sceneEditActions = [
  defineAction({
    ...write,
    name: 'scene_edit.apply',
    summary: 'make a subtree match spec, by child name; deletes only with prune',
    details:
      'Creates what is missing and changes what differs, so a second run is unchanged. The spec describes a child of parent; with node in place of parent, that node itself. References may name nodes that the call creates.',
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
      ...exampleTarget,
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
    ...write,
    name: 'scene_edit.batch',
    summary: 'ops in order',
    details:
      'create(parent,spec,index?) set(node,props?,components?) move(node,parent?,index?) duplicate(node,name?,parent?) delete(node) add_component(node,component,props?) remove_component(node,component). One bad op refuses them all.',
    confirm: 'Ask before deleting nodes that the person made.',
    input: strictObject({
      projectId,
      document,
      ops: Type.Array(SceneOpSchema, { minItems: 1 }),
      ...writeFields,
    }),
    example: {
      ...exampleTarget,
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
    ...write,
    name: 'scene_control.create',
    summary: 'new scene (2d has a Canvas) or prefab',
    input: strictObject({
      projectId,
      document: Type.String({ description: 'A db://assets url that ends in .scene or .prefab.' }),
      template: Type.Optional(stringEnum(['2d', '3d'], 'Default 2d.')),
      ...writeFields,
    }),
    example: { projectId: '<projectId>', document: 'db://assets/A.scene', template: '2d' },
  }),
] as const;
