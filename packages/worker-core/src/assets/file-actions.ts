import { type Change, Refusal } from '@cocos-mcp/contract';
import { extensionOf, isUnder, type Project } from '@cocos-mcp/project-model';
import type { Handler } from '../context';
import { runWrite } from '../pipeline/run-write';
import type { WriteStep } from '../pipeline/write-step';
import { bundlesAt, refuseBundleClash } from './bundles';
import { createdFolders } from './content-steps';
import {
  contentsOf,
  type Entry,
  entryAt,
  importedAsset,
  ownEntry,
  permissionsFor,
  requireFreePlace,
  requireNoLinks,
  revisionOfEntry,
  revisionsAt,
} from './entries';
import { lookAt, type SeenEntry } from './look';
import { moveEffects } from './move-effects';

/** The checks that a copy and a move share. */
function transfer(
  project: Project,
  reference: string,
  to: string,
): { source: SeenEntry; contents: Entry[]; folders: string[] } {
  const source = lookAt(project, ownEntry(project, reference));
  const folders = requireFreePlace(project, to);
  if (entryAt(project, `${to}.meta`)) {
    throw new Refusal(
      'ALREADY_EXISTS',
      `${to}.meta has outlived its file, and references may still need its uuid.`,
      'Choose another url. asset_edit import puts a file there under that uuid.',
    );
  }
  if (isUnder(to, source.url))
    throw new Refusal('INVALID_ARGUMENT', `${source.url} cannot go inside itself.`);
  if (!source.isFolder && extensionOf(to) !== extensionOf(source.url)) {
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${to} has another extension than ${source.url}.`,
      'Give the whole new url, with the same extension.',
    );
  }
  requireNoLinks(project, source);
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
  const names = [
    ...contents.flatMap(({ url }) => project.classes.inScript(url).map(({ name }) => `class ${name}`)),
    ...bundlesAt(project, contents, to)
      .filter(({ taken }) => taken)
      .map(({ name }) => `bundle ${name}`),
  ];
  const step: WriteStep = {
    url: to,
    seen: source.seen,
    permissions: permissionsFor(contents.map(({ url }) => url)),
    warnings: names.map(
      (name) => `The copy repeats the name of the ${name}; Creator needs one of them renamed.`,
    ),
    planned: () => [...folders.map((asset) => ({ ...created, asset })), created],
    preflight: (policy) => host.assets.preflight('copy', source.url, policy),
    execute: async (policy) => void (await host.assets.copy(source.url, to, policy, source.seen)),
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
  for (const { name, before, taken } of bundlesAt(project, contents, to))
    if (taken && name !== before) refuseBundleClash(name);
  const moved = (url: string): Change => ({
    kind: 'moved',
    before: url,
    after: to + url.slice(source.url.length),
  });
  const step: WriteStep = {
    url: source.url,
    seen: source.seen,
    revision: await revisionOfEntry(context, source),
    permissions: permissionsFor(contents.map(({ url }) => url)),
    warnings: moveEffects(project, contents, source.url, to),
    planned: () => [...folders.map((asset): Change => ({ kind: 'created', asset })), moved(source.url)],
    preflight: (policy) => host.assets.preflight('move', source.url, policy),
    execute: async (policy) => void (await host.assets.move(source.url, to, policy, source.seen)),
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
