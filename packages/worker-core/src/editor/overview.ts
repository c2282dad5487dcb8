import type { EditorPort, LoadedDocument } from './port';

const MAX_SELECTED = 20;
const UNTITLED = '(untitled scene)';

function someOf<Item>(items: Item[]): (Item | string)[] | undefined {
  const more = items.length - MAX_SELECTED;
  if (items.length === 0) return undefined;
  return more > 0 ? [...items.slice(0, MAX_SELECTED), `and ${more} more`] : items;
}

/** The editor's part of `project_query.info`: what the person has open and selected. */
export async function describeEditor(editor: EditorPort): Promise<Record<string, unknown>> {
  const { mode, documents } = await editor.overview();
  const { nodes, assets } = await editor.selection();
  const urls = (wanted: (document: LoadedDocument) => boolean): string[] | undefined =>
    someOf(documents.filter(wanted).map(({ asset }) => asset?.url ?? UNTITLED));
  const selection = {
    nodes: someOf(nodes.map(({ id, path }) => ({ id, path }))),
    assets: someOf(assets.map(({ url }) => url)),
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
