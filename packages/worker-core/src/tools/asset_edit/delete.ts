import { basename, join } from 'node:path';
import { type Change, LIMITS, Refusal } from '@cocos-mcp/contract';
import type { FileSource } from '@cocos-mcp/project-model/files';
import { blindSpotsOf, causesOf, requireNoBlindSpots } from '../../assets/blind-spots';
import { bundlesLoading } from '../../assets/bundles';
import {
  assetsOf,
  contentsOf,
  type Entry,
  importedAsset,
  ownEntry,
  permissionsFor,
  requireNoLinks,
  revisionOfEntry,
  revisionsAt,
} from '../../assets/entries';
import { lookAtAll, type SeenEntry } from '../../assets/look';
import { describeUser, usersOf } from '../../assets/users';
import { requireWritable } from '../../disk/operations';
import { listText, urlsOf } from '../../lists';
import { runWrite } from '../../pipeline/run-write';
import type { ActionContext, Handler } from '../../ports/context';
import type { WriteStep } from '../../ports/write-step';

const MAX_NAMED = 15;
/** Hidden files that hold nothing of a person's. */
const LITTER = /^\.(DS_Store|gitkeep|keep|_.*)$/;

export const deleteAssets: Handler<'asset_edit.delete'> = async (input, context) => {
  const { project } = context;
  const references = [input.asset].flat();
  if (references.length > LIMITS.operations)
    throw new Refusal('LIMIT_EXCEEDED', `One call deletes at most ${LIMITS.operations} assets.`);
  const named = [
    ...new Map(
      references.map((reference) => ownEntry(project, reference)).map((entry) => [entry.url, entry]),
    ).values(),
  ];
  const folders = new Set(urlsOf(named.filter(({ isFolder }) => isFolder)));
  const goesWithFolder = (url: string): boolean =>
    [...url.matchAll(/\//g)].some(({ index }) => folders.has(url.slice(0, index)));
  const targets = lookAtAll(
    project,
    named.filter(({ url }) => !goesWithFolder(url)),
  );
  for (const target of targets) requireNoLinks(project, target);
  const contents = targets.flatMap((entry) => contentsOf(project, entry));
  // Without its meta, nobody can tell who uses a file.
  if (!input.force) for (const entry of contents) if (!entry.isFolder) importedAsset(project, entry);
  const users = (await usersOf(context, assetsOf(contents))).map(describeUser);
  if (users.length > 0 && !input.force) {
    throw new Refusal(
      'ASSET_IN_USE',
      `${targets.length === 1 ? targets[0]?.url : 'Some of it'} is used by ${listText(users, MAX_NAMED)}.`,
      'asset_query users names the nodes. Remove the uses, or pass force to leave them broken.',
    );
  }
  const files = contents.filter(({ isFolder }) => !isFolder);
  const spots = files.length > 0 ? blindSpotsOf(project, urlsOf(targets)) : [];
  if (!input.force) requireNoBlindSpots(spots, ' force deletes without knowing.');
  const steps: WriteStep[] = [];
  for (const target of targets) steps.push(await deleteStep(context, target, input.force));
  steps[0]?.warnings?.push(...users.map((user) => `${user} is left with a broken reference.`));
  steps[0]?.warnings?.push(...causesOf(spots).map((cause) => `Not searched for uses: ${cause}`));
  return runWrite(context, input, steps);
};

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

async function deleteStep(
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
