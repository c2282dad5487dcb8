import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Change, LIMITS, Refusal } from '@cocos-mcp/contract';
import { bundleNameOf, bundlePlaceOf, extensionOf, type Project } from '@cocos-mcp/project-model';
import type { ActionContext, Handler } from '../context';
import { requireWritable } from '../hosts/write-file';
import { runWrite } from '../pipeline/run-write';
import type { WriteStep } from '../pipeline/write-step';
import { createdFolders } from './content-steps';
import {
  contentsOf,
  type Entry,
  entryAt,
  importedAsset,
  isUnder,
  ownEntry,
  permissionsFor,
  requireFreePlace,
  revisionOfEntry,
  revisionsAt,
} from './entries';
import { moveEffects } from './move-effects';
import { describeUser, usersOf } from './users';

const MAX_NAMED_USERS = 15;

/** The checks that a copy and a move share. */
function transfer(
  project: Project,
  reference: string,
  to: string,
): { source: Entry; contents: Entry[]; folders: string[] } {
  const source = ownEntry(project, reference);
  const folders = requireFreePlace(project, to);
  if (isUnder(to, source.url))
    throw new Refusal('INVALID_ARGUMENT', `${source.url} cannot go inside itself.`);
  if (!source.isFolder && extensionOf(to) !== extensionOf(source.url)) {
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${to} has another extension than ${source.url}.`,
      'Give the whole new url, with the same extension.',
    );
  }
  const contents = contentsOf(project, source);
  for (const entry of contents) importedAsset(project, entry);
  return { source, contents, folders };
}

/** The contents that are not at their new place, or have the wrong uuid there. */
function strays(project: Project, contents: Entry[], to: string, keepsUuid: boolean): Entry[] {
  const from = contents[0]?.url ?? '';
  return contents.filter(({ url, asset }) => {
    const arrived = project.assets.byUrl(to + url.slice(from.length));
    return !arrived || (arrived.uuid === asset?.uuid) !== keepsUuid;
  });
}

export const copyAsset: Handler<'asset_edit.copy'> = async (input, context) => {
  const { project, host } = context;
  const { to } = input;
  const { source, contents, folders } = transfer(project, input.asset, to);
  const created: Change = { kind: 'created', asset: to };
  const names = contents.flatMap(({ url, asset }) => [
    ...project.classes.inScript(url).map(({ name }) => `class ${name}`),
    ...(asset?.userData.bundleName && bundleNameOf(asset) ? [`bundle ${bundleNameOf(asset)}`] : []),
  ]);
  const step: WriteStep = {
    url: to,
    permissions: permissionsFor(contents.map(({ url }) => url)),
    warnings: names.map(
      (name) => `The copy repeats the name of the ${name}; Creator needs one of them renamed.`,
    ),
    planned: () => [...folders.map((asset) => ({ ...created, asset })), created],
    preflight: (policy) => host.assets.preflight('copy', source.url, policy),
    execute: async (policy) => void (await host.assets.copy(source.url, to, policy)),
    async observe() {
      const copy = entryAt(project, to);
      return {
        changes: [
          ...createdFolders(context, folders),
          ...(copy ? [{ ...created, id: copy.asset?.uuid }] : []),
        ],
        notApplied: strays(project, contents, to, false).map(({ url }) => ({
          kind: 'created',
          asset: to + url.slice(source.url.length),
          reason: 'it is not there with a uuid of its own',
        })),
        revisions: await revisionsAt(context, to),
      };
    },
  };
  return runWrite(context, input, [step]);
};

export const moveAsset: Handler<'asset_edit.move'> = async (input, context) => {
  const { project, host } = context;
  const { to } = input;
  const { source, contents, folders } = transfer(project, input.asset, to);
  const moved = (url: string): Change => ({
    kind: 'moved',
    before: url,
    after: to + url.slice(source.url.length),
  });
  const step: WriteStep = {
    url: source.url,
    revision: await revisionOfEntry(context, source),
    permissions: permissionsFor(contents.map(({ url }) => url)),
    warnings: moveEffects(project, contents, source.url, to),
    planned: () => [...folders.map((asset): Change => ({ kind: 'created', asset })), moved(source.url)],
    preflight: (policy) => host.assets.preflight('move', source.url, policy),
    execute: async (policy) => void (await host.assets.move(source.url, to, policy)),
    async observe() {
      const left = entryAt(project, source.url) ? [source] : strays(project, contents, to, true);
      return {
        changes: [...createdFolders(context, folders), ...(entryAt(project, to) ? [moved(source.url)] : [])],
        notApplied: left.map(({ url }) => ({
          ...moved(url),
          reason: 'it stayed, or did not arrive with its uuid',
        })),
        revisions: { ...(await revisionsAt(context, source.url)), ...(await revisionsAt(context, to)) },
      };
    },
  };
  return runWrite(context, input, [step]);
};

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
  const folders = named.filter(({ isFolder }) => isFolder);
  const targets = named.filter(({ url }) => !folders.some((folder) => url.startsWith(`${folder.url}/`)));
  const contents = targets.flatMap((entry) => contentsOf(project, entry));
  // Without its uuid, nobody can tell who uses a file.
  if (!input.force)
    for (const { url } of project.assets.problems().filter(({ kind }) => kind === 'unreadable_meta')) {
      if (targets.some((target) => isUnder(url, target.url))) importedAsset(project, { url });
    }
  const users = (
    await usersOf(
      context,
      contents.flatMap(({ asset }) => asset ?? []),
    )
  ).map(describeUser);
  if (users.length > 0 && !input.force) {
    const more = users.length > MAX_NAMED_USERS ? ` and ${users.length - MAX_NAMED_USERS} more` : '';
    throw new Refusal(
      'ASSET_IN_USE',
      `${targets.length === 1 ? targets[0]?.url : 'Some of it'} is used by ${users.slice(0, MAX_NAMED_USERS).join(', ')}${more}.`,
      'asset_query users names the nodes. Remove the uses, or pass force to leave them broken.',
    );
  }
  const steps: WriteStep[] = [];
  for (const target of targets) steps.push(await deleteStep(context, target));
  steps[0]?.warnings?.push(...users.map((user) => `${user} is left with a broken reference.`));
  return runWrite(context, input, steps);
};

async function deleteStep(context: ActionContext, entry: Entry): Promise<WriteStep> {
  const { project, host } = context;
  const { url } = entry;
  const contents = contentsOf(project, entry);
  const repository = contents.find(({ path, isFolder }) => isFolder && existsSync(join(path, '.git')));
  if (repository) {
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${repository.url} is a Git repository of its own, whose history would go with it.`,
      'Ask the person to remove it.',
    );
  }
  const bundle = bundlePlaceOf(project.assets, url, entry.isFolder)?.bundle;
  const deleted = (gone: Entry): Change => ({ kind: 'deleted', asset: gone.url, id: gone.asset?.uuid });
  return {
    url,
    revision: await revisionOfEntry(context, entry),
    permissions: permissionsFor(contents.map((inner) => inner.url)),
    warnings: bundle
      ? [`Code can load from the bundle ${bundle} by a computed path, which no search finds.`]
      : [],
    planned: () => contents.map(deleted),
    async preflight(policy) {
      for (const inner of contents) requireWritable(inner.path, inner.url);
      await host.assets.preflight('remove', url, policy);
    },
    execute: async (policy) => void (await host.assets.remove(url, policy)),
    async observe() {
      const remains = (inner: Entry): boolean => project.assets.fileAt(inner.url) !== undefined;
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
