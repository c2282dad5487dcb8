import { EventEmitter } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { metaText, parseMeta, typeOfImporter } from '@cocos-mcp/project-model/assets';
import type { Meta } from '@cocos-mcp/project-model/kinds';
import { broadcast } from '../editor/bus';
import { DELAY, later } from '../editor/clock';
import { log } from '../editor/logger';
import type { Size } from '../scene/ui-geometry';
import { firstMeta, importedMeta, normalisedText } from './importers';
import { internalAssets, internalText } from './internal';

export interface Asset {
  url: string;
  file: string;
  meta: Meta;
  /** The library's copy of a text asset. The scene process loads this, never the file. */
  text?: string;
  /** The sizes and times of the file and its meta at the last import. */
  stamp?: string;
  invalid?: boolean;
}

export const ROOT = 'db://assets';
const DOCUMENTS = /\.(scene|prefab)$/;
const TEXT_FILES = /\.(scene|prefab|mtl|pmtl|anim|ts|js)$/;

function stampOf(file: string): string {
  return [file, `${file}.meta`]
    .map((path) => statSync(path, { throwIfNoEntry: false }))
    .map((stat) => (stat?.isFile() ? `${stat.size}:${stat.mtimeMs}` : Boolean(stat)))
    .join();
}

export function writeMeta(file: string, meta: Meta): void {
  writeFileSync(`${file}.meta`, metaText(meta));
}

/** Creator's view of `assets/`. It learns of a file only through a message or a refresh, and imports late. */
export class AssetDatabase extends EventEmitter<{ changed: [Asset] }> {
  private readonly byUrl = new Map<string, Asset>();
  private readonly byUuid = new Map<string, Asset>();
  /** Operations wait for this. */
  resumed: Promise<unknown> = Promise.resolve();

  constructor(readonly project: string) {
    super();
  }

  pauseUntil(end: Promise<unknown>): void {
    broadcast('asset-db:pause', 'build');
    this.resumed = end.then(() => broadcast('asset-db:resume'));
  }

  all(): Asset[] {
    return [...this.byUrl.values()];
  }

  under(url: string): Asset[] {
    return this.all().filter((asset) => asset.url === url || asset.url.startsWith(`${url}/`));
  }

  /** By url or uuid, never by disk path. */
  find(id: string): Asset | undefined {
    return this.byUrl.get(id) ?? this.byUuid.get(id);
  }

  fileOf(url: string): string | undefined {
    const inside = posix.normalize(url.slice('db://'.length));
    return url.startsWith('db://') && /^assets(\/|$)/.test(inside) ? join(this.project, inside) : undefined;
  }

  urlOf(file: string): string | undefined {
    const base = join(this.project, 'assets');
    return file.startsWith(base) ? ROOT + file.slice(base.length).replaceAll('\\', '/') : undefined;
  }

  exists(url: string): boolean {
    return existsSync(this.fileOf(url) ?? '');
  }

  metaOf(uuid: string): Meta | undefined {
    const [main = '', sub] = uuid.split('@');
    const meta = this.byUuid.get(main)?.meta;
    return sub ? meta?.subMetas?.[sub] : meta;
  }

  has = (uuid: string): boolean => this.metaOf(uuid)?.imported === true;

  typeOf(uuid: string): string | undefined {
    const meta = this.metaOf(uuid);
    return meta?.imported ? typeOfImporter(meta.importer) : undefined;
  }

  text = (uuid: string): string | undefined => {
    const asset = this.byUuid.get(uuid);
    if (asset) return asset.url.startsWith(ROOT) ? asset.text : internalText(asset.url);
    // The content of a model's prefab is only in the library of a project that real Creator has imported.
    const imported = this.libraryFileOf(uuid);
    return this.has(uuid) && existsSync(imported) ? readFileSync(imported, 'utf8') : undefined;
  };

  frameSize = (uuid: string, trimmed: boolean): Size | undefined => {
    const data = this.metaOf(uuid)?.userData;
    const [width, height] = trimmed ? [data?.width, data?.height] : [data?.rawWidth, data?.rawHeight];
    return typeof width === 'number' && typeof height === 'number' ? { width, height } : undefined;
  };

  frameAtlas = (uuid: string): unknown => this.metaOf(uuid)?.userData?.atlasUuid;

  /** The first scan. It announces nothing, and takes other files than documents as they are if their meta is imported. */
  start(): void {
    for (const { url, meta } of internalAssets()) this.register({ url, meta, file: url });
    mkdirSync(join(this.project, 'assets'), { recursive: true });
    for (const url of this.urlsOnDisk(ROOT)) {
      const asset = this.discover(url);
      if (asset.meta.imported && !DOCUMENTS.test(url)) this.readContent(asset);
      else this.import(asset);
      if (!DOCUMENTS.test(url) || asset.text === undefined) continue;
      const copy = this.libraryFileOf(asset.meta.uuid);
      mkdirSync(dirname(copy), { recursive: true });
      writeFileSync(copy, asset.text);
    }
  }

