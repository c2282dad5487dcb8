import { posix } from 'node:path';
import { didYouMean, jsonReply, Refusal } from '@cocos-mcp/contract';
import {
  ASSETS_URL,
  type Asset,
  builtinAssets,
  bundlePlaceOf,
  engineClasses,
  extensionOf,
  fileAssetOf,
  foldName,
  isImage,
  isUnder,
  kindNamed,
  type ModelError,
  type Project,
  withSubAssets,
} from '@cocos-mcp/project-model';
import type { Handler } from '../context';
import { liveProject } from '../editor/live-documents';
import { shortList } from '../lists';
import { pageOf } from '../paging';
import { fitsPattern } from '../scene/node-filter';
import { blindSpotsOf, causesOf, requireNoBlindSpots } from './blind-spots';
import { contentsOf, importedAsset, locate } from './entries';
import { liveDependencies, nodeFinder, usersOf } from './users';

const MAX_MISSING = 50;
const MAX_NOTES = 5;

function assetsUnder(project: Project, folder: string | undefined): readonly Asset[] {
  if (folder === undefined) return project.assets.all();
  const url = folder.replace(/\/$/, '');
  const builtin = isUnder(url, 'db://internal') && builtinAssets().some((asset) => isUnder(asset.url, url));
  const isMount = project.assets.mounts().some((mount) => mount.url === url);
  const scope = builtin || isMount ? url : locate(project, folder).url;
  return (builtin ? builtinAssets() : project.assets.all()).filter(
    (asset) => asset.url !== scope && isUnder(asset.url, scope),
  );
}

function ofType(project: Project, assets: readonly Asset[], type: string): Asset[] {
  const wanted = type.toLowerCase().replace(/^folder$/, 'directory');
  const classes = engineClasses().filter(({ kind }) => kind === 'asset');
  const info = classes.find(
    ({ id }) => id.toLowerCase() === wanted || id.toLowerCase().endsWith(`.${wanted}`),
  );
  if (info) return assets.flatMap(withSubAssets).filter((asset) => project.classes.isA(asset.type, info.id));
  const extension = wanted.startsWith('.') ? wanted : `.${wanted}`;
  const found = assets.filter(({ importer, url }) => importer === wanted || extensionOf(url) === extension);
  if (found.length > 0 || kindNamed(wanted) || /^\.|^[a-z0-9]{1,4}$/.test(type)) return found;
  const names = classes.map(({ id }) => id.replace(/^cc\./, ''));
  throw new Refusal(
    'UNKNOWN_CLASS',
    `There is no asset type ${JSON.stringify(type)}.${didYouMean(type, names)}`,
  );
}

function unlistedNote({ assets }: Project): string | undefined {
  const waiting = assets.unimported().length;
  const notes = assets
    .problems()
    .filter(
      ({ kind, linked }) =>
        !linked && ['unreadable', 'unreadable_meta', 'meta_case', 'symlink'].includes(kind),
    )
    .map(({ message }) => `Not listed: ${message}`);
  if (waiting > 0)
    notes.unshift(`Files with no meta are not listed (${waiting}): asset_edit refresh imports them.`);
  return shortList(notes, MAX_NOTES)?.join(' ');
}

export const findAssets: Handler<'asset_query.find'> = async (
  { name, type, folder, cursor },
  { project },
) => {
  const all = assetsUnder(project, folder);
  const typed = type === undefined ? all : ofType(project, all, type);
  const pattern = foldName(name?.includes('*') ? name : `*${name}*`).split('*');
  const matches = (text: string): boolean => fitsPattern(foldName(text), pattern);
  const named = (asset: Asset): boolean => {
    const file = fileAssetOf(asset).url;
    // Every image has a `spriteFrame`, so that name says nothing.
    const own = isImage(asset.parent) ? [] : [posix.basename(asset.url)];
    return (name?.includes('/') ? [asset.url] : [posix.basename(file), posix.parse(file).name, ...own]).some(
      matches,
    );
  };
  const found = name === undefined ? typed : typed.filter(named);
  const page = pageOf(found, cursor, ({ url }) => url);
  const note = unlistedNote(project);
  return jsonReply({ total: found.length, assets: page.entries, cursor: page.cursor, note });
};

/** An asset, or all that a folder holds. */
function assetsAt(project: Project, reference: string): Asset[] {
  const found = locate(project, reference);
  if (!found.entry?.isFolder) return [importedAsset(project, found)];
  return contentsOf(project, found.entry).flatMap(({ asset }) => asset ?? []);
}

export const assetDependencies: Handler<'asset_query.dependencies'> = async (input, context) => {
  const project = await liveProject(context);
  const own = assetsAt(project, input.asset).map(fileAssetOf);
  const files = new Map(own.map((asset) => [asset.url, asset]));
  const [urls, missing] = [new Set<string>(), new Set<string>()];
  const inside = new Set(files.keys());
  const unread: ModelError[] = [];
  for (const file of files.values()) {
    const found = project.references.dependencies(file);
    if (found.unknown) unread.push(found.unknown);
    for (const uuid of found.missing) missing.add(uuid);
    for (const used of found.assets) {
      const holder = fileAssetOf(used);
      if (!inside.has(holder.url)) urls.add(used.url);
      if (input.deep && !files.has(holder.url)) files.set(holder.url, holder);
    }
  }
  if (unread[0] && urls.size === 0) throw unread[0];
  const { entries, cursor } = pageOf([...urls].sort(), input.cursor, (url) => url);
  return jsonReply({
    total: urls.size,
    dependencies: entries,
    missing: missing.size > 0 ? [...missing].slice(0, MAX_MISSING) : undefined,
    unreadable: shortList(unread.map(({ message }) => message)),
    moreMissing: missing.size > MAX_MISSING ? missing.size - MAX_MISSING : undefined,
    cursor,
  });
};

export const assetUsers: Handler<'asset_query.users'> = async (input, context) => {
  const { project } = context;
  const assets = assetsAt(project, input.asset);
  const users = await usersOf(context, assets, input.deep);
  const spots = blindSpotsOf(
    project,
    assets.map(({ url }) => url),
  );
  if (users.length === 0) requireNoBlindSpots(spots);
  const { entries, cursor } = pageOf(users, input.cursor, await nodeFinder(context, assets));
  const bundle = bundlePlaceOf(project.assets, assets[0] ? fileAssetOf(assets[0]).url : ASSETS_URL)?.bundle;
  return jsonReply({
    total: users.length,
    users: entries,
    bundle,
    unreadable: shortList(causesOf(spots)),
    cursor,
  });
};

export const unusedAssets: Handler<'asset_query.unused'> = async (input, context) => {
  const { project } = context;
  const scope = new Set(assetsUnder(project, input.folder));
  requireNoBlindSpots(blindSpotsOf(project));
  const unused = project.references
    .unused([...(await liveDependencies(context)).values()].flat())
    .filter((asset) => scope.has(asset));
  const bytes = unused.reduce((sum, { path = '' }) => sum + (project.files.info(path)?.size ?? 0), 0);
  const { entries, cursor } = pageOf(unused, input.cursor, ({ url }) => url);
  return jsonReply({ total: unused.length, bytes, assets: entries, cursor, note: unlistedNote(project) });
};
