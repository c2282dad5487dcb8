import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import {
  isJsonObject,
  type Json,
  type JsonObject,
  ModelError,
  type Project,
  withDottedValues,
} from '@cocos-mcp/project-model';
import {
  ASSETS_URL,
  importedMeta,
  isUnder,
  metaText,
  parseMeta,
  reimportedMeta,
} from '@cocos-mcp/project-model/assets';
import { parseJsonText, rewriteJsonText } from '@cocos-mcp/project-model/documents';
import {
  type Asset,
  isDocumentAsset,
  isDocumentUrl,
  isFolder,
  isScene,
  kindNamed,
  kindOf,
  type Meta,
} from '@cocos-mcp/project-model/kinds';
import { SETTINGS_VERSIONS } from '@cocos-mcp/project-model/settings';
import { copyTree } from '../disk/operations';
import { ABSENT, Seen } from '../disk/seen';
import { Staging } from '../disk/staging';
import { writeProjectFile } from '../disk/write-file';
import type { AssetPort, DirtyPolicy, ProjectFile } from '../ports/host';

/** Latin-1 keeps every byte, whatever the encoding. */
function edited(path: string, edit: (text: string) => string): Buffer {
  return Buffer.from(edit(readFileSync(path, 'latin1')), 'latin1');
}

/** Does to plain files what Creator's asset database would. */
export class FileAssets implements AssetPort {
  constructor(private readonly project: Project) {}

  async create(
    url: string,
    content: string | Uint8Array | null,
    uuid?: string,
    seen: Seen = new Seen(this.project.root),
  ): Promise<void> {
    const takesUpMeta = uuid === undefined && this.hasMeta(url);
    Staging.together(this.project.root, url, seen, (staging) => this.stageAsset(staging, url, content, uuid));
    if (takesUpMeta) this.reimport(url, seen);
  }

  async save(url: string, content: string | Uint8Array, seen: Seen): Promise<void> {
    this.write(this.project.assets.pathOf(url), content, seen);
    const asset = this.project.assets.byUrl(url);
    if (asset && kindOf(asset).reimport) this.reimport(url, seen);
  }

  async saveMeta(url: string, text: string, seen: Seen): Promise<void> {
    this.editMeta(url, seen, () => this.reimported(url, parseMeta(text, url)));
  }

