import { posix } from 'node:path';
import { didYouMean, Refusal } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { foldName, withSubAssets } from '@cocos-mcp/project-model/assets';
import { engineClasses } from '@cocos-mcp/project-model/classes';
import { type Asset, extensionOf, isImage, kindNamed } from '@cocos-mcp/project-model/kinds';
import { fileAssetOf } from '@cocos-mcp/project-model/references';
import { assetsUnder, unlistedNote } from '../../assets/search';
import { urlsOf } from '../../lists';
import { pageOf } from '../../paging';
import type { Handler } from '../../ports/context';
import { fitsPattern } from '../../scene/node-filter';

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
  const page = pageOf(urlsOf(found), cursor, (url) => url);
  const note = unlistedNote(project);
  return { total: found.length, assets: page.entries, cursor: page.cursor, note };
};
