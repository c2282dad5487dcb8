import type { Change, Permission } from '@cocos-mcp/contract';
import { attempt, jsonAt, ModelError, type Project } from '@cocos-mcp/project-model';
import { isImportOf, revisionOf } from '@cocos-mcp/project-model/compare';
import { CocosDocument, parseJsonText } from '@cocos-mcp/project-model/documents';
import { markResolved, unmergedFiles } from '@cocos-mcp/project-model/files';
import { isDocumentUrl } from '@cocos-mcp/project-model/kinds';
import { SceneTree } from '@cocos-mcp/project-model/tree';
import { entryAt, permissionsFor, revisionOfEntry } from '../assets/entries';
import { requireWritable } from '../disk/operations';
import { Seen } from '../disk/seen';
import { changesSince } from '../manifest/changes';
import { revisionOfContent } from '../pipeline/revisions';
import type { ActionContext } from '../ports/context';
import type { WriteStep } from '../ports/write-step';
import type { FileMerge } from './file-merge';

const RESOLVED: Change = { kind: 'written', after: 'marked as resolved in Git' };

/** As a read of the asset gives it. A meta or a settings file goes by its bytes. */
async function revisionNow(context: ActionContext, { url, path }: FileMerge): Promise<string> {
  const entry = url.startsWith('db://') && !url.endsWith('.meta') && entryAt(context.project, url);
  return entry
    ? revisionOfEntry(context, entry)
    : revisionOfContent(context.project.files.requireBytes(path, url));
}

/** Creator's import renames a document's root, and brings a meta up to its own version. */
function holds({ url }: FileMerge, found: Buffer, content: Buffer): boolean {
  if (found.equals(content)) return true;
  const [read, written] = [found.toString(), content.toString()];
  const revision = (text: string): string =>
    revisionOf(new SceneTree(new CocosDocument(url, text), () => 'missing'));
  if (isDocumentUrl(url)) return revision(read) === revision(written);
  const places = url.endsWith('.meta') ? [['uuid'], ['userData']] : [[]];
  const at = (text: string, keys: string[]) => jsonAt(parseJsonText(text, url), ...keys) ?? null;
  return places.every((keys) => isImportOf(at(read, keys), at(written, keys)));
}

function changesTo(project: Project, { url, current, hasMarkers }: FileMerge, content: Buffer): Change[] {
  if (content.equals(current)) return [];
  if (hasMarkers) return [{ kind: 'written', after: 'merged, in place of its markers' }];
  const treeOf = (bytes: Buffer): SceneTree =>
    project.documents.tree(new CocosDocument(url, bytes.toString()));
  // A prefab that it uses may still have markers.
  const changes = isDocumentUrl(url)
    ? attempt(() => changesSince(project, treeOf(current), treeOf(content)))
    : [];
  return changes instanceof ModelError || changes.length === 0 ? [{ kind: 'written' }] : changes;
}

/** Stores a merged file. Once it is `settled`, Git is told so. */
export async function mergeStep(
  context: ActionContext,
  merge: FileMerge,
  content: Buffer,
  settled: boolean,
): Promise<WriteStep> {
  const { project, host } = context;
  const { url, path, file, current } = merge;
  const asset = url.startsWith('db://') ? url.replace(/\.meta$/, '') : undefined;
  const writes = !content.equals(current);
  const seen = new Seen(project.root).read(path, current);
  const permissions: Permission[] = asset ? permissionsFor([asset]) : ['settings'];
  return {
    url,
    seen,
    revision: await revisionNow(context, merge),
    // As for any other edit, a scene needs only the action's own.
    permissions: isDocumentUrl(url) ? [] : permissions,
    unchanged: !writes && !settled,
    warnings: writes && !asset && host.editor ? [`Creator must be restarted to read ${url} again.`] : [],
    planned: () => [...changesTo(project, merge, content), ...(settled ? [RESOLVED] : [])],
    async preflight(policy) {
      if (!writes) return [];
      requireWritable(path, url);
      return (asset && (await host.assets.preflight('replace', asset, policy))) || [];
    },
    async execute(policy) {
      if (writes) await host.assets.replace({ path, asset }, content, policy, seen);
      project.refresh();
      if (settled && holds(merge, project.files.requireBytes(path, url), content))
        markResolved(project.root, file);
    },
    async observe() {
      const found = project.files.requireBytes(path, url);
      const isWritten = attempt(() => holds(merge, found, content)) === true;
      const isMarked = settled && !unmergedFiles(project.root).some(({ name }) => name === file.name);
      return {
        changes: [...changesTo(project, merge, found), ...(isMarked ? [RESOLVED] : [])],
        notApplied: [
          ...(isWritten ? [] : [{ kind: 'written', reason: 'the file is not as merged' } as const]),
          ...(settled && !isMarked ? [{ ...RESOLVED, reason: 'Git still lists it as unmerged' }] : []),
        ],
        revisions: { [url]: await revisionNow(context, merge) },
      };
    },
  };
}
