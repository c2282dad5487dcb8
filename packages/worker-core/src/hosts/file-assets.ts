import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import {
  ASSETS_URL,
  type Asset,
  importedMeta,
  isDocumentAsset,
  isJsonObject,
  isUnder,
  type Json,
  type JsonObject,
  type Meta,
  ModelError,
  metaText,
  nameData,
  type Project,
  parseJsonText,
  parseMeta,
  reimportedMeta,
  rewriteJsonText,
  withDottedValues,
} from '@cocos-mcp/project-model';
import type { AssetPort } from '../host';
import { Staging } from './staging';
import { writeProjectFile } from './write-file';

/** Latin-1 keeps every byte, whatever the encoding. An earlier copy goes first, as it may be read-only. */
function copyEdited(source: string, target: string, edit: (text: string) => string): void {
  rmSync(target, { force: true });
  writeFileSync(target, edit(readFileSync(source, 'latin1')), 'latin1');
}

/** Does to plain files what Creator's asset database would. */
export class FileAssets implements AssetPort {
  constructor(private readonly project: Project) {}

  async create(url: string, content: string | Uint8Array | null, uuid?: string): Promise<void> {
    const takesUpMeta = uuid === undefined && this.hasMeta(url);
    this.together(url, (staging) => this.stageAsset(staging, url, content, uuid));
    if (takesUpMeta) this.reimport(url);
  }

  async save(url: string, content: string | Uint8Array): Promise<void> {
    this.write(this.project.assets.pathOf(url), content);
    if (this.project.assets.byUrl(url)?.importer === 'image') this.reimport(url);
  }

  async saveMeta(url: string, text: string): Promise<void> {
    this.editMeta(url, () => this.reimported(url, parseMeta(text, url)));
  }

  async copy(from: string, to: string): Promise<void> {
    const originals = this.assetsAt(from);
    const renewed = new Map(originals.map(({ uuid }) => [uuid, randomUUID()]));
    const renew = (text: string): string => text.replace(/[^"@]+/g, (word) => renewed.get(word) ?? word);
    const source = this.project.assets.pathOf(from);
    this.together(to, (staging) => {
      this.stageFolderFor(staging, to);
      const [ownMeta, target] = [staging.draftFor(`${to}.meta`), staging.draftFor(to)];
      cpSync(source, target, { recursive: true, filter: (path) => !path.endsWith('.meta') });
      for (const { url, path = '', uuid, importer } of originals) {
        const copy = target + path.slice(source.length);
        copyEdited(`${path}.meta`, url === from ? ownMeta : `${copy}.meta`, renew);
        if (importer === 'scene')
          copyEdited(path, copy, (text) => text.replaceAll(`"${uuid}"`, `"${renewed.get(uuid)}"`));
      }
    });
    this.followName(from, to);
  }

  async move(from: string, to: string): Promise<void> {
    const hasMeta = this.hasMeta(from);
    this.together(from, (staging) => {
      this.stageFolderFor(staging, to);
      if (hasMeta) staging.move(`${from}.meta`, `${to}.meta`);
      staging.move(from, to);
    });
    if (hasMeta) this.followName(from, to);
  }

  async remove(url: string): Promise<void> {
    this.together(url, (staging) => {
      staging.remove(url);
      if (this.hasMeta(url)) staging.remove(`${url}.meta`);
    });
  }

  /** The files are all there is, so nothing has to be told of them. */
  async refresh(): Promise<void> {}

  /** With no editor there is no unsaved work and no dialog. */
  async preflight(): Promise<void> {}

  async loaded(): Promise<Asset[]> {
    return [];
  }

  async saveSettings(packageName: string, values: Record<string, Json>): Promise<void> {
    const path = this.project.settings.pathOf(packageName);
    const change = (stored: Json): Json => withDottedValues(stored, values);
    if (existsSync(path)) return this.editJson(path, change);
    this.write(
      path,
      metaText(change({ __version__: packageName === 'engine' ? '1.0.12' : '1.0.6' }) as JsonObject),
    );
  }

  private assetsAt(url: string): Asset[] {
    const asset = this.project.assets.byUrl(url);
    if (asset && asset.importer !== 'directory') return [asset];
    return this.project.assets.all().filter((inner) => isUnder(inner.url, url));
  }

  private hasMeta(url: string): boolean {
    return existsSync(`${this.project.assets.pathOf(url)}.meta`);
  }

  private together(url: string, plan: (staging: Staging) => void): void {
    Staging.together(this.project.root, url, plan);
  }

  private stageAsset(
    staging: Staging,
    url: string,
    content: string | Uint8Array | null,
    uuid?: string,
  ): void {
    const meta = importedMeta(url, typeof content === 'string' ? Buffer.from(content) : content, uuid);
    this.stageFolderFor(staging, url);
    // As in Creator, a meta that outlived its file is taken up again, so that references come back to life.
    if (uuid !== undefined || !this.hasMeta(url)) staging.add(`${url}.meta`, metaText(meta));
    staging.add(url, content);
  }

  private stageFolderFor(staging: Staging, url: string): void {
    const folder = url.slice(0, url.lastIndexOf('/'));
    if (existsSync(this.project.assets.pathOf(folder))) return;
    if (folder === ASSETS_URL) staging.add(folder, null);
    else this.stageAsset(staging, folder, null);
  }

  /** Creator gives a document, a prefab's root and a clip the name of their file. */
  private followName(from: string, to: string): void {
    const { name } = posix.parse(to);
    try {
      if (name !== posix.parse(from).name) this.rename(to, name);
    } catch (error) {
      // A broken or absurdly nested file can be moved or copied, but is never written over.
      if (!(error instanceof ModelError || error instanceof RangeError)) throw error;
    }
  }

  private rename(to: string, name: string): void {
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
    if (changed === text) return;
    this.project.refresh();
    this.project.files.requireUtf8(path);
    this.write(path, changed);
  }

  private write(path: string, content: string | Uint8Array): void {
    writeProjectFile(this.project.root, path, content);
  }
}
