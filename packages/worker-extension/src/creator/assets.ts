import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '@cocos-mcp/contract';
import {
  ASSETS_URL,
  type Asset,
  type IndexProblem,
  isCode,
  isDocumentAsset,
  isFolder,
  isUnder,
  type Json,
  jsonAt,
  type Project,
} from '@cocos-mcp/project-model';
import { type AssetPort, type DirtyPolicy, FileAssets } from '@cocos-mcp/worker-core';
import { inTime, LAG, poll } from './channel';
import type { Held } from './editor-view';
import { changedSince } from './imports';
import type { Session } from './session';

type Operation = 'copy' | 'move' | 'remove';

/** Changes assets through Creator's asset database, and keeps it away from loaded documents. */
export class CreatorAssets implements AssetPort {
  private readonly project: Project;

  constructor(private readonly session: Session) {
    this.project = session.project;
  }

  async create(url: string, content: string | Uint8Array | null, uuid?: string): Promise<void> {
    const { database } = this.session;
    await this.compiled([url], async () => {
      if (uuid === undefined) return database.create(url, content);
      // No message chooses a uuid, but an import keeps the one in a meta, as it does after a pull.
      await database.makeRoomFor(url);
      await new FileAssets(this.project).create(url, content, uuid);
      await database.refresh(url);
    });
    await this.noteImports(url);
  }

  async save(url: string, content: string | Uint8Array): Promise<void> {
    const { channel, database } = this.session;
    await database.ensureImported(url);
    await this.compiled([url], () =>
      this.rewritten(url, this.project.assets.pathOf(url), content, () =>
        channel.send('asset-db/save-asset', url, content),
      ),
    );
  }

  async saveMeta(url: string, text: string): Promise<void> {
    const { channel, database } = this.session;
    await database.ensureImported(url);
    const info = await database.info(url);
    if (!info) throw new Refusal('WRITE_FAILED', `Creator has not imported ${url}.`);
    await this.rewritten(url, `${this.project.assets.pathOf(url)}.meta`, text, () =>
      channel.send('asset-db/save-asset-meta', info.uuid, text),
    );
  }

  async copy(from: string, to: string, policy: DirtyPolicy): Promise<void> {
    await this.session.documents.saveAll(await this.heldUnder(from), policy);
    await this.transfer('asset-db/copy-asset', from, to);
  }

  async move(from: string, to: string, policy: DirtyPolicy): Promise<void> {
    const inside = await this.release('move', from, policy);
    await this.whileClosed(inside, policy, () => this.transfer('asset-db/move-asset', from, to));
  }

  async remove(url: string, policy: DirtyPolicy): Promise<void> {
    const { channel, database } = this.session;
    await database.ensureImported(url);
    await this.whileClosed(await this.release('remove', url, policy), policy, () =>
      this.compiled(this.urlsUnder(url), async () => {
        await channel.send('asset-db/delete-asset', url);
        await poll(async () => !database.exists(url) && !(await database.info(url)), LAG);
      }),
    );
  }

  async refresh(url: string): Promise<void> {
    const { database, documents, guard } = this.session;
    // What Creator does when it imports the file of a document that it holds is not known.
    const outdated: Held[] = [];
    for (const held of await this.heldUnder(url)) {
      if (!(await guard.conditionOf(held, 'leave')).diskChanged) continue;
      await documents.admitClose(held, 'reject');
      outdated.push(held);
    }
    const stale = this.assetsUnder(url).filter((asset) => this.session.imports.isStale(asset));
    await this.whileClosed(outdated, 'reject', () =>
      this.compiled(
        stale.map((asset) => asset.url),
        async () => {
          const since = Date.now() - LAG;
          await database.refresh(url);
          await this.allImported(url, since);
          // A refresh answers before it imports, and a document opened meanwhile would be the old one.
          let waiting = stale.filter(isDocumentAsset);
          await poll(() => {
            waiting = waiting.filter((asset) => this.session.imports.isStale(asset));
            return waiting.length === 0;
          }, LAG);
        },
      ),
    );
  }

  async preflight(operation: Operation, url: string, policy: DirtyPolicy): Promise<void> {
    const { documents, guard, view } = this.session;
    const inside = await this.heldUnder(url);
    if (inside.length > 0) await guard.requireEditing();
    // Edits that cannot be read may use the asset.
    if (operation === 'remove') for (const held of await view.background()) guard.requireReadable(held);
    await documents.admitAll([...inside, ...(await this.refreshedBy(operation, url))], policy);
    if (operation !== 'copy') for (const held of inside) await documents.admitClose(held, policy);
  }

  async loaded(): Promise<Asset[]> {
    const held = await this.session.view.held();
    // The live copy of a background tab cannot be read.
    return held.flatMap(({ uuid, place }) =>
      place === 'tab' ? [] : (this.project.assets.byUuid(uuid) ?? []),
    );
  }

