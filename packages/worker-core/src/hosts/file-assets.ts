import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, posix } from 'node:path';
import {
  type Asset,
  importedMeta,
  isDocumentAsset,
  isJsonObject,
  type Json,
  type JsonObject,
  type Meta,
  metaText,
  nameData,
  type Project,
  parseJsonText,
  parseMeta,
  reimportedMeta,
  rewriteJsonText,
  withJsonAt,
} from '@cocos-mcp/project-model';
import type { AssetPort } from '../host';
import { writeProjectFile } from './write-file';

/** Does to plain files what Creator's asset database would. */
export class FileAssets implements AssetPort {
  constructor(private readonly project: Project) {}

  async create(url: string, content: string | Uint8Array | null, uuid?: string): Promise<void> {
    const meta = importedMeta(url, typeof content === 'string' ? Buffer.from(content) : content, uuid);
    const path = await this.placeFor(url);
    if (content === null) mkdirSync(path);
    else this.write(path, content);
    // As in Creator, a meta that outlived its file is taken up again, so that references come back to life.
    if (uuid === undefined && existsSync(`${path}.meta`)) this.reimport(url);
    else this.write(`${path}.meta`, metaText(meta));
  }

  async save(url: string, content: string | Uint8Array): Promise<void> {
    this.write(this.project.assets.pathOf(url), content);
    if (this.project.assets.byUrl(url)?.importer === 'image') this.reimport(url);
  }

  async saveMeta(url: string, text: string): Promise<void> {
    this.editMeta(url, () => this.reimported(url, parseMeta(text, url)));
  }

  async copy(from: string, to: string): Promise<void> {
    const { assets } = this.project;
    const originals = this.assetsAt(from);
    const renewed = new Map(originals.map(({ uuid }) => [uuid, randomUUID()]));
    const [source, target] = [assets.pathOf(from), await this.placeFor(to)];
    // Metas come last and with their new uuids, so that a copy that stops midway repeats none.
    cpSync(source, target, {
      recursive: true,
      errorOnExist: true,
      force: false,
      filter: (path) => !path.endsWith('.meta'),
    });
    for (const { url, path, uuid, importer } of originals) {
      const copy = target + String(path).slice(source.length);
      const renew = (text: string): string => text.replace(/[^"@]+/g, (word) => renewed.get(word) ?? word);
      this.write(`${copy}.meta`, renew(readFileSync(`${path}.meta`, 'utf8')));
      if (importer === 'scene')
        this.write(copy, readFileSync(copy, 'utf8').replaceAll(`"${uuid}"`, `"${renewed.get(uuid)}"`));
      if (url === from) this.followName(from, to);
    }
  }

  async move(from: string, to: string): Promise<void> {
    const source = this.project.assets.pathOf(from);
    const target = await this.placeFor(to);
    renameSync(source, target);
    if (!existsSync(`${source}.meta`)) return;
    try {
      renameSync(`${source}.meta`, `${target}.meta`);
    } catch (error) {
      // A file that is parted from its meta loses its uuid.
      renameSync(target, source);
      throw error;
    }
    this.followName(from, to);
  }

  async remove(url: string): Promise<void> {
    const path = this.project.assets.pathOf(url);
    rmSync(path, { recursive: true });
    rmSync(`${path}.meta`, { force: true });
  }

  async refresh(url: string): Promise<void> {
    if (this.project.assets.byUrl(url)?.importer === 'image') this.reimport(url);
  }

  /** With no editor there is no unsaved work and no dialog. */
  async preflight(): Promise<void> {}

  async loaded(): Promise<Asset[]> {
    return [];
  }

  async saveSettings(packageName: string, values: Record<string, Json>): Promise<void> {
    const path = this.project.settings.pathOf(packageName);
    const change = (stored: Json): Json =>
      Object.entries(values).reduce(
        (current, [key, value]) => withJsonAt(current, key.split('.'), value),
        stored,
      );
    if (existsSync(path)) return this.editJson(path, change);
    mkdirSync(dirname(path), { recursive: true });
    this.write(
      path,
      metaText(change({ __version__: packageName === 'engine' ? '1.0.12' : '1.0.6' }) as JsonObject),
    );
  }

  private assetsAt(url: string): Asset[] {
    const asset = this.project.assets.byUrl(url);
    if (asset && asset.importer !== 'directory') return [asset];
    return this.project.assets.all().filter((inner) => `${inner.url}/`.startsWith(`${url}/`));
  }

  /** The path for a new asset, once its folder exists. */
  private async placeFor(url: string): Promise<string> {
    const folder = url.slice(0, url.lastIndexOf('/'));
    if (!existsSync(this.project.assets.pathOf(folder))) await this.create(folder, null);
    return this.project.assets.pathOf(url);
  }

  /** Creator gives a document, a prefab's root and a clip the name of their file. */
  private followName(from: string, to: string): void {
    const { name } = posix.parse(to);
    if (name === posix.parse(from).name) return;
    this.editMeta(to, (meta) => ({
      ...meta,
      userData: { ...meta.userData, ...nameData(meta.importer, name) },
    }));
    this.project.refresh();
    const asset = this.project.assets.byUrl(to);
    if (asset?.path === undefined || !isDocumentAsset(asset)) return;
    const { elements, kind, rootIndex } = this.project.documents.read(asset);
    const named = (index: number): boolean => index === 0 || (kind === 'prefab' && index === rootIndex);
    this.editJson(asset.path, () =>
      elements.map((element, index) =>
        named(index) && '_name' in element ? { ...element, _name: name } : element,
      ),
    );
  }

  private reimport(url: string): void {
    this.editMeta(url, (meta) => this.reimported(url, meta));
  }

  private reimported(url: string, meta: Meta): Meta {
    const path = this.project.assets.pathOf(url);
    return meta.importer === 'image' && statSync(path).size > 0
      ? reimportedMeta(url, meta, readFileSync(path))
      : meta;
  }

  private editMeta(url: string, change: (meta: Meta) => Meta): void {
    this.editJson(`${this.project.assets.pathOf(url)}.meta`, (meta) =>
      isJsonObject(meta) ? change(meta as Meta) : meta,
    );
  }

  private editJson(path: string, change: (stored: Json) => Json): void {
    const text = readFileSync(path, 'utf8');
    const before = parseJsonText(text, path);
    const changed = rewriteJsonText(text, before, change(before));
    if (changed !== text) this.write(path, changed);
  }

  private write(path: string, content: string | Uint8Array): void {
    writeProjectFile(this.project.root, path, content);
  }
}
