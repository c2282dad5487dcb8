import { posix } from 'node:path';
import { typeOfImporter } from '@cocos-mcp/project-model/assets';
import type { Meta } from '@cocos-mcp/project-model/kinds';
import { type Asset, type AssetDatabase, ROOT } from '../assets/database';
import type { Bag } from '../bag';
import type { Handlers } from '../editor/bus';

export function assetInfo(asset: Asset, meta: Meta = asset.meta): Bag {
  const isSub = meta !== asset.meta;
  const isDirectory = meta.importer === 'directory';
  const url = isSub ? `${asset.url}@${meta.id}` : asset.url;
  const stem = isDirectory
    ? asset.url
    : asset.url.slice(0, asset.url.length - posix.extname(asset.url).length);
  return {
    name: isSub ? meta.name : posix.basename(url),
    displayName: meta.displayName ?? '',
    source: isSub ? '' : url,
    path: isSub ? `${stem}/${meta.name}` : stem,
    url,
    file: isSub ? '' : asset.file,
    uuid: meta.uuid,
    importer: meta.importer,
    imported: meta.imported,
    invalid: Boolean(asset.invalid),
    type: typeOfImporter(meta.importer),
    isDirectory,
    library: {},
    subAssets: Object.fromEntries(
      Object.entries(meta.subMetas ?? {}).map(([id, sub]) => [id, assetInfo(asset, sub)]),
    ),
    visible: true,
    readonly: !asset.url.startsWith(ROOT),
  };
}

export function availableUrl(assets: AssetDatabase, url: string): string {
  const extension = posix.extname(url);
  const stem = url.slice(0, url.length - extension.length);
  let result = url;
  for (let number = 1; assets.exists(result); number++)
    result = `${stem}-${`${number}`.padStart(3, '0')}${extension}`;
  return result;
}

/** Exact uuids: a scene that shows an image depends on its sprite frame, not on the image. */
function dependenciesOf(asset: Asset, meta: Meta): string[] {
  const text = meta === asset.meta ? (asset.text ?? '') : '';
  const links = [...text.matchAll(/"__uuid__":\s*"([^"]+)"/g)].map(([, uuid = '']) => uuid);
  const own = meta.userData?.imageUuidOrDatabaseUri;
  return [...links, ...(typeof own === 'string' ? [own] : [])];
}

export function assetQueryMessages(assets: AssetDatabase): Handlers {
  const lookUp = (id: string): [Asset, Meta] | undefined => {
    const [, main = id, sub] = assets.find(id) ? [] : (/^(.*)@(\w+)$/.exec(id) ?? []);
    const asset = assets.find(main);
    const meta = sub ? asset?.meta.subMetas?.[sub] : asset?.meta;
    return asset && meta && [asset, meta];
  };
  const everything = (): [Asset, Meta][] =>
    assets
      .all()
      .flatMap((asset) =>
        [asset.meta, ...Object.values(asset.meta.subMetas ?? {})].map((meta): [Asset, Meta] => [asset, meta]),
      );
  const info = (id: string): Bag | null => {
    const found = lookUp(id);
    return found ? assetInfo(...found) : null;
  };
  return {
    'query-asset-info': info,
    'query-asset-meta': (id: string) => lookUp(id)?.[1] ?? null,
    'query-uuid': (id: string) => info(assets.urlOf(id) ?? id)?.uuid ?? '',
    'query-url': (id: string) => assets.urlOf(id) ?? info(id)?.url ?? null,
    'query-asset-users': (id: string) => {
      const uuid = lookUp(id)?.[1].uuid ?? id;
      return everything()
        .filter((found) => dependenciesOf(...found).includes(uuid))
        .map(([, meta]) => meta.uuid);
    },
  };
}