  async saveSettings(packageName: string, values: Record<string, Json>): Promise<void> {
    const { channel } = this.session;
    const missing = (): [string, Json][] => {
      this.project.refresh();
      const stored = this.project.settings.stored(packageName);
      return Object.entries(values).filter(
        ([key, value]) => !isDeepStrictEqual(jsonAt(stored, ...key.split('.')), value),
      );
    };
    // The message also tells the editor's panels, but can answer true and do nothing.
    for (const [key, value] of missing()) await channel.send('project/set-config', packageName, key, value);
    if (await poll(() => missing().length === 0, LAG)) return;
    for (const [key, value] of missing()) {
      await inTime(channel.editor.setProjectSetting(packageName, key, value), `stored the setting ${key}`);
    }
    await poll(() => missing().length === 0, LAG);
  }

  private async transfer(
    message: 'asset-db/copy-asset' | 'asset-db/move-asset',
    from: string,
    to: string,
  ): Promise<void> {
    const { channel, database } = this.session;
    await database.ensureImported(from);
    await database.makeRoomFor(to);
    await this.compiled(this.urlsUnder(from), async () => {
      const since = Date.now() - LAG;
      await channel.send(message, from, to);
      await database.imported(to);
      await this.allImported(to, since, message === 'asset-db/copy-asset');
    });
    await this.noteImports(to);
  }

  /** Saves the documents whose instances the operation refreshes, and answers with those that it has to close. */
  private async release(operation: Operation, url: string, policy: DirtyPolicy): Promise<Held[]> {
    const { documents } = this.session;
    await this.preflight(operation, url, policy);
    await documents.saveAll(await this.refreshedBy(operation, url), policy);
    documents.expectRefresh(await this.refreshedBy(operation, url));
    return this.heldUnder(url);
  }

  /** The files of loaded documents are left alone: they are closed first, and opened again if they still exist. */
  private async whileClosed(inside: Held[], policy: DirtyPolicy, work: () => Promise<void>): Promise<void> {
    const { documents, view } = this.session;
    const { active } = await view.state();
    for (const { uuid } of inside) {
      const asset = this.project.assets.byUuid(uuid);
      if (asset) await documents.close(asset, policy);
    }
    await work();
    this.project.refresh();
    if (inside.length === 0) return;
    for (const uuid of [...inside.map((held) => held.uuid).filter((uuid) => uuid !== active), active]) {
      const asset = uuid === undefined ? undefined : this.project.assets.byUuid(uuid);
      if (asset) await documents.reopen(asset, policy);
    }
  }

  /** Waits until a file has the new content, or whatever the importer has made of it. */
  private async rewritten(
    url: string,
    path: string,
    content: string | Uint8Array,
    send: () => Promise<void>,
  ): Promise<void> {
    const before = readFileSync(path);
    await send();
    const written =
      !before.equals(Buffer.from(content)) && (await poll(() => !readFileSync(path).equals(before), LAG));
    const asset = this.project.assets.byUrl(url);
    if (written && asset?.path === path) await this.session.database.reimported(asset);
    await this.session.database.imported(url);
  }

  private async noteImports(url: string): Promise<void> {
    this.project.refresh();
    await this.session.database.finalised(this.assetsUnder(url).filter(isDocumentAsset));
  }

  private compiled(urls: string[], work: () => Promise<void>): Promise<void> {
    return urls.some(isCode) ? this.session.compiler.after(work) : work();
  }

  /** A folder is reported as imported before its files have metas of their own. A large one gets time while it advances. */
  private async allImported(url: string, since: number, isCopy = false): Promise<void> {
    const { assets } = this.project;
    const countWaiting = (): number => {
      this.project.refresh();
      if (!isFolder(assets.byUrl(url) ?? {}) && url !== ASSETS_URL) return 0;
      // A copy starts with the metas of its originals.
      const waits = ({ kind, url: at, other = at }: IndexProblem): boolean =>
        (kind === 'missing_meta' || (isCopy && (kind === 'duplicate_uuid' || kind === 'unreadable_meta'))) &&
        (isUnder(at, url) || isUnder(other, url));
      return assets.problems().filter(waits).length;
    };
    let waiting = countWaiting();
    const advanced = (): boolean => {
      const before = waiting;
      waiting = countWaiting();
      return waiting < before;
    };
    while (waiting > 0) if (!(await poll(advanced, LAG))) return;
    // Each import rewrites its meta once more, and not atomically.
    const touched = this.assetsUnder(url).filter(
      (asset) => asset.url !== url && changedSince(`${asset.path}.meta`, since),
    );
    for (const asset of touched) await this.session.database.imported(asset.url);
  }

  private assetsUnder(url: string): Asset[] {
    const asset = this.project.assets.byUrl(url);
    if (!isFolder(asset ?? {}) && url !== ASSETS_URL) return asset ? [asset] : [];
    return this.project.assets.all().filter((other) => isUnder(other.url, url));
  }

  private urlsUnder(url: string): string[] {
    return this.assetsUnder(url).map((asset) => asset.url);
  }

  private async heldUnder(url: string): Promise<Held[]> {
    const uuids = new Set(this.assetsUnder(url).map(({ uuid }) => uuid));
    return (await this.session.view.held()).filter(({ uuid }) => uuids.has(uuid));
  }

  private async refreshedBy(operation: Operation, url: string): Promise<Held[]> {
    if (operation === 'copy') return [];
    return this.session.guard.usersOf(...this.assetsUnder(url));
  }
}
