import { type Change, jsonReply } from '@cocos-mcp/contract';
import { CocosDocument, revisionOf } from '@cocos-mcp/project-model';
import type { Handler } from '../context';
import { pageOf } from '../paging';
import { revisionOfContent } from '../pipeline/revisions';
import { changesSince } from '../scene/describe-changes';
import { openDocument } from '../scene/open-document';
import { assetTextAt, resolveCommit } from './git';

const SAVED = 'saved';

export const diff: Handler<'scene_query.diff'> = async (input, context) => {
  const { project } = context;
  const { asset, tree } = await openDocument(context, input.document);
  const revision = revisionOf(tree);
  let against = input.against ?? SAVED;
  let changes: Change[];
  if (against === SAVED) {
    const saved = project.documents.tree(project.documents.read(asset));
    // An editor's copy differs from the file in what the engine recomputes, with nobody having edited it.
    changes = revisionOf(saved) === revision ? [] : changesSince(project, saved, tree);
  } else {
    const commit = await resolveCommit(project.root, against);
    const text = await assetTextAt(project.root, commit, asset.url, asset.uuid);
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
  return jsonReply({ revision, against, total: changes.length, changes: entries, cursor });
};
