import { type ActionOutput, shortened } from '@cocos-mcp/contract';
import { knownStartScene } from '@cocos-mcp/game-runner';
import { attempt, ModelError } from '@cocos-mcp/project-model';
import { ASSETS_URL, bundlePlaceOf, bundlesIn, isUnder } from '@cocos-mcp/project-model/assets';
import { type Asset, isScene } from '@cocos-mcp/project-model/kinds';
import { unsearched } from '../../assets/blind-spots';
import { scopeOf } from '../../assets/entries';
import { fitting, shortList } from '../../lists';
import { liveProject } from '../../lookup/live-project';
import { DocumentSummary } from '../../overview/document-summary';
import { Flow } from '../../overview/flow';
import { pageOf } from '../../paging';
import type { Handler } from '../../ports/context';

type Entry = ActionOutput<'project_query.overview'>['documents'][number];

/** For many documents and for one: the characters of a list, and the names in a line. */
const MOST = { many: { room: 1200, names: 1 }, one: { room: 7000, names: 5 } };

export const overview: Handler<'project_query.overview'> = async (input, context) => {
  const project = await liveProject(context);
  const scope = scopeOf(project, input.under);
  const flow = new Flow(project);
  const start = knownStartScene(project);
  const documents = flow.documents(start).filter(({ url }) => isUnder(url, scope));
  const most = documents.length === 1 ? MOST.one : MOST.many;
  const summary = new DocumentSummary(flow, most.names);
  let isCut = false;
  const lines = (all: string[]): string[] | undefined => {
    const short = all.map((line) => shortened(line, 600));
    const kept = fitting(short, most.room).length;
    isCut ||= kept < all.length;
    return shortList(short, kept);
  };
  const entryOf = (asset: Asset): Entry => {
    const place = {
      document: asset.url,
      bundle: bundlePlaceOf(project.assets, asset.url)?.bundle,
      loadedBy: lines(flow.loadersOf(asset)),
    };
    const tree = attempt(() => project.documents.saved(asset));
    if (tree instanceof ModelError) return { ...place, unreadable: tree.message };
    const lists = Object.entries(summary.lists(tree)).map(([name, all]) => [name, lines(all)]);
    return { ...place, nodes: tree.nodes().length, ...Object.fromEntries(lists) };
  };
  const { entries, cursor } = pageOf(documents, input.cursor, entryOf, ({ url }) => url);
  const scenes = documents.filter(isScene).length;
  const bundles = [...bundlesIn(project.assets)].map(([name, { url }]) => `${name} at ${url}`);
  return {
    ...(!input.cursor && {
      startScene: start?.url,
      scenes,
      prefabs: documents.length - scenes,
      bundles: scope === ASSETS_URL ? shortList(bundles) : undefined,
      unreadable: shortList(unsearched(project, scope), 5),
    }),
    documents: entries,
    next: isCut && documents.length > 1 ? 'Give one document as under for more of its lists.' : undefined,
    cursor,
  };
};
