import { type Change, Refusal } from '@cocos-mcp/contract';
import { Project } from '@cocos-mcp/project-model';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { CocosDocument } from '@cocos-mcp/project-model/documents';
import { Commit, resolveCommit } from '@cocos-mcp/project-model/files';
import { type Asset, extensionOf } from '@cocos-mcp/project-model/kinds';
import { openDocument } from '../../lookup/documents';
import { changesSince } from '../../manifest/changes';
import { pageOf } from '../../paging';
import { revisionOfContent } from '../../pipeline/revisions';
import type { Handler } from '../../ports/context';

const SAVED = 'saved';

/** A document's text in a commit: at its url, or wherever its meta was. Nothing only if the commit did not have it. */
function textAt({ files, assets }: Project, { url, uuid, path = '' }: Asset): string | undefined {
  const former = assets.byUrl(url)?.uuid === uuid ? path : (assets.byUuid(uuid)?.path ?? path);
  const text = files.text(former, url);
  const doubt =
    text === undefined &&
    assets.problems('unreadable_meta').find((problem) => extensionOf(problem.url) === extensionOf(url));
  if (doubt) throw new Refusal('UNREADABLE_FILE', `In that commit, ${doubt.message}`);
  return text;
}

export const diff: Handler<'scene_query.diff'> = async (input, context) => {
  const { project } = context;
  const { asset, tree } = await openDocument(context, input.document);
  const revision = revisionOf(tree);
  let against = input.against ?? SAVED;
  let changes: Change[];
  if (against === SAVED) {
    const saved = project.documents.saved(asset);
    // An editor's copy differs from the file in what the engine recomputes, with nobody having edited it.
    changes = revisionOf(saved) === revision ? [] : changesSince(project, saved, tree);
  } else {
    const commit = resolveCommit(project.root, against);
    const text = textAt(new Project(new Commit(project.root, commit)), asset);
    against = commit.slice(0, 12);
    changes =
      text === undefined
        ? [{ kind: 'created', asset: asset.url, nodes: tree.nodes().length }]
        : changesSince(
            project,
            project.documents.tree(new CocosDocument(`${asset.url} at ${against}`, text)),
            tree,
          );
  }
  const version = revisionOfContent(revision, against, String(changes.length));
  const { entries, cursor } = pageOf(changes, input.cursor, (change) => change, version);
  return { revision, against, total: changes.length, changes: entries, cursor };
};
