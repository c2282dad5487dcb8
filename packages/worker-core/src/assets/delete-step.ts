import { basename, join } from 'node:path';
import { type Change, Refusal } from '@cocos-mcp/contract';
import type { FileSource } from '@cocos-mcp/project-model/files';
import { requireWritable } from '../disk/operations';
import { urlsOf } from '../lists';
import type { ActionContext } from '../ports/context';
import type { WriteStep } from '../ports/write-step';
import { bundlesLoading } from './bundles';
import { contentsOf, type Entry, permissionsFor, revisionOfEntry, revisionsAt } from './entries';
import type { SeenEntry } from './look';

export const MAX_NAMED = 15;
/** Hidden files that hold nothing of a person's. */
const LITTER = /^\.(DS_Store|gitkeep|keep|_.*)$/;

/** What a folder holds that is no asset. No listing shows it, and Git often has no copy. */
function hiddenIn(files: FileSource, folder: Entry): Entry[] {
  return childrenOf(files, folder).filter(
    ({ path }) => basename(path).startsWith('.') && !LITTER.test(basename(path)),
  );
}

function childrenOf(files: FileSource, { url, path, isFolder }: Entry): Entry[] {
  return ((isFolder && files.entries(path)) || []).map(({ name, kind }) => ({
    url: `${url}/${name}`,
    path: join(path, name),
    isFolder: kind === 'folder',
  }));
}

function holdsRepository(files: FileSource, entry: Entry): boolean {
  return (
    entry.url.endsWith('/.git') || childrenOf(files, entry).some((inner) => holdsRepository(files, inner))
  );
}

export async function deleteStep(
  context: ActionContext,
  entry: SeenEntry,
  force: boolean = false,
): Promise<WriteStep> {
  const { project, host } = context;
  const { url, seen } = entry;
  const visible = contentsOf(project, entry);
  const hidden = visible.flatMap((inner) => hiddenIn(project.files, inner));
  const contents = [...visible, ...hidden];
  const repository = hidden.find((inner) => holdsRepository(project.files, inner));
  if (repository) {
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${repository.url} holds a Git repository, whose history would go with it.`,
      'Ask the person to remove it.',
    );
  }
  if (hidden.length > 0 && !force) {
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${url} holds hidden files that are no assets: ${urlsOf(hidden.slice(0, MAX_NAMED)).join(', ')}.`,
      'Ask the person, then pass force to delete them too.',
    );
  }
  const deleted = (gone: Entry): Change => ({ kind: 'deleted', asset: gone.url, id: gone.asset?.uuid });
  return {
    url,
    seen,
    revision: await revisionOfEntry(context, entry),
    permissions: permissionsFor(urlsOf(contents)),
    warnings: [
      ...bundlesLoading(project, url).map(
        (bundle) => `Code can load from the bundle ${bundle} by a computed path, which no search finds.`,
      ),
      ...contents
        .filter(({ asset }) => asset?.userData.isPlugin === true)
        .map((plugin) => `Scripts use the plugin ${plugin.url} through its globals, which no search finds.`),
    ],
    planned: () => contents.map(deleted),
    preflight(policy) {
      for (const inner of contents) requireWritable(inner.path, inner.url);
      return host.assets.preflight('remove', url, policy);
    },
    execute: (policy) => host.assets.remove(url, policy, seen),
    async observe() {
      const remains = (inner: Entry): boolean => project.files.info(inner.path) !== undefined;
      return {
        changes: contents.filter((inner) => !remains(inner)).map(deleted),
        notApplied: contents
          .filter(remains)
          .map((inner) => ({ ...deleted(inner), reason: 'it is still on disk' })),
        revisions: await revisionsAt(context, url),
      };
    },
  };
}
