import { type ActionInput, Refusal } from '@cocos-mcp/contract';
import { findNode } from '../../lookup/nodes';
import type { Handler } from '../../ports/context';
import { SpecApplier } from '../../scene/apply-spec';
import { editDocument } from '../../scene/edit-document';
import type { SceneEdit } from '../../scene/scene-edit';

function applySpec(edit: SceneEdit, { parent, node, spec, prune }: ActionInput<'scene_edit.apply'>): void {
  const { tree } = edit;
  const applier = new SpecApplier(edit, prune);
  const name = spec.name ?? spec.template ?? spec.prefab ?? spec.type;
  const isOfRoot = name === undefined || (!tree.root.isScene && spec.name === tree.root.name);
  if (parent !== undefined && node !== undefined)
    throw new Refusal('INVALID_ARGUMENT', 'Give parent or node, not both.');
  if (node !== undefined) applier.applyTo(findNode(tree, node), spec);
  else if (parent !== undefined) applier.applyUnder(findNode(tree, parent), spec);
  // What `get` gave says which node it describes.
  else if (typeof spec.id === 'string' && tree.byId(spec.id)) applier.applyTo(findNode(tree, spec.id), spec);
  else if (isOfRoot) applier.applyTo(tree.root, spec);
  else applier.applyUnder(tree.root, spec);
}

export const apply: Handler<'scene_edit.apply'> = (input, context) =>
  editDocument(context, input, (edit) => applySpec(edit, input));
