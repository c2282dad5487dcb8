import { type Static, Type } from '@sinclair/typebox';
import { dictionary, node, strictObject, stringEnum } from './fields';

/** Conditions on a node; all of them must hold. */
export const NodeFilterSchema = strictObject({
  name: Type.Optional(Type.String({ description: 'Node name, in any letter case; * matches any text.' })),
  component: Type.Optional(Type.String({ description: 'A component class, subclasses included.' })),
  where: Type.Optional(
    dictionary(
      'Property values, such as {"fontSize":40}: of the component if given, else of the node or any component. A number also takes {above, below, atLeast, atMost}.',
    ),
  ),
  asset: Type.Optional(Type.String({ description: 'An asset that the node uses or is an instance of.' })),
});
export type NodeFilter = Static<typeof NodeFilterSchema>;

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

export const spec = Type.Unsafe<NodeSpec>({
  type: 'object',
  description:
    '{name, template?|prefab?, position?, rotation?, scale?, active?, layer?, size?, anchor?, components?:{Label:{string:"Hi"}}, children?:[spec]}',
});

export const SceneOpSchema = strictObject({
  op: stringEnum(['create', 'set', 'move', 'duplicate', 'delete', 'add_component', 'remove_component']),
  node: Type.Optional(node),
  parent: Type.Optional(node),
  index: Type.Optional(Type.Integer({ minimum: 0, description: 'Place among the siblings. Default last.' })),
  bone: Type.Optional(Type.String({ description: 'For create and move: the bone of parent to follow.' })),
  keepWorld: Type.Optional(Type.Boolean({ description: 'For move: keep the world transform.' })),
  spec: Type.Optional(spec),
  name: Type.Optional(Type.String({ description: 'For duplicate: the name of the copy.' })),
  component: Type.Optional(Type.String()),
  props: Type.Optional(dictionary("The node's properties, or with component, that component's.")),
  components: Type.Optional(dictionary<Record<string, unknown>>('Values by component.', { type: 'object' })),
});
export type SceneOp = Static<typeof SceneOpSchema>;
