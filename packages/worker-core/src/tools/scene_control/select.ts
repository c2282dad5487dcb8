import { Refusal } from '@cocos-mcp/contract';
import type { SceneNode } from '@cocos-mcp/project-model/tree';
import { openable } from '../../editor/documents';
import { listText } from '../../lists';
import { findDocument, openDocument } from '../../lookup/documents';
import { findNode } from '../../lookup/nodes';
import type { Handler } from '../../ports/context';
import { requireEditor } from '../../ports/host';

export const select: Handler<'scene_control.select'> = async (input, context) => {
  const editor = requireEditor(context.host);
  const { documents } = await editor.overview();
  const front = documents.find(({ active }) => active)?.asset;
  const asset = input.document === undefined ? front : findDocument(context.project, input.document);
  if (!asset)
    throw new Refusal('INVALID_ARGUMENT', 'Creator shows no saved document.', 'Name one as document.');
  const find = async (): Promise<SceneNode[]> => {
    const { tree } = await openDocument(context, asset);
    return input.nodes.map((reference) => findNode(tree, reference));
  };
  if (asset.uuid !== front?.uuid) {
    // A wrong name must not cost the person their place. A tab may be unreadable until it is in front.
    if (!documents.some((loaded) => loaded.asset?.uuid === asset.uuid && loaded.unsaved)) await find();
    await editor.open(openable(context, asset.uuid), input.dirtyPolicy ?? 'reject');
  }
  const wanted = await find();
  await editor.select(wanted);
  const selected = (await editor.selection()).nodes.map(({ id, path }) => ({ id, path }));
  const missed = wanted.filter((node) => !selected.some(({ id }) => id === node.id));
  const warning = `Creator did not select ${listText(missed, 10, ({ path }) => path)}.`;
  return { active: asset.url, selected, warnings: missed.length > 0 ? [warning] : undefined };
};