  write(url: string, content: string | null): Asset {
    const file = this.fileOf(url);
    if (!file) throw new Error(`${url} is not in a writable database`);
    mkdirSync(content === null ? file : dirname(file), { recursive: true });
    if (content !== null) writeFileSync(file, content);
    return this.queue(url);
  }

  /** Registers a file and the folders above it now, and imports them later. */
  queue(url: string): Asset {
    const folder = posix.dirname(url);
    if (folder !== ROOT && !this.byUrl.has(folder)) this.queue(folder);
    const isNew = !this.byUrl.has(url);
    const asset = this.discover(url);
    asset.meta.imported = false;
    later(DELAY.import, () => {
      if (this.byUrl.get(url) !== asset || !existsSync(asset.file)) return;
      this.import(asset);
      broadcast(isNew ? 'asset-db:asset-add' : 'asset-db:asset-change', asset.meta.uuid, {
        url,
        uuid: asset.meta.uuid,
      });
      this.emit('changed', asset);
    });
    return asset;
  }

  /** Looks at the disk again, below one url. */
  rescan(url: string): void {
    const found = this.urlsOnDisk(url);
    const present = new Set(found);
    for (const asset of this.under(url)) if (!present.has(asset.url)) this.forget(asset);
    for (const each of found) {
      const known = this.byUrl.get(each);
      if (!known || known.stamp !== stampOf(known.file)) this.queue(each);
    }
  }

  forget(asset: Asset): void {
    this.byUrl.delete(asset.url);
    this.byUuid.delete(asset.meta.uuid);
    rmSync(`${asset.file}.meta`, { force: true });
    broadcast('asset-db:asset-delete', asset.meta.uuid, { url: asset.url, uuid: asset.meta.uuid });
    this.emit('changed', asset);
  }

  /** Follows a file that has moved: its uuid and imported content stay. */
  relocate(asset: Asset, url: string): void {
    this.byUrl.delete(asset.url);
    this.register(Object.assign(asset, { url, file: this.fileOf(url) }));
    this.queue(url);
  }

  private libraryFileOf(uuid: string): string {
    return join(this.project, 'library', uuid.slice(0, 2), `${uuid}.json`);
  }

  private register(asset: Asset): void {
    this.byUrl.set(asset.url, asset);
    this.byUuid.set(asset.meta.uuid, asset);
  }

  private urlsOnDisk(url: string): string[] {
    const file = this.fileOf(url);
    const stat = file && statSync(file, { throwIfNoEntry: false });
    if (!file || !stat) return [];
    const names = stat.isDirectory() ? readdirSync(file).filter((name) => !/^\.|\.meta$/.test(name)) : [];
    return [...(url === ROOT ? [] : [url]), ...names.flatMap((name) => this.urlsOnDisk(`${url}/${name}`))];
  }

  private discover(url: string): Asset {
    const file = this.fileOf(url) ?? url;
    const known = this.byUrl.get(url);
    let meta = this.readMeta(file) ?? known?.meta;
    const owner = meta && this.byUuid.get(meta.uuid);
    if (!meta || (owner && owner !== known && existsSync(owner.file)))
      meta = firstMeta(file, this.project, meta);
    if (!existsSync(`${file}.meta`) || this.readMeta(file)?.uuid !== meta.uuid) writeMeta(file, meta);
    if (known) this.byUuid.delete(known.meta.uuid);
    const asset = Object.assign(known ?? { url, file }, { meta });
    this.register(asset);
    return asset;
  }

  private readMeta(file: string): Meta | undefined {
    try {
      return parseMeta(readFileSync(`${file}.meta`, 'utf8'), file);
    } catch {
      return undefined;
    }
  }

  private readContent(asset: Asset): void {
    if (TEXT_FILES.test(asset.url) && asset.meta.importer !== 'directory')
      asset.text = readFileSync(asset.file, 'utf8');
    asset.stamp = stampOf(asset.file);
  }

  /** The file changes once more after the asset has been reported as imported. */
  private rewriteLater(asset: Asset, text: string): void {
    asset.text = text;
    later(DELAY.import, () => {
      if (asset.text !== text || asset.stamp !== stampOf(asset.file)) return;
      writeFileSync(asset.file, text);
      asset.stamp = stampOf(asset.file);
    });
  }

  private import(asset: Asset): void {
    try {
      const normalised = normalisedText(asset.file, asset.meta);
      asset.meta = importedMeta(asset.file, asset.meta);
      asset.invalid = false;
      if (JSON.stringify(this.readMeta(asset.file)) !== JSON.stringify(asset.meta))
        writeMeta(asset.file, asset.meta);
      this.readContent(asset);
      if (normalised) this.rewriteLater(asset, normalised);
    } catch (error) {
      Object.assign(asset, { invalid: true, text: undefined, stamp: stampOf(asset.file) });
      log('error', `[Assets] Importer exec failed: {asset(${asset.url})} ${(error as Error).message}`);
    }
  }
}
