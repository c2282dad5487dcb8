import type { Change } from '@cocos-mcp/contract';
import { ModelError, type Project } from '@cocos-mcp/project-model';
import type { CocosDocument } from '@cocos-mcp/project-model/documents';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import {
  documentsUsing,
  losesAddresses,
  pinned,
  recordsOf,
  unreadDocuments,
} from '@cocos-mcp/project-model/prefabs';
import { newlyBrokenHandlers } from '@cocos-mcp/project-model/rules';
import { SceneTree } from '@cocos-mcp/project-model/tree';
import { distinct } from '../lists';
import { subjectOf } from '../manifest/changes';
import { propertyName, recordPlace } from '../manifest/overrides';

const REASONS = {
  property: 'the override has nothing to change',
  reference: 'the reference becomes null',
  child: 'the added node has no parent, and is no longer loaded',
  component: 'the added component has no node, and is no longer loaded',
};

/** What worked in the first tree and does not in the second. Their elements must have the same positions. */
export function orphansBetween(project: Project, before: SceneTree, after: SceneTree): Change[] {
  const asset = before.document.url;
  const [earlier, later] = [recordsOf(before), recordsOf(after)];
  const failing = new Map(
    later.filter(({ state }) => state !== 'live').map((record) => [record.element, record]),
  );
  const records = earlier.flatMap((record): Change[] => {
    const now = failing.get(record.element);
    if (record.state !== 'live' || !now || record.kind === 'removal') return [];
    const reason = REASONS[record.kind === 'reference' && !now.subject ? 'property' : record.kind];
    return [{ kind: 'orphaned', asset, ...recordPlace(project, before, record), reason }];
  });
  const broken = newlyBrokenHandlers(
    project,
    { tree: before, records: earlier },
    { tree: after, records: later },
  );
  const events = broken.map(({ object, field, message: reason }): Change => {
    const property = propertyName(project, object, field);
    return { kind: 'orphaned', asset, ...subjectOf(project, object), property, reason };
  });
  return distinct([...records, ...events]);
}

function unreadEntry(asset: string, { message }: Error): Change {
  return { kind: 'orphaned', asset, reason: `not known: ${message}` };
}

/** An entry that names no node is of a document that could not be read. */
export function orphanWarnings(changes: Change[]): string[] {
  const orphans = changes.filter(({ node }) => node !== undefined);
  const documents = new Set(orphans.map(({ asset }) => asset)).size;
  const unread = changes.length - orphans.length;
  const warnings: string[] = [];
  if (orphans.length > 0)
    warnings.push(
      `Orphaned: ${orphans.length} of the overrides and references in ${documents} document(s). They stay in their files until project_edit repair drops stale_overrides.`,
    );
  if (unread > 0)
    warnings.push(`${unread} document(s) could not be read, and may hold overrides that this orphans.`);
  return warnings;
}

/**
 * The overrides and references in other documents that a new version of a prefab leaves with nothing to
 * address. No other document is read unless the prefab loses something. `planned` has what else the call writes.
 */
export function orphansOfPrefab(
  project: Project,
  asset: Asset,
  [before, after]: [SceneTree, CocosDocument],
  planned: Project = project,
): Change[] {
  const { documents } = project;
  const prefabs = pinned(planned.withDocuments([after]).documents.prefabs);
  if (!losesAddresses(before, new SceneTree(after, prefabs))) return [];
  const unknown = unreadDocuments(project).map(({ url, error }) => unreadEntry(url, error));
  const known = documentsUsing(project, asset).flatMap((user): Change[] => {
    try {
      const document = planned.documents.read(user);
      return orphansBetween(planned, documents.tree(document), new SceneTree(document, prefabs));
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      return [unreadEntry(user.url, error)];
    }
  });
  return distinct([...known, ...unknown]);
}
