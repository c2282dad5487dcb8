import { shortList, urlsOf } from '../lists';
import type { EditorPort, LoadedDocument } from '../ports/editor';

const MAX_SELECTED = 20;
const UNTITLED = '(untitled scene)';

/** The editor's part of `project_query.info`: what the person has open and selected. */
export async function describeEditor(editor: EditorPort): Promise<Record<string, unknown>> {
  const { mode, documents } = await editor.overview();
  const { nodes, assets } = await editor.selection();
  const some = <Item>(items: Item[]): (Item | string)[] | undefined => shortList(items, MAX_SELECTED);
  const urls = (wanted: (document: LoadedDocument) => boolean): string[] | undefined =>
    some(documents.filter(wanted).map(({ asset }) => asset?.url ?? UNTITLED));
  const selection = {
    nodes: some(nodes.map(({ id, path }) => ({ id, path }))),
    assets: some(urlsOf(assets)),
  };
  return {
    mode,
    active: urls(({ active }) => active)?.[0],
    background: urls(({ active }) => !active),
    unsaved: urls(({ unsaved }) => unsaved),
    diskChanged: urls(({ diskChanged }) => diskChanged),
    selection: selection.nodes || selection.assets ? selection : undefined,
  };
}
