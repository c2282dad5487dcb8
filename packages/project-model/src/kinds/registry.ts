import { posix } from 'node:path';
import { append } from '../maps';
import * as animation from './animation';
import * as atlas from './atlas';
import * as data from './data';
import * as document from './document';
import * as effect from './effect';
import * as folder from './folder';
import * as font from './font';
import * as image from './image';
import type { Asset, Kind } from './kind';
import * as map from './map';
import * as material from './material';
import * as media from './media';
import * as model from './model';
import * as particles from './particles';
import * as script from './script';
import * as skeleton from './skeleton';
import * as texture from './texture';

/** Every kind that these files export. Where several have one importer, the first speaks for it. */
export const KINDS: readonly Kind[] = [
  data,
  folder,
  document,
  script,
  image,
  texture,
  atlas,
  particles,
  font,
  media,
  animation,
  material,
  effect,
  model,
  skeleton,
  map,
]
  .flatMap((file) => Object.values(file))
  .filter((value): value is Kind => typeof value === 'object');

const BY_IMPORTER = new Map(KINDS.toReversed().map((kind) => [kind.importer, kind]));
const BY_EXTENSION = new Map<string, Kind[]>();
for (const kind of KINDS) {
  for (const extension of kind.extensions?.split(' ') ?? []) append(BY_EXTENSION, extension, kind);
}

export function extensionOf(url: string): string {
  return posix.extname(url).toLowerCase();
}

/** Nothing for an importer of an extension or of another Creator version. */
export function kindNamed(importer: string): Kind | undefined {
  return BY_IMPORTER.get(importer);
}

/** What a file of this name can be. */
export function kindsOfFile(url: string): readonly Kind[] {
  const double = /\.\w+\.\w+$/.exec(url)?.[0].toLowerCase() ?? '';
  return BY_EXTENSION.get(double) ?? BY_EXTENSION.get(extensionOf(url)) ?? [data.anyFile];
}

/** By its name, and by its content where several kinds have that extension. */
export function kindOfFile(url: string, content?: Uint8Array): Kind {
  const kinds = kindsOfFile(url);
  const text = content && kinds.length > 1 ? new TextDecoder().decode(content) : undefined;
  const claimant = text === undefined ? undefined : kinds.find((kind) => kind.claims?.(text));
  return claimant ?? kinds.find((kind) => !kind.claims) ?? (kinds[0] as Kind);
}

export function kindOf({ url, importer, parent }: Pick<Asset, 'url' | 'importer' | 'parent'>): Kind {
  const byName = parent ? undefined : kindsOfFile(url).find((kind) => kind.importer === importer);
  return byName ?? kindNamed(importer) ?? data.anyFile;
}

export function isDocumentUrl(url: string): boolean {
  return kindOfFile(url).format === 'document';
}

export function isDocumentAsset(asset: Asset): boolean {
  return asset.parent === undefined && !folder.isFolder(asset) && isDocumentUrl(asset.url);
}

/** A saved object that is no scene or prefab, such as a material or a clip. */
export function isSerialized(url: string): boolean {
  return kindOfFile(url).format === 'serialized';
}

/** By its name, unless its meta says that Creator took it for a plain file. */
export function holdsSavedData({ url, importer }: { url: string; importer?: string }): boolean {
  return isDocumentUrl(url) || (isSerialized(url) && importer !== data.anyFile.importer);
}

/** A script that Creator compiles into the game. */
export function isScript(url: string): boolean {
  return kindOfFile(url).format === 'script';
}

/** In any letter case, as for every extension. */
export function isTypeScript(url: string): boolean {
  return /\.ts$/i.test(url);
}

export function isCode(url: string): boolean {
  return isScript(url) || kindOfFile(url).format === 'typings';
}