  async copy(from: string, to: string, _policy: DirtyPolicy, seen: Seen): Promise<void> {
    const originals = this.assetsAt(from);
    const renewed = new Map(originals.map(({ uuid }) => [uuid, randomUUID()]));
    const renew = (text: string): string => text.replace(/[^"@]+/g, (word) => renewed.get(word) ?? word);
    const scenes = new Set(originals.filter(isScene).map(({ path }) => path));
    const source = this.project.assets.pathOf(from);
    Staging.together(this.project.root, to, seen, (staging) => {
      this.stageFolderFor(staging, to);
      staging.add(`${to}.meta`, edited(`${source}.meta`, renew));
      const target = staging.draftFor(to);
      copyTree(source, target, (path) => !path.endsWith('.meta') && !scenes.has(path));
      for (const { url, path = '', uuid } of originals) {
        const copy = target + path.slice(source.length);
        const renewOwn = (text: string): string => text.replaceAll(`"${uuid}"`, `"${renewed.get(uuid)}"`);
        if (url !== from) writeFileSync(`${copy}.meta`, edited(`${path}.meta`, renew));
        if (scenes.has(path)) writeFileSync(copy, edited(path, renewOwn));
      }
      // The copy may hold half of a save.
      seen.requireUnchanged();
    });
    this.followName(from, to, seen);
  }

  async move(from: string, to: string, _policy: DirtyPolicy, seen: Seen): Promise<void> {
    const [hasMeta, meta] = [this.hasMeta(from), `${this.project.assets.pathOf(from)}.meta`];
    Staging.together(this.project.root, from, seen, (staging) => {
      this.stageFolderFor(staging, to);
      // A copy, so that the file has its meta beside it at every moment.
      if (hasMeta) staging.add(`${to}.meta`, this.readSeen(meta, seen), meta);
      staging.move(from, to);
      if (hasMeta) staging.remove(`${from}.meta`);
    });
    if (hasMeta) this.followName(from, to, seen);
  }

  async remove(url: string, _policy: DirtyPolicy, seen: Seen): Promise<void> {
    Staging.together(this.project.root, url, seen, (staging) => {
      staging.remove(url);
      if (this.hasMeta(url)) staging.remove(`${url}.meta`);
    });
  }

  async replace({ path }: ProjectFile, content: Uint8Array, _policy: DirtyPolicy, seen: Seen): Promise<void> {
    this.write(path, content, seen);
  }

  /** The files are all there is, so nothing has to be told of them. */
  async refresh(): Promise<void> {}

  /** With no editor there is no unsaved work and no dialog. */
  async preflight(): Promise<void> {}

  async loaded(): Promise<Asset[]> {
    return [];
  }

  async saveSettings(packageName: string, values: Record<string, Json>, seen: Seen): Promise<void> {
    const path = this.project.settings.pathOf(packageName);
    const change = (stored: Json): Json => withDottedValues(stored, values);
    if (seen.fingerprint(path) !== ABSENT) return this.editJson(path, seen, change);
    this.write(path, metaText(change({ __version__: SETTINGS_VERSIONS[packageName] }) as JsonObject), seen);
  }

  private assetsAt(url: string): Asset[] {
    const asset = this.project.assets.byUrl(url);
    if (asset && !isFolder(asset)) return [asset];
    return this.project.assets.all().filter((inner) => isUnder(inner.url, url));
  }

  private hasMeta(url: string): boolean {
    return existsSync(`${this.project.assets.pathOf(url)}.meta`);
  }

  private stageAsset(
    staging: Staging,
    url: string,
    content: string | Uint8Array | null,
    uuid?: string,
  ): void {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    const meta = importedMeta(url, bytes, uuid, this.project.assets.uuidAt);
    this.stageFolderFor(staging, url);
    // As in Creator, a meta that outlived its file is taken up again, so that references come back to life.
    const hasMeta = this.hasMeta(url);
    const path = `${this.project.assets.pathOf(url)}.meta`;
    const replaces = hasMeta && uuid !== undefined && !readFileSync(path, 'utf8').includes(uuid);
    if (replaces) staging.remove(`${url}.meta`);
    if (!hasMeta || replaces) staging.add(`${url}.meta`, metaText(meta));
    staging.add(url, content);
  }

  private stageFolderFor(staging: Staging, url: string): void {
    const folder = url.slice(0, url.lastIndexOf('/'));
    if (existsSync(this.project.assets.pathOf(folder))) return;
    if (folder === ASSETS_URL) staging.add(folder, null);
    else this.stageAsset(staging, folder, null);
  }

  /** Creator gives a document, a prefab's root and a clip the name of their file. */
  private followName(from: string, to: string, seen: Seen): void {
    const { name } = posix.parse(to);
    try {
      if (name !== posix.parse(from).name) this.rename(to, name, seen);
    } catch (error) {
      // A broken or absurdly nested file can be moved or copied, but is never written over.
      if (!(error instanceof ModelError || error instanceof RangeError)) throw error;
    }
  }

  private rename(to: string, name: string, seen: Seen): void {
    this.editMeta(to, seen, (meta) => ({
      ...meta,
      userData: { ...meta.userData, ...kindNamed(meta.importer)?.nameData?.(name) },
    }));
    if (isDocumentUrl(to)) seen.look(this.project.assets.pathOf(to));
    this.project.refresh();
    const asset = this.project.assets.byUrl(to);
    if (asset?.path === undefined || !isDocumentAsset(asset)) return;
    const { elements, kind, rootIndex } = this.project.documents.read(asset);
    const named = (index: number): boolean => index === 0 || (kind === 'prefab' && index === rootIndex);
    this.editJson(asset.path, seen, () =>
      elements.map((element, index) =>
        named(index) && '_name' in element ? { ...element, _name: name } : element,
      ),
    );
  }

  private reimport(url: string, seen: Seen): void {
    this.editMeta(url, seen, (meta) => this.reimported(url, meta));
  }

  private reimported(url: string, meta: Meta): Meta {
    const path = this.project.assets.pathOf(url);
    return reimportedMeta(url, meta, () => readFileSync(path), this.project.assets.uuidAt);
  }

  private editMeta(url: string, seen: Seen, change: (meta: Meta) => Meta): void {
    this.editJson(`${this.project.assets.pathOf(url)}.meta`, seen, (meta) =>
      isJsonObject(meta) ? change(meta as Meta) : meta,
    );
  }

  private editJson(path: string, seen: Seen, change: (stored: Json) => Json): void {
    const text = this.readSeen(path, seen).toString();
    const before = parseJsonText(text, path);
    const changed = rewriteJsonText(text, before, change(before));
    if (changed === text) return;
    this.project.refresh();
    this.project.files.requireUtf8(path);
    this.write(path, changed, seen);
  }

  private readSeen(path: string, seen: Seen): Buffer {
    const bytes = existsSync(path) ? readFileSync(path) : undefined;
    if (bytes && seen.read(path, bytes).is(path, bytes)) return bytes;
    throw seen.conflict(path);
  }

  private write(path: string, content: string | Uint8Array, seen: Seen): void {
    writeProjectFile(this.project.root, path, content, seen);
  }
}
