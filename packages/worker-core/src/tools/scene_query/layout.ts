import type { ActionOutput } from '@cocos-mcp/contract';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { type Insets, layOut, type UiLayout, type UiNode } from '@cocos-mcp/project-model/layout';
import { layoutProblems, Silence } from '@cocos-mcp/project-model/rules';
import type { Pair } from '@cocos-mcp/project-model/space';
import type { SceneNode } from '@cocos-mcp/project-model/tree';
import { distinct, listText, rounded } from '../../lists';
import { openDocument } from '../../lookup/documents';
import { findNode } from '../../lookup/nodes';
import { pageOf } from '../../paging';
import { isSkewed, MAX_LISTED } from '../../pictures/subject';
import type { Handler } from '../../ports/context';

type Layout = ActionOutput<'scene_query.layout'>;

const MAX_UNMATCHED = 8;
const PHONE: Pair = [2340, 1080];
const TABLET: Pair = [2048, 1536];

/** The default devices are held the way the game is designed. */
function resolutionsFor(design: Pair, given: number[][] | undefined): Pair[] {
  const devices = [PHONE, TABLET].map((size) => (design[0] >= design[1] ? size : size.toReversed()));
  return distinct([design, ...(given ?? devices)] as Pair[]);
}

/** The same nodes are active at every resolution, so an index means one node in each layout. */
function nodeEntry(layouts: UiLayout[], node: UiNode, index: number): Layout['nodes'][number] {
  const [rect = [], ...others] = layouts.map(({ nodes }) => rounded((nodes[index] ?? node).worldRect()));
  const varies = others.some((other) => other.join() !== rect.join());
  return { path: node.path, rect, others: varies ? others : undefined, estimated: node.estimated };
}

export const readLayout: Handler<'scene_query.layout'> = async (input, context) => {
  const { project } = context;
  const { asset, tree } = await openDocument(context, input.document);
  const root = input.root === undefined ? tree.root : findNode(tree, input.root);
  const { width, height } = project.settings.designResolution();
  const resolutions = resolutionsFor([width, height], input.resolutions);
  const strings = new Map(Object.entries(input.strings ?? {}));
  const unmatched = new Set(strings.keys());
  const translate = ({ id, path }: SceneNode, text: string): string | undefined => {
    const keys = [id, path, text].filter((key) => strings.has(key));
    for (const key of keys) unmatched.delete(key);
    return keys[0] === undefined ? undefined : strings.get(keys[0]);
  };
  const options = { safeArea: input.safeArea as Insets | undefined, translate: input.strings && translate };
  const layouts = resolutions.map((resolution) => layOut(project, tree, resolution, root, options));
  const silence = new Silence(project.files);
  const found = silence.filter(
    layoutProblems(project, layouts).filter(({ object }) => root.contains(object)),
    asset.url,
  );
  const problems = found
    .filter(({ mayBeMeant }) => !mayBeMeant || input.root !== undefined)
    .map(({ kind, object, message, other, estimated, resolutions: affected }) => () => ({
      kind,
      asset: asset.url,
      node: object.path,
      id: object.id,
      message,
      other,
      resolutions: affected.length < resolutions.length ? affected : undefined,
      estimated: kind === 'not_rendered' || kind === 'missing_glyph' ? undefined : estimated,
    }));
  const nodes = (layouts[0]?.nodes ?? []).flatMap((node, index) =>
    !input.problemsOnly && node.hasSize && root.contains(node.source)
      ? [() => nodeEntry(layouts, node, index)]
      : [],
  );
  const has3d = root
    .subtree()
    .some(
      ({ components, instance }) =>
        instance?.content === 'unknown' ||
        components.some(({ type }) => project.classes.isA(type, 'cc.MeshRenderer')),
    );
  const skewed = (layouts[0]?.nodes ?? []).filter(isSkewed).map(({ path }) => path);
  const notes = has3d ? ['This is the UI alone. For the 3D content, call scene_query space.'] : [];
  if (skewed.length > 0) notes.push(`Rectangles are without the skew of ${listText(skewed, MAX_LISTED)}.`);
  const revision = revisionOf(tree);
  const { entries, cursor } = pageOf([...problems, ...nodes], input.cursor, (render) => render(), revision);
  return {
    revision,
    resolutions,
    note: (!input.cursor && notes.join(' ')) || undefined,
    problems: entries.filter((entry) => 'kind' in entry),
    silenced: silence.count || undefined,
    likelyMeant: found.length - problems.length || undefined,
    nodes: entries.filter((entry) => 'rect' in entry),
    unmatched: unmatched.size > 0 ? listText([...unmatched], MAX_UNMATCHED) : undefined,
    cursor,
  };
};
