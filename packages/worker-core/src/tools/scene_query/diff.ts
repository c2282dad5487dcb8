import { type ActionInput, LIMITS, Refusal } from '@cocos-mcp/contract';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { isDocumentUrl } from '@cocos-mcp/project-model/kinds';
import type { SceneTree } from '@cocos-mcp/project-model/tree';
import { shortList } from '../../lists';
import { findDocument, openDocument } from '../../lookup/documents';
import { changesSince } from '../../manifest/changes';
import { pageOf } from '../../paging';
import { revisionOfContent } from '../../pipeline/revisions';
import type { ActionContext, Handler } from '../../ports/context';
import { type DocumentDiff, diffDocument, diffDocuments } from '../../review/document-diff';
import { NewContent } from '../../review/new-content';
import { type Revision, revisionAt, shortHash } from '../../review/revisions';

type Input = ActionInput<'scene_query.diff'>;

const SAVED = 'saved';
const MAX_UNREADABLE = 20;

/** The document that the call names, or else those that an editor holds, as the host shows them. */
async function liveTrees(
  context: ActionContext,
  document: string | undefined,
): Promise<Map<string, SceneTree>> {
  const trees = new Map<string, SceneTree>();
  for (const reference of document === undefined ? await context.host.assets.loaded() : [document]) {
    const { asset, tree } = await openDocument(context, reference);
    trees.set(asset.url, tree);
  }
  return trees;
}

async function unsavedEdits(context: ActionContext, { document }: Input): Promise<DocumentDiff[]> {
  const { project } = context;
  return [...(await liveTrees(context, document))].map(([url, after]) => {
    const before = project.documents.saved(findDocument(project, url));
    // An editor's copy differs from the file in what the engine recomputes, with nobody having edited it.
    return {
      url,
      after,
      changes: revisionOf(before) === revisionOf(after) ? [] : changesSince(project, before, after),
    };
  });
}

async function changesBetween(
  context: ActionContext,
  { document }: Input,
  from: Revision,
  to: Revision,
): Promise<DocumentDiff[]> {
  if (to.commit && document !== undefined) {
    // The folder may no longer have it.
    const named = to.project.assets.find(document) ?? from.project.assets.find(document);
    const uuid = (named ?? findDocument(context.project, document)).uuid;
    const { url } = to.project.assets.byUuid(uuid) ?? named ?? findDocument(context.project, document);
    if (!isDocumentUrl(url)) throw new Refusal('INVALID_ARGUMENT', `${url} is no scene or prefab.`);
    return [diffDocument(from, to, url)];
  }
  if (to.commit) return diffDocuments(from, to);
  const live = await liveTrees(context, document);
  if (document !== undefined) return [...live].map(([url, tree]) => diffDocument(from, to, url, tree));
  const edited = (await unsavedEdits(context, {} as Input)).filter(({ changes }) => changes.length > 0);
  return diffDocuments(from, to, new Map(edited.map(({ url, after }) => [url, after as SceneTree])));
}

export const diff: Handler<'scene_query.diff'> = async (input, context) => {
  const { project } = context;
  const { document, against = SAVED } = input;
  if (against === SAVED && input.to !== undefined)
    throw new Refusal('INVALID_ARGUMENT', 'With to, against must be a Git revision too.');
  const from = against === SAVED ? undefined : revisionAt(project, against);
  const to = input.to === undefined ? { project } : revisionAt(project, input.to);
  const diffs = from ? await changesBetween(context, input, from, to) : await unsavedEdits(context, input);
  const changes = diffs.flatMap(({ url, after, changes: own }) => {
    const content = new NewContent(to.project, after);
    return own.map((change) => ({
      content,
      change: document === undefined ? { asset: url, ...change } : change,
    }));
  });
  const revisions = diffs.map(({ after }) => (after ? revisionOf(after) : ''));
  const version = revisionOfContent(revisions.join(), `${from?.commit} ${to.commit}`, String(changes.length));
  const { entries, cursor } = pageOf(
    changes,
    input.cursor,
    ({ content, change }) => content.filledIn(change, LIMITS.pageCharacters),
    version,
  );
  return {
    revision: document === undefined || to.commit ? undefined : revisions[0],
    against: from ? (shortHash(from) as string) : SAVED,
    to: shortHash(to),
    total: changes.length,
    changes: entries,
    notCompared: shortList(
      diffs.flatMap(({ url, unreadable }) => (unreadable ? `${url}: ${unreadable}` : [])),
      MAX_UNREADABLE,
    ),
    cursor,
  };
};
