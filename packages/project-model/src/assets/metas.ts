import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { parseJsonText } from '../documents/json-text';
import { ModelError } from '../errors';
import { isJsonObject, type JsonObject } from '../json';
import { folder } from '../kinds/folder';
import { type Asset, type Kind, type Meta, plainKind } from '../kinds/kind';
import { kindNamed, kindOf, kindOfFile } from '../kinds/registry';

function metaOf(kind: Kind, file: { name: string; ext: string }, uuid: string = randomUUID()): Meta {
  return {
    ver: kind.version,
    importer: kind.importer,
    imported: true,
    uuid,
    files: kind.libraryFiles?.(file) ?? ['.json'],
    subMetas: {},
    userData: kind.nameData?.(file.name) ?? {},
  };
}

/** The meta that Creator 3.8.8 gives a new asset. `name` is the file's name without its extension. */
export function newMeta(importer: string, name: string, uuid?: string): Meta {
  return metaOf(kindNamed(importer) ?? plainKind(importer, 'cc.Asset'), { name, ext: '' }, uuid);
}

/** The uuid of the file at a url, if it has one. */
export type UuidAt = (url: string) => string | undefined;

/** The urls of which one has to exist before a file can be imported. Empty for most kinds. */
export function neededBy(url: string, content: Uint8Array, kind: Kind = kindOfFile(url, content)): string[] {
  return (kind.needs?.(content, url) ?? []).map((name) => `${posix.dirname(url)}/${name}`);
}

/** As in Creator, a file waits for the one that it needs. */
function withContent(kind: Kind, meta: Meta, content: Uint8Array, url: string, uuidAt?: UuidAt): Meta {
  const needed = neededBy(url, content, kind)
    .map((other) => uuidAt?.(other))
    .find(Boolean);
  return ((needed || !kind.needs) && kind.reimport?.(meta, content, url, needed)) || meta;
}

/** The meta for a new file, or for a folder when `content` is null. `imported` is false where the job is not finished. */
export function importedMeta(url: string, content: Uint8Array | null, uuid?: string, uuidAt?: UuidAt): Meta {
  const kind = content ? kindOfFile(url, content) : folder;
  if (content) kind.validate?.(content, `The content for ${url}`);
  const meta = metaOf(kind, posix.parse(url), uuid);
  if (kind.needsCreator || kind.needs) Object.assign(meta, { imported: false, files: [] });
  else Object.assign(meta.userData, kind.userData?.(url));
  return content ? withContent(kind, meta, content, url, uuidAt) : meta;
}

/** A meta brought in line with its file's content, which is read only if that matters. */
export function reimportedMeta(url: string, meta: Meta, read: () => Uint8Array, uuidAt?: UuidAt): Meta {
  const kind = kindOf({ url, importer: meta.importer });
  const content = kind.reimport && read();
  return content?.length ? withContent(kind, meta, content, url, uuidAt) : meta;
}

/** The class that an importer's assets load as. */
export function typeOfImporter(importer: string): string {
  return kindNamed(importer)?.type ?? 'cc.Asset';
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
    type: typeOfImporter(importer),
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

const parts = {
  uuid: new WeakMap<Asset, Map<string, Asset>>(),
  url: new WeakMap<Asset, Map<string, Asset>>(),
};

/** The first of an asset's sub-assets with this uuid or url. A model or an atlas can have thousands. */
export function partBy(key: 'uuid' | 'url', asset: Asset, value: string): Asset | undefined {
  let known = parts[key].get(asset);
  if (!known) {
    known = new Map(
      withSubAssets(asset)
        .reverse()
        .map((part) => [part[key], part]),
    );
    parts[key].set(asset, known);
  }
  return known.get(value);
}

/** The uuid of the file that holds an asset or sub-asset. */
export function mainUuid(uuid: string): string {
  const at = uuid.indexOf('@');
  return at < 0 ? uuid : uuid.slice(0, at);
}
