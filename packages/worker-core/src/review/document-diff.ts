import { join } from 'node:path';
import { type Change, Refusal } from '@cocos-mcp/contract';
import { attempt, ModelError } from '@cocos-mcp/project-model';
import { isHidden, isUnder } from '@cocos-mcp/project-model/assets';
import { CocosDocument } from '@cocos-mcp/project-model/documents';
import { Commit, changedFiles } from '@cocos-mcp/project-model/files';
import { extensionOf, isDocumentUrl } from '@cocos-mcp/project-model/kinds';
import type { SceneTree } from '@cocos-mcp/project-model/tree';
import { changesSince } from '../manifest/changes';
import { type Revision, shortHash } from './revisions';

export interface DocumentDiff {
  url: string;
  /** Each is expanded with the prefabs of its own revision. */
  before?: SceneTree;
  after?: SceneTree;
  changes: Change[];
  /** Why it could not be compared. */
  unreadable?: string;
}

/** Nothing only if the revision has no such file. */
function treeAt(revision: Revision, url: string): SceneTree | undefined {
  const { assets, files, documents, root } = revision.project;
  const name = revision.commit ? `${url} at ${shortHash(revision)}` : url;
  // The url of an extension's file does not spell its path.
  const mount = assets.mounts().find((each) => isUnder(url, each.url));
  const path = mount ? join(mount.path, url.slice(mount.url.length)) : join(root, url.slice('db://'.length));
  if (!(files instanceof Commit ? files.holds(path) : files.info(path))) return undefined;
  if (!assets.fileAt(url)) {
    const refusal = attempt(() => assets.pathOf(url));
    // Else its name has only another case in this revision.
    if (refusal instanceof ModelError && refusal.code === 'PATH_OUTSIDE_PROJECT') throw refusal;
  }
  return documents.tree(new CocosDocument(name, files.requireUtf8(path, name)));
}

/** Where another revision has a document: wherever its meta is, or else at the same url. */
function urlIn({ project: { assets } }: Revision, url: string, uuid: string | undefined): string {
  return uuid === undefined || assets.byUrl(url)?.uuid === uuid ? url : (assets.byUuid(uuid)?.url ?? url);
}

export function diffDocument(
  from: Revision,
  to: Revision,
  url: string,
  after: SceneTree | undefined = treeAt(to, url),
): DocumentDiff & { former: string } {
  const former = urlIn(from, url, to.project.assets.byUrl(url)?.uuid);
  const before = treeAt(from, former);
  const diff = { url, former, before, after };
  if (before && after) return { ...diff, changes: changesSince(to.project, before, after) };
  // It may be the file behind a meta that cannot be read.
  const doubt = (before ? to : from).project.assets
    .problems('unreadable_meta')
    .find((problem) => extensionOf(problem.url) === extensionOf(url));
  if (doubt) throw new Refusal('UNREADABLE_FILE', `In that revision, ${doubt.message}`);
  const tree = before ?? after;
  if (!tree) throw new Refusal('ASSET_NOT_FOUND', `Neither revision has ${url}.`);
  return {
    ...diff,
    changes: [{ kind: after ? 'created' : 'deleted', asset: url, nodes: tree.nodes().length }],
  };
}

/** Every scene and prefab whose file differs. `live` has an editor's copies, by url, to take in place of files. */
export function diffDocuments(
  from: Revision,
  to: Revision,
  live: ReadonlyMap<string, SceneTree> = new Map(),
): DocumentDiff[] {
  const changed = changedFiles(to.project.root, from.commit as string, to.commit).map(
    (name) => `db://${name}`,
  );
  const urls = [
    ...new Set([...changed.filter((url) => isDocumentUrl(url) && !isHidden(url)), ...live.keys()]),
  ].sort();
  const diffs: DocumentDiff[] = [];
  for (const url of urls) {
    try {
      const after = live.get(url) ?? treeAt(to, url);
      // One that moved is listed at its new place.
      if (!after && urlIn(to, url, from.project.assets.byUrl(url)?.uuid) !== url) continue;
      const { former, ...diff } = diffDocument(from, to, url, after);
      if (former !== url) diff.changes.unshift({ kind: 'moved', before: former, after: url });
      if (diff.changes.length > 0) diffs.push(diff);
    } catch (error) {
      if (!(error instanceof ModelError || error instanceof Refusal)) throw error;
      diffs.push({ url, changes: [], unreadable: error.message });
    }
  }
  return diffs;
}
