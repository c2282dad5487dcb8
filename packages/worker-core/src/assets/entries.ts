import { posix } from 'node:path';
import { type Permission, Refusal } from '@cocos-mcp/contract';
import { ModelError, type Project } from '@cocos-mcp/project-model';
import { ASSETS_URL, isUnder, withSubAssets } from '@cocos-mcp/project-model/assets';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { MAX_FILE_BYTES } from '@cocos-mcp/project-model/files';
import {
  type Asset,
  folder,
  isCode,
  isDocumentAsset,
  isDocumentUrl,
  kindOf,
} from '@cocos-mcp/project-model/kinds';
import { fileAssetOf } from '@cocos-mcp/project-model/references';
import { findAsset } from '../lookup/assets';
import { revisionOfContent } from '../pipeline/revisions';
import type { ActionContext } from '../ports/context';

/** A file or folder in an asset folder. It has no `asset` until it has a readable meta. */
export interface Entry {
  url: string;
  path: string;
  isFolder: boolean;
  asset?: Asset;
}

const UNPORTABLE_NAME = /^[. ]|[. ]$|[<>"|?*\p{Cc}]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu;
const MAX_NAME_BYTES = 250;

export function entryAt(project: Project, url: string): Entry | undefined {
  const path = url === ASSETS_URL ? project.assets.pathOf(url) : project.assets.fileAt(url);
  const info = path === undefined ? undefined : project.files.info(path);
  return info && { url, path: String(path), isFolder: info.isFolder, asset: project.assets.byUrl(url) };
}

/** Any asset, built-in ones and sub-assets included, or else a file that has no meta yet. */
export function locate(project: Project, reference: string): { asset?: Asset; entry?: Entry; url: string } {
  const asset = project.assets.find(reference);
  const entry = entryAt(project, asset ? fileAssetOf(asset).url : reference.replace(/\/$/, ''));
  return { asset, entry, url: (asset ?? entry ?? findAsset(project, reference)).url };
}

/** A file or folder that the project may change. */
export function ownEntry(project: Project, reference: string): Entry {
  const { entry, url } = locate(project, reference);
  if (!entry || !url.startsWith(`${ASSETS_URL}/`)) {
    throw new Refusal(
      'PATH_OUTSIDE_PROJECT',
      `${url} is read-only: only what is inside ${ASSETS_URL} can change.`,
    );
  }
  project.assets.pathOf(entry.url);
  refuseMeta(url);
  if (entry.url !== url)
    throw new Refusal('INVALID_ARGUMENT', `${url} is part of a file.`, `Name ${entry.url}.`);
  return entry;
}

/** The asset of an entry, for work that needs its meta. */
export function importedAsset(project: Project, { url, asset }: Pick<Entry, 'url' | 'asset'>): Asset {
  if (asset) return asset;
  const broken = project.assets
    .problems('unreadable_meta', 'meta_case')
    .find((problem) => problem.url === url);
  if (broken) throw new Refusal('UNREADABLE_FILE', broken.message, 'Fix the file, or restore it with Git.');
  throw new Refusal('ASSET_NOT_FOUND', `${url} has no meta yet.`, 'asset_edit refresh imports it.');
}

function refuseMeta(url: string): void {
  if (!/\.meta(\/|$)/i.test(url)) return;
  throw new Refusal(
    'INVALID_ARGUMENT',
    `${url} is a meta, which is never written directly.`,
    'Use asset_edit configure on its asset.',
  );
}

export function refuseDocument(url: string): void {
  if (!isDocumentUrl(url)) return;
  throw new Refusal(
    'INVALID_ARGUMENT',
    `${url} is a scene or prefab, which is never written as raw content.`,
    'Use scene_control create, scene_edit or asset_edit copy.',
  );
}

/** Checks that a new asset can go here on any system, and lists the folders that it needs made. */
export function requireFreePlace(project: Project, url: string): string[] {
  project.assets.pathOf(url);
  refuseMeta(url);
  if (url.endsWith('/'))
    throw new Refusal('INVALID_ARGUMENT', `${url} ends in a slash: give the new name too.`);
  // A meta that outlived its file can have this name in another case.
  project.assets.pathOf(`${url}.meta`);
  if (entryAt(project, url)) {
    throw new Refusal(
      'ALREADY_EXISTS',
      `${url} exists already.`,
      'Choose another url, or change it with asset_edit write or configure.',
    );
  }
  const missing: string[] = [];
  for (let place = url; place !== ASSETS_URL; place = posix.dirname(place)) {
    const existing = entryAt(project, place);
    if (existing?.isFolder) break;
    if (existing) throw new Refusal('INVALID_ARGUMENT', `${place} is a file, so it cannot hold ${url}.`);
    const name = posix.basename(place);
    if (UNPORTABLE_NAME.test(name) || Buffer.byteLength(name) > MAX_NAME_BYTES) {
      throw new Refusal(
        'INVALID_ARGUMENT',
        `Creator or Windows cannot take the name ${JSON.stringify(name)}.`,
        'Choose a plainer name.',
      );
    }
    if (place !== url) missing.unshift(place);
  }
  return missing;
}

/** An entry and all that is in it. */
export function contentsOf(project: Project, entry: Entry): Entry[] {
  if (!entry.isFolder) return [entry];
  const inside = ({ url }: { url: string }): boolean => url.startsWith(`${entry.url}/`);
  const imported = project.assets.inside(entry.url);
  const others = project.assets
    .problems()
    .filter(
      (problem) => inside(problem) && problem.kind !== 'duplicate_uuid' && problem.kind !== 'unreadable',
    );
  return [
    entry,
    ...imported.map((asset) => ({
      url: asset.url,
      path: String(asset.path),
      isFolder: kindOf(asset) === folder,
      asset,
    })),
    ...others.flatMap(({ url }) => entryAt(project, url) ?? []),
  ];
}

/** Those that have a meta. */
export function assetsOf(entries: readonly Entry[]): Asset[] {
  return entries.flatMap(({ asset }) => asset ?? []);
}

/** A link, or a folder that cannot be listed, keeps us from knowing all that a folder takes with it. */
export function requireNoLinks({ assets }: Project, { url, isFolder }: Entry): void {
  const found =
    isFolder && assets.problems('symlink', 'unreadable').find((problem) => isUnder(problem.url, url));
  if (!found) return;
  throw new Refusal(
    found.kind === 'symlink' ? 'PATH_OUTSIDE_PROJECT' : 'UNREADABLE_FILE',
    `${url} cannot be moved, copied or deleted whole. ${found.message}`,
    'Ask the person to do it.',
  );
}

/** What it takes to touch these files, beyond the action's own permission. */
export function permissionsFor(urls: readonly string[]): Permission[] {
  return [
    'asset',
    ...(urls.some(isCode) ? (['script'] as const) : []),
    ...(urls.some(isDocumentUrl) ? (['scene'] as const) : []),
  ];
}

/** A video or a model that is too large to read can still be moved or deleted. */
function contentOrStamp({ files }: Project, { path, url }: Entry): Buffer | string {
  const { size = 0, changedAt } = files.info(path) ?? {};
  return size > MAX_FILE_BYTES ? `${size} ${changedAt}` : files.requireBytes(path, url);
}

/** A document has the revision that scene_query gives. Any other covers the content and the importer's settings. */
export async function revisionOfEntry({ project, host }: ActionContext, entry: Entry): Promise<string> {
  // A meta that is only planned does not count, so that a file has one revision until it is imported.
  const isImported = ({ path }: Entry): boolean => project.files.info(`${path}.meta`)?.isPlanned === false;
  try {
    if (entry.asset && isImported(entry) && isDocumentAsset(entry.asset))
      return revisionOf(project.documents.tree(await host.show(entry.asset)));
  } catch (error) {
    // A broken document can still be moved or deleted.
    if (!(error instanceof ModelError)) throw error;
  }
  const parts = contentsOf(project, entry).map((inner) => {
    const { url, isFolder, asset } = inner;
    const settings =
      asset && isImported(inner) ? withSubAssets(asset).map(({ uuid, userData }) => [uuid, userData]) : [];
    return revisionOfContent(
      url.slice(entry.url.length),
      JSON.stringify(settings),
      isFolder ? '' : contentOrStamp(project, inner),
    );
  });
  return revisionOfContent(parts.join());
}

/** The revision of a url for a write's reply, or none when nothing is there. */
export async function revisionsAt(context: ActionContext, url: string): Promise<Record<string, string>> {
  const entry = entryAt(context.project, url);
  return entry ? { [url]: await revisionOfEntry(context, entry) } : {};
}

/** The url of the file or folder that a call is limited to. It must exist, or a typo would look like "nothing found". */
export function scopeOf(project: Project, under: string | undefined): string {
  return under === undefined || under.replace(/\/$/, '') === ASSETS_URL
    ? ASSETS_URL
    : locate(project, under).url;
}
