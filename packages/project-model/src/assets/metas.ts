import { randomUUID } from 'node:crypto';
import { parseJsonText } from '../documents/json-text';
import { ModelError } from '../errors';
import { isJsonObject, type JsonObject } from '../json';
import { importerNamed } from './importers';
import type { Asset } from './types';

export interface Meta extends JsonObject {
  ver: string;
  importer: string;
  imported: boolean;
  uuid: string;
  files: string[];
  subMetas: Record<string, Meta>;
  userData: JsonObject;
}

const WITHOUT_LIBRARY_FILES = new Set(['directory', 'typescript', 'javascript', 'effect-header']);

/** The meta that Creator 3.8.8 gives a new asset. `name` is the file's name without its extension. */
export function newMeta(importer: string, name: string, uuid: string = randomUUID()): Meta {
  return {
    ver: importerNamed(importer).ver,
    importer,
    imported: true,
    uuid,
    files: WITHOUT_LIBRARY_FILES.has(importer) ? [] : ['.json'],
    subMetas: {},
    userData: nameData(importer, name),
  };
}

/** The part of `userData` that follows the file's name. */
export function nameData(importer: string, name: string): JsonObject {
  if (importer === 'prefab') return { syncNodeName: name };
  return importer === 'animation-clip' ? { name } : {};
}

/** A new meta's text, as Creator writes it. */
export function metaText(meta: JsonObject): string {
  return `${JSON.stringify(meta, null, 2)}\n`;
}

export function parseMeta(text: string, url: string): Meta {
  const meta = parseJsonText(text, `${url}.meta`);
  if (isJsonObject(meta) && typeof meta.uuid === 'string' && meta.uuid !== '') return meta as Meta;
  throw new ModelError(
    'UNREADABLE_FILE',
    `${url}.meta has no uuid.`,
    'Fix the file, or restore it with Git.',
  );
}

export function assetOfMeta(
  meta: JsonObject,
  place: Pick<Asset, 'url' | 'path' | 'origin' | 'parent'>,
): Asset {
  const importer = typeof meta.importer === 'string' ? meta.importer : '*';
  const asset: Asset = {
    uuid: String(meta.uuid),
    url: place.url,
    path: place.path,
    importer,
    type: importerNamed(importer).type,
    origin: place.origin,
    userData: isJsonObject(meta.userData) ? meta.userData : {},
    parent: place.parent,
    subAssets: [],
  };
  for (const [id, sub] of Object.entries(isJsonObject(meta.subMetas) ? meta.subMetas : {})) {
    if (!isJsonObject(sub) || typeof sub.uuid !== 'string') continue;
    const url = `${place.url}/${sub.name || id}`;
    // Creator goes by the key: a meta whose uuid was changed by hand keeps the old one in its sub-metas.
    asset.subAssets.push(
      assetOfMeta({ ...sub, uuid: `${asset.uuid}@${id}` }, { ...place, url, parent: asset }),
    );
  }
  return asset;
}

/** An asset and its sub-assets at every depth. */
export function withSubAssets(asset: Asset): Asset[] {
  return [asset, ...asset.subAssets.flatMap(withSubAssets)];
}

/** The uuid of the file that holds an asset or sub-asset. */
export function mainUuid(uuid: string): string {
  const at = uuid.indexOf('@');
  return at < 0 ? uuid : uuid.slice(0, at);
}
